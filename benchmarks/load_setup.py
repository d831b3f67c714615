"""What a load run needs beforehand: a database with a past, and rules of a known cost."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from statistics import mean
from time import process_time, time

import sqlalchemy as sa

import solver
from bot.matches import transitions
from bot.store import Store, tables
from bot.store.documents import duel_to_row
from bot.store.schema import migrate
from bot.workers.pool import SLOW_MEGABYTES
from tests.support.duels import HOST, moved, running
from tests.support.postgres import Postgres, installed_programs

HEAVY_SECONDS = 0.5
_TRIALS = range(1000, 1006)
_ROWS_AT_A_TIME = 5000

Request = dict[str, str]
Family = Callable[[int, int], Request]
"""From a number that makes the rule new, and a size that makes it costly."""


@contextmanager
def database(kind: str, folder: Path) -> Iterator[tuple[str, Postgres | None]]:
    if kind == "sqlite":
        yield f"sqlite:///{folder / 'lastmove.db'}", None
        return
    programs = installed_programs()
    if programs is None:
        raise SystemExit("PostgreSQL is not installed. Run this under .ci/postgres.")
    with Postgres(programs, durable=True) as server:
        yield server.new_database(), server


async def store_finished_duels(store: Store, number: int, guild: int, players: range) -> None:
    await migrate(store.database)
    duel = running()
    for move in ("3 3", "3 2", "2 2", "2 1", "1 1"):
        duel = moved(duel, move)
    row = duel_to_row(transitions.left(duel, HOST, 0))
    row |= {"guild_id": guild, "channel_id": guild + 1, "ended_at": time(), "tallied": True}
    for first in range(0, number, _ROWS_AT_A_TIME):
        rows = [
            row
            | {"id": i + 1, "host_id": players[i % len(players)]}
            | {"guest_id": players[(i + 1) % len(players)]}
            for i in range(first, min(first + _ROWS_AT_A_TIME, number))
        ]
        await store.database.write(sa.insert(tables.duels), rows)


def _table_rule(novelty: int, size: int) -> Request:
    rule = f"n-k*k for k in 1..isqrt(n); n-1-gcd(n,{novelty}) if n%3==0"
    return {"game": rule, "n": f"{size} {size - 1} 7"}


def _search_rule(novelty: int, size: int) -> Request:
    rule = f"state a,b; (a-k,b) for k in 1..3; (a,b-k) for k in 1..2; (a-1,b/2) if a*b%{novelty}==1"
    return {"game": rule, "n": f"({size},60) (2,2)"}


def heavy_requests() -> tuple[Iterator[Request], float]:
    """Endless new rules, tables and searches in turn, and their mean CPU time on this machine."""
    sized = [(family, *_size_and_cost(family)) for family in (_table_rule, _search_rule)]
    novelties = count(_TRIALS.stop)
    requests = (family(novelty, size) for novelty in novelties for family, size, _ in sized)
    return requests, mean(cost for *_, cost in sized)


def _size_and_cost(family: Family) -> tuple[int, float]:
    """The size grows until the cost is at least the one wanted."""
    size = 64
    _cost(family(_TRIALS.start, size))  # Loads the libraries.
    while _cost(family(_TRIALS.start, size)) < HEAVY_SECONDS / 3:
        size *= 2
    while (cost := mean(_cost(family(novelty, size)) for novelty in _TRIALS)) < HEAVY_SECONDS:
        size = round(size * max(1.03, (HEAVY_SECONDS / cost) ** 0.6))
    return size, cost


def _cost(request: Request) -> float:
    started = process_time()
    verdict = solver.solve(request["game"], request["n"], megabytes=SLOW_MEGABYTES)
    if not verdict.basis.exact:
        raise SystemExit(f"The load's heavy request has no exact answer: {request}")
    return process_time() - started
