"""Members' records on a server: the ledger of rated pairs, ratings, and tallies of play."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, fields

import sqlalchemy as sa

from bot.matches.duel import FORGOTTEN, Duel
from bot.matches.rating import Skill
from bot.store.database import Database
from bot.store.tables import duels, ledger, ratings, tallies

_OUTCOMES = ("lost", "drawn", "won")
"""By the points from a pair."""


@dataclass(frozen=True, slots=True)
class Standing:
    user_id: int
    rank: int
    rating: int
    won: int
    drawn: int
    lost: int


@dataclass(frozen=True, slots=True)
class Tally:
    """Of single matches, rated or not. `chances` counts the turns with a won position."""

    won: int = 0
    lost: int = 0
    kept: int = 0
    chances: int = 0


class Records:
    def __init__(self, database: Database) -> None:
        self._database = database

    def enter_result(
        self, connection: sa.Connection, duel: Duel, now: float
    ) -> tuple[tuple[int, int], ...]:
        """In the transaction that ends a pair. Returns the ratings before and after, by seat."""
        guild = duel.place.guild_id
        users = [user for user in duel.players if user is not None]
        # In order of ID, so that two pairs that end together cannot deadlock.
        rows = {user: self._lock_rating(connection, guild, user) for user in sorted(users)}
        skills = [Skill(rows[user]["mu"], rows[user]["sigma"]) for user in users]
        changes = []
        for user, points, skill, opponent in zip(
            users, duel.points, skills, skills[::-1], strict=True
        ):
            new, outcome = skill.after(opponent, points), _OUTCOMES[points]
            connection.execute(
                sa.insert(ledger).values(
                    guild_id=guild,
                    user_id=user,
                    number=sum(rows[user][name] for name in _OUTCOMES) + 1,
                    duel_id=duel.id,
                    points=points,
                    opponent_mu=opponent.mu,
                    opponent_sigma=opponent.sigma,
                    rating=new.rating,
                    ended_at=now,
                )
            )
            connection.execute(
                sa.update(ratings)
                .where(_member(ratings, guild, user))
                .values(asdict(new) | {"rating": new.rating, outcome: rows[user][outcome] + 1})
            )
            changes.append((skill.rating, new.rating))
        return tuple(changes)

    async def add_tallies(self, duel: Duel, by_seat: Sequence[Tally]) -> None:
        """Counts a finished duel, once however often it is asked to."""
        mark = sa.update(duels).where(duels.c.id == duel.id, ~duels.c.tallied).values(tallied=True)

        def add(connection: sa.Connection) -> None:
            # The IDs come from the row, in case a player has been forgotten meanwhile.
            marked = connection.execute(mark.returning(duels.c.host_id, duels.c.guest_id))
            seats = zip(marked.first() or (), by_seat, strict=False)
            people = {user: tally for user, tally in seats if user not in (None, FORGOTTEN)}
            for user in sorted(people):
                counts = asdict(people[user])
                connection.execute(
                    self._database.insert(tallies)
                    .values(guild_id=duel.place.guild_id, user_id=user, **counts)
                    .on_conflict_do_update(
                        index_elements=tallies.primary_key.columns,
                        set_={name: tallies.c[name] + count for name, count in counts.items()},
                    )
                )

        await self._database.transact(add)

    async def tally(self, guild: int, user: int) -> Tally:
        columns = [tallies.c[field.name] for field in fields(Tally)]
        rows = await self._database.read(sa.select(*columns).where(_member(tallies, guild, user)))
        return Tally(*rows[0].values()) if rows else Tally()

    async def standing(self, guild: int, user: int) -> Standing | None:
        board = _standings(guild).subquery()
        rows = await self._database.read(sa.select(board).where(board.c.user_id == user))
        return Standing(*rows[0].values()) if rows else None

    async def standings(self, guild: int, skip: int, most: int) -> list[Standing]:
        query = _standings(guild).order_by("rank", ratings.c.user_id).offset(skip).limit(most)
        return [Standing(*row.values()) for row in await self._database.read(query)]

    async def rated_members(self, guild: int) -> int:
        query = sa.select(sa.func.count().label("members")).where(ratings.c.guild_id == guild)
        return int((await self._database.read(query))[0]["members"])

    async def history(self, guild: int, user: int) -> list[tuple[float, int]]:
        """The time of each pair and the rating after it."""
        query = sa.select(ledger.c.ended_at, ledger.c.rating).where(_member(ledger, guild, user))
        rows = await self._database.read(query.order_by(ledger.c.number))
        return [(row["ended_at"], row["rating"]) for row in rows]

    def _lock_rating(self, connection: sa.Connection, guild: int, user: int) -> sa.RowMapping:
        new = asdict(Skill()) | {"rating": Skill().rating} | dict.fromkeys(_OUTCOMES, 0)
        # The update changes nothing, but it locks a row that is there already.
        locked = connection.execute(
            self._database.insert(ratings)
            .values(guild_id=guild, user_id=user, **new)
            .on_conflict_do_update(
                index_elements=ratings.primary_key.columns, set_={"user_id": user}
            )
            .returning(ratings)
        )
        return locked.mappings().one()


def _standings(guild: int) -> sa.Select[int, int, int, int, int, int]:
    rank = sa.func.rank().over(order_by=ratings.c.rating.desc()).label("rank")
    row = ratings.c
    return sa.select(row.user_id, rank, row.rating, row.won, row.drawn, row.lost).where(
        row.guild_id == guild
    )


def _member(table: sa.Table, guild: int, user: int) -> sa.ColumnElement[bool]:
    return (table.c.guild_id == guild) & (table.c.user_id == user)
