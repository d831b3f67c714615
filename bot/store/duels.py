"""Stored duels.

Every change also sets `due_at` a few seconds ahead, and only a receipt for that very version
moves it on. So whatever a crash leaves undone after a change is picked up again.
"""

from collections.abc import Iterable
from dataclasses import dataclass, replace

import sqlalchemy as sa

from bot.matches.duel import Duel, Phase, Place
from bot.store.database import Database
from bot.store.documents import duel_from_row, duel_to_row
from bot.store.records import Records
from bot.store.tables import Shards, duels

FOLLOW_UP_SECONDS = 3
LEASE_SECONDS = 10


@dataclass(frozen=True, slots=True)
class Receipt:
    """Nothing is left to do for this version of a duel until `next_due`."""

    duel_id: int
    version: int
    next_due: float | None


def _seated(*phases: Phase) -> sa.ColumnElement[bool]:
    user = sa.bindparam("user", type_=sa.BigInteger)
    seats = (duels.c.host_id, duels.c.guest_id)
    return sa.or_(*((seat == user) & (duels.c.phase == p.value) for seat in seats for p in phases))


# The statements that every click runs are built once.
_BY_ID = duels.c.id == sa.bindparam("duel")
_UNCHANGED = duels.c.version == sa.bindparam("seen")
_LOAD = sa.select(duels).where(_BY_ID)
_SAVE = sa.update(duels).where(_BY_ID, _UNCHANGED)
_LIVE = sa.select(duels).where(_seated(Phase.OFFERED, Phase.RUNNING)).order_by(duels.c.id)
_RATED = sa.select(duels.c.id).where(_seated(Phase.RUNNING), duels.c.rated)
_FILE_RECEIPT = (
    sa.update(duels)
    .where(_BY_ID)
    .values(
        due_at=sa.case(
            (_UNCHANGED, sa.bindparam("next_due", type_=sa.Double)),
            # An older version may have been drawn over a newer one.
            else_=sa.bindparam("soon", type_=sa.Double),
        )
    )
)


class Duels:
    def __init__(self, database: Database, records: Records) -> None:
        self._database = database
        self._records = records

    async def load(self, duel_id: int) -> Duel | None:
        rows = await self._database.read(_LOAD, {"duel": duel_id})
        return duel_from_row(rows[0]) if rows else None

    async def live_of(self, user: int) -> list[Duel]:
        return [duel_from_row(row) for row in await self._database.read(_LIVE, {"user": user})]

    async def in_rated_pair(self, user: int) -> bool:
        return bool(await self._database.read(_RATED, {"user": user}))

    async def add(self, duel: Duel, now: float) -> bool:
        """False if it is there already, or another rematch of the same duel is."""
        row = duel_to_row(duel) | {
            "id": duel.id,
            "guild_id": duel.place.guild_id,
            "channel_id": duel.place.channel_id,
            "host_id": duel.host,
            "rematch_of": duel.rematch_of,
            "rated": duel.rated,
            "due_at": now + FOLLOW_UP_SECONDS,
        }
        add = self._database.insert(duels).on_conflict_do_nothing()
        return bool(await self._database.write(add.returning(duels.c.id), row))

    async def save(self, duel: Duel, now: float) -> Duel | None:
        """The duel as stored, or None if it has changed since it was loaded."""
        key = {"duel": duel.id, "seen": duel.version}
        times = {"due_at": now + FOLLOW_UP_SECONDS, "ended_at": None if duel.live else now}

        def store(connection: sa.Connection) -> Duel | None:
            new = replace(duel, version=duel.version + 1)
            if not connection.execute(_SAVE, key | times | duel_to_row(new)).rowcount:
                return None
            if new.counts_for_rating and not new.ratings:
                new = replace(new, ratings=self._records.enter_result(connection, new, now))
                connection.execute(_SAVE, key | {"seen": new.version} | duel_to_row(new))
            return new

        return await self._database.transact(store)

    async def move_board(self, duel_id: int, place: Place) -> None:
        where = {"duel": duel_id, "channel_id": place.channel_id, "message_id": place.message_id}
        await self._database.write(sa.update(duels).where(_BY_ID), where)

    async def file_receipts(self, receipts: Iterable[Receipt], now: float) -> None:
        # In order, so that two instances lock rows the same way round.
        rows = [
            {
                "duel": receipt.duel_id,
                "seen": receipt.version,
                "next_due": receipt.next_due,
                "soon": now + FOLLOW_UP_SECONDS,
            }
            for receipt in sorted(receipts, key=lambda receipt: receipt.duel_id)
        ]
        if rows:
            await self._database.write(_FILE_RECEIPT, rows)

    async def claim_due(self, shards: Shards, now: float, most: int) -> list[int]:
        """Duels that need attention. Each is the caller's for a while, and then due again."""
        due = (
            sa.select(duels.c.id)
            .where(duels.c.due_at <= now, shards.hold(duels))
            .order_by(duels.c.due_at)
            .limit(most)
            .with_for_update(skip_locked=True)
        )
        claim = sa.update(duels).where(duels.c.id.in_(due)).values(due_at=now + LEASE_SECONDS)
        return [row["id"] for row in await self._database.write(claim.returning(duels.c.id))]
