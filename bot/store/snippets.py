"""A pattern's code, kept for its Code button: a rule does not fit in a button's ID."""

from dataclasses import asdict, dataclass

import sqlalchemy as sa

from bot.store.database import Database
from bot.store.tables import snippets


@dataclass(frozen=True, slots=True)
class Snippet:
    cpp: str
    python: str


class Snippets:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def add(self, snippet_id: int, snippet: Snippet, now: float) -> None:
        row = {"id": snippet_id, "created_at": now, **asdict(snippet)}
        await self._database.write(self._database.insert(snippets).on_conflict_do_nothing(), row)

    async def load(self, snippet_id: int) -> Snippet | None:
        rows = await self._database.read(sa.select(snippets).where(snippets.c.id == snippet_id))
        return Snippet(rows[0]["cpp"], rows[0]["python"]) if rows else None
