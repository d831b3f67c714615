"""Games saved under a name on a server."""

from dataclasses import dataclass

import sqlalchemy as sa

from bot.store.database import Database
from bot.store.tables import rules


@dataclass(frozen=True, slots=True)
class SavedRule:
    name: str
    game: str
    author: int


class Rules:
    """Where a method takes `only_by`, it touches no rule of another author."""

    def __init__(self, database: Database) -> None:
        self._database = database

    async def of_server(self, guild: int) -> list[SavedRule]:
        query = sa.select(rules).where(rules.c.guild_id == guild).order_by(rules.c.name)
        rows = await self._database.read(query)
        return [SavedRule(row["name"], row["game"], row["author_id"]) for row in rows]

    async def save(self, guild: int, rule: SavedRule, *, only_by: int | None) -> bool:
        """A changed rule keeps its author."""
        save = (
            self._database.insert(rules)
            .values(guild_id=guild, name=rule.name, game=rule.game, author_id=rule.author)
            .on_conflict_do_update(
                index_elements=rules.primary_key.columns,
                set_={"game": rule.game},
                where=_by(only_by),
            )
        )
        return bool(await self._database.write(save.returning(rules.c.name)))

    async def delete(self, guild: int, name: str, *, only_by: int | None) -> bool:
        query = sa.delete(rules).where(rules.c.guild_id == guild, rules.c.name == name)
        return bool(await self._database.write(query.where(_by(only_by)).returning(rules.c.name)))


def _by(author: int | None) -> sa.ColumnElement[bool]:
    return sa.true() if author is None else rules.c.author_id == author
