"""Connections and transactions, the same on SQLite and PostgreSQL."""

import asyncio
import sys
from collections.abc import AsyncIterator, Iterator, Mapping, Sequence
from contextlib import asynccontextmanager, contextmanager, nullcontext
from typing import Any

from sqlalchemy import Executable, RowMapping, Table, exc, literal, select
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.errors import StoreUnavailableError
from bot.store.url import create_engine

_BUGS = (exc.IntegrityError, exc.ProgrammingError, exc.DataError)


class Database:
    def __init__(self, url: str) -> None:
        self._engine = create_engine(url)
        self.is_sqlite = self._engine.dialect.name == "sqlite"
        self._reader = self._engine
        if not self.is_sqlite:
            self._reader = self._engine.execution_options(isolation_level="AUTOCOMMIT")
        # SQLite has one writer at a time, and makes the others poll. A queue is quicker.
        self._write_turn = asyncio.Lock() if self.is_sqlite else nullcontext()

    async def read(
        self, query: Executable, parameters: Mapping[str, Any] | None = None
    ) -> Sequence[RowMapping]:
        with _outages():
            async with self._reader.connect() as connection:
                return (await connection.execute(query, parameters)).mappings().all()

    @asynccontextmanager
    async def write(self) -> AsyncIterator[AsyncConnection]:
        """A transaction."""
        with _outages():
            async with self._write_turn, self._engine.begin() as connection:
                if self.is_sqlite:
                    await connection.exec_driver_sql("BEGIN IMMEDIATE")
                yield connection

    async def ping(self) -> None:
        await self.read(select(literal(1)))

    async def close(self) -> None:
        await self._engine.dispose()


def insert(connection: AsyncConnection, table: Table) -> sqlite.Insert | postgresql.Insert:
    """An INSERT that can say what to do on a conflict."""
    return (sqlite if connection.dialect.name == "sqlite" else postgresql).insert(table)  # type: ignore[no-any-return]


@contextmanager
def _outages() -> Iterator[None]:
    try:
        yield
    except _BUGS:
        raise
    except _outage_errors() as error:
        cause = getattr(error, "orig", None) or error
        words = " ".join(str(cause).split()) or type(cause).__name__
        raise StoreUnavailableError(words) from error


def _outage_errors() -> tuple[type[Exception], ...]:
    errors: list[type[Exception]] = [exc.DBAPIError, exc.TimeoutError, OSError]
    # SQLAlchemy lets asyncpg's errors through unwrapped while it connects.
    if driver := sys.modules.get("asyncpg"):
        errors += [driver.PostgresError, driver.InterfaceError, driver.InternalClientError]
    return tuple(errors)
