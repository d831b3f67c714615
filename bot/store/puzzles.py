"""Each day's puzzle, and people's first tries."""

from datetime import date

import sqlalchemy as sa

from bot.store.database import Database
from bot.store.documents import match_from_text, match_to_text
from bot.store.tables import puzzle_tries, puzzles
from solver.play.match import Match


class Puzzles:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def load(self, day: date) -> Match | None:
        rows = await self._database.read(sa.select(puzzles).where(puzzles.c.day == day))
        return match_from_text(rows[0]["document"]) if rows else None

    async def add(self, day: date, puzzle: Match) -> Match:
        """The day's first puzzle stands, so that a new release cannot change it at noon."""
        row = {"day": day, "document": match_to_text(puzzle)}
        await self._database.write(self._database.insert(puzzles).on_conflict_do_nothing(), row)
        return await self.load(day) or puzzle

    async def add_try(self, user: int, day: date, interaction: int, *, solved: bool) -> bool:
        """Whether this was the day's first try, which is the only one kept."""
        row = {"user_id": user, "day": day, "interaction_id": interaction, "solved": solved}
        # The update changes nothing, but it makes an earlier try come back.
        add = self._database.insert(puzzle_tries).on_conflict_do_update(
            index_elements=puzzle_tries.primary_key.columns, set_={"user_id": user}
        )
        (kept,) = await self._database.write(add.returning(puzzle_tries.c.interaction_id), row)
        return bool(kept["interaction_id"] == interaction)

    async def tries(self, user: int) -> dict[date, bool]:
        rows = await self._database.read(sa.select(puzzle_tries).filter_by(user_id=user))
        return {row["day"]: row["solved"] for row in rows}
