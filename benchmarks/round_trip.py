"""`/solve coins 12` through the stand-in, beside a bare bot, and beside hard factoring."""

import argparse
import asyncio
import sys
import tempfile
from contextlib import AsyncExitStack
from pathlib import Path
from statistics import median

from tests.support.process import ROOT, BotProcess
from tests.support.standin import StandIn

_ROUNDS, _CALLS_A_ROUND = 10, 100
_HARD = "(2^521-1)*(2^607-1)"
_HARD_CALLS = 6


def main(argv: list[str]) -> None:
    argparse.ArgumentParser(prog="run bench round_trip", description=__doc__).parse_args(argv)
    asyncio.run(_measure())


async def _measure() -> None:
    async with AsyncExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        ours, bare = [await stack.enter_async_context(StandIn()) for _ in range(2)]
        bare_command = (sys.executable, "-m", "benchmarks.round_trip_bare")
        for bot in (BotProcess(ours, folder), BotProcess(bare, folder, bare_command, also=ROOT)):
            stack.push_async_callback(bot.close)
            await bot.start()
        cold = await _milliseconds(ours)
        times: dict[StandIn, list[float]] = {ours: [], bare: []}
        # In turns, so that a change in the machine's speed falls on both.
        for _ in range(_ROUNDS):
            for discord, samples in times.items():
                samples += [await _milliseconds(discord) for _ in range(_CALLS_A_ROUND)]
        for user in range(_HARD_CALLS):
            ours.slash(100 + user, "solve", game="coins", n=_HARD)
        beside = [await _milliseconds(ours) for _ in range(_CALLS_A_ROUND)]
    our_time, bare_time = median(times[ours]), median(times[bare])
    print(f"/solve coins 12: {our_time:.2f} ms; a bare bot: {bare_time:.2f} ms")
    print(f"  ratio of medians {our_time / bare_time:.2f}x (target 3x)")
    print(f"  with no worker started yet: {cold:.0f} ms")
    print(
        f"  right behind {_HARD_CALLS} hard factorings: {max(beside):.0f} ms at worst (target 1000)"
    )


async def _milliseconds(discord: StandIn) -> float:
    call = await discord.slash(1, "solve", game="coins", n="12")
    if "The first player wins" not in call.text:
        raise SystemExit(f"Wrong answer: {call.text}")
    return 1000 * (call.answered_at - call.sent_at)
