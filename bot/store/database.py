"""Connections and transactions, the same on SQLite and PostgreSQL."""

import asyncio
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial
from typing import Any, TypeVar

from sqlalchemy import Connection, Engine, Executable, RowMapping, Table, exc, literal, select
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.ext.asyncio import AsyncEngine

from bot.errors import StoreUnavailableError
from bot.store.url import create_engine

T = TypeVar("T")
Work = Callable[[Connection], T]
Parameters = Mapping[str, Any] | Sequence[Mapping[str, Any]] | None

_BUGS = (exc.IntegrityError, exc.ProgrammingError, exc.DataError)


class Database:
    def __init__(self, url: str) -> None:
        engine = create_engine(url)
        self.is_sqlite = isinstance(engine, Engine)
        self._driver = _Sqlite(engine) if isinstance(engine, Engine) else _Postgresql(engine)

    async def read(self, query: Executable, parameters: Parameters = None) -> Sequence[RowMapping]:
        with _outages():
            return await self._driver.read(partial(_rows, query, parameters))

    async def write(
        self, statement: Executable, parameters: Parameters = None
    ) -> Sequence[RowMapping]:
        """One statement, and the rows of its RETURNING."""
        return await self.transact(partial(_rows, statement, parameters))

    async def transact(self, work: Work[T]) -> T:
        """Whole or not at all. `work` may run on another thread."""
        with _outages():
            return await self._driver.transact(work)

    async def ping(self) -> None:
        await self.read(select(literal(1)))

    async def close(self) -> None:
        await self._driver.close()

    def insert(self, table: Table) -> sqlite.Insert | postgresql.Insert:
        """An INSERT that can say what to do on a conflict."""
        return sqlite.insert(table) if self.is_sqlite else postgresql.insert(table)


class _Sqlite:
    """SQLite has one writer at a time, so each transaction runs whole on one thread.

    One that came back to the event loop between statements would hold up every other write for as
    long as the loop is busy.
    """

    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._readers, self._writer = ThreadPoolExecutor(2), ThreadPoolExecutor(1)

    async def read(self, work: Work[T]) -> T:
        def run() -> T:
            with self._engine.connect() as connection:
                return work(connection)

        return await asyncio.wrap_future(self._readers.submit(run))

    async def transact(self, work: Work[T]) -> T:
        def run() -> T:
            with self._engine.begin() as connection:
                connection.exec_driver_sql("BEGIN IMMEDIATE")
                return work(connection)

        return await asyncio.wrap_future(self._writer.submit(run))

    async def close(self) -> None:
        await asyncio.wrap_future(self._writer.submit(self._engine.dispose))


class _Postgresql:
    def __init__(self, engine: AsyncEngine) -> None:
        self._engine = engine
        self._reader = engine.execution_options(isolation_level="AUTOCOMMIT")

    async def read(self, work: Work[T]) -> T:
        async with self._reader.connect() as connection:
            return await connection.run_sync(work)

    async def transact(self, work: Work[T]) -> T:
        async with self._engine.begin() as connection:
            return await connection.run_sync(work)

    async def close(self) -> None:
        await self._engine.dispose()


def _rows(
    statement: Executable, parameters: Parameters, connection: Connection
) -> Sequence[RowMapping]:
    result = connection.execute(statement, parameters)
    return result.mappings().all() if result.returns_rows else []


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
