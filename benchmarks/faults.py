"""Plays matches while things break, then checks that nothing was lost. All on loopback."""

import argparse
import asyncio
import tempfile
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from random import Random

from benchmarks.faults_kinds import Faults
from benchmarks.load_setup import database
from bot.matches.duel import Duel
from bot.store import Store
from bot.store.duels import FOLLOW_UP_SECONDS, LEASE_SECONDS
from bot.views.board import board
from tests.support.audit import all_duels, rating_faults
from tests.support.crowd import Table, Witness, duel_of
from tests.support.postgres import Postgres
from tests.support.process import BotProcess, until
from tests.support.standin import Call, StandIn

_TABLES = 12
_PATIENCE_SECONDS = 2
_DOUBLE_CLICKS = 0.2
_HEALING_SECONDS = 4 * (FOLLOW_UP_SECONDS + LEASE_SECONDS)


@dataclass(frozen=True, slots=True)
class Outcome:
    faults: Counter[str]
    moves: int
    duels: list[Duel]
    findings: list[str]


def main(argv: list[str]) -> None:
    parser = argparse.ArgumentParser(prog="run bench faults", description=__doc__)
    parser.add_argument("--database", choices=["sqlite", "postgresql"], default="postgresql")
    parser.add_argument("--faults", type=int, default=200)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args(argv)
    with tempfile.TemporaryDirectory() as name, database(options.database, Path(name)) as found:
        outcome = asyncio.run(run(*found, Path(name), options.faults, options.seed))
    pairs = sum(duel.counts_for_rating for duel in outcome.duels)
    print(f"{options.database}, seed {options.seed}: {outcome.faults.total()} faults")
    print(", ".join(f"{kind} {number}" for kind, number in sorted(outcome.faults.items())))
    print(f"{outcome.moves:,} moves shown in {len(outcome.duels):,} duels, {pairs} of them rated")
    print(f"Moves lost or doubled, matches stuck, ratings off, or bugs: {len(outcome.findings)}")
    if outcome.findings:
        raise SystemExit("\n".join(outcome.findings[:10]))


async def run(url: str, postgres: Postgres | None, folder: Path, count: int, seed: int) -> Outcome:
    store, random = Store(url), Random(seed)
    async with StandIn() as discord:
        witness, bot = Witness(discord), BotProcess(discord, folder, DATABASE_URL=url)
        tables = [_table(discord, witness, Random(random.random()), n) for n in range(_TABLES)]
        try:
            await bot.start()
            async with asyncio.TaskGroup() as group:
                faults = group.create_task(Faults(discord, bot, postgres, random).inflict(count))
                for table in tables:
                    group.create_task(_play(discord, table, until_done=faults))
            findings = await _unhealed(discord, store)
            findings += await _finish_all(discord, witness, store, random)
            duels = await all_duels(store)
            findings += witness.faults(duels) + await rating_faults(store)
            # The bot rightly takes an invalid body for its own bug, but these were made up.
            findings += [bug for bug in bot.bugs if "50035" not in bug]
        finally:
            await bot.close()
            await store.database.close()
    return Outcome(faults.result(), witness.moves_shown, duels, findings)


def _table(discord: StandIn, witness: Witness, random: Random, number: int) -> Table:
    host = 1000 + number
    if number % 3 == 0:
        return Table(discord, witness, random, host, level="perfect")
    if number % 3 == 1:
        return Table(discord, witness, random, host, host + 1000)
    # Each rated player sits at two tables, so that results meet in the ledger.
    return Table(
        discord, witness, random, host, 1000 + (number + 3) % _TABLES, rated=True, clock=600
    )


async def _play(discord: StandIn, table: Table, until_done: asyncio.Task[Counter[str]]) -> None:
    random = Random(table.host)
    while not until_done.done():
        calls = [
            table.act() for _ in range(1 + (table.playing and random.random() < _DOUBLE_CLICKS))
        ]
        await asyncio.gather(*map(_answer, calls))
        table.look_at(calls[0])
        if calls[0].outputs and "which is the most" in calls[0].text:
            await _recover_board(discord, table)
        await asyncio.sleep(random.uniform(0.05, 0.2))


async def _answer(call: Call) -> None:
    with suppress(TimeoutError):
        async with asyncio.timeout(_PATIENCE_SECONDS):
            await call


async def _recover_board(discord: StandIn, table: Table) -> None:
    """Replies that never came have left matches that nobody has seen."""
    listed = discord.slash(table.host, "matches")
    await _answer(listed)
    if listed.outputs and listed.outputs[0]["components"]:
        posted = discord.click(table.host, listed.outputs[0], "Post board 1 here")
        await _answer(posted)
        table.look_at(posted)


async def _unhealed(discord: StandIn, store: Store) -> list[str]:
    """With no more clicks, the bot must make its moves and bring every board up to date."""

    async def faults() -> list[str]:
        return [
            f"duel {duel.id} is stuck, or its board is out of date"
            for duel in await all_duels(store)
            if duel.bots_turn or not _is_current(discord, duel)
        ]

    async def healed() -> bool:
        return not await faults()

    with suppress(TimeoutError, OSError):
        await until(healed, _HEALING_SECONDS)
    return await faults()


def _is_current(discord: StandIn, duel: Duel) -> bool:
    message = discord.messages.get(str(duel.place.message_id))
    return message is None or message["content"] == "\n".join(board(duel).blocks)


async def _finish_all(
    discord: StandIn, witness: Witness, store: Store, random: Random
) -> list[str]:
    """Every match that is left can be found with /matches and played to its end."""

    async def finish(duel: Duel) -> None:
        listed = await discord.slash(duel.host, "matches")
        rows = listed.outputs[0]["components"]
        buttons = [item for row in rows for item in row["components"]]
        table = Table(discord, witness, random, duel.host, duel.guest)
        # There is none if a click that was still on its way has ended the duel.
        for button in buttons:
            if button["custom_id"].endswith(f":{duel.id}"):
                table.look_at(await discord.click(duel.host, listed.outputs[0], button["label"]))
        while table.playing and duel_of(table.board) == duel.id:
            call = await table.act()
            if call.private:
                return

    for duel in await all_duels(store):
        if duel.live:
            await finish(duel)
    running = [duel for duel in await all_duels(store) if duel.phase == "running"]
    return [f"duel {duel.id} could not be played to its end" for duel in running]
