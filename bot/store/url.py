"""DATABASE_URL as hosts give it, turned into an engine."""

from pathlib import Path
from typing import Any

from sqlalchemy import URL, Engine, event, make_url
from sqlalchemy import create_engine as create_blocking_engine
from sqlalchemy.exc import ArgumentError
from sqlalchemy.ext.asyncio import AsyncEngine, create_async_engine

from bot.errors import StartError

_TIMEOUT_SECONDS = 10
_CONNECTIONS = 5
"""Two instances overlap in a deploy, and the smallest hosted plans allow 20."""
_UNKNOWN_TO_ASYNCPG = ("channel_binding", "connect_timeout", "pgbouncer", "schema", "ssl")


def create_engine(text: str) -> Engine | AsyncEngine:
    try:
        url = make_url(text)
    except (ArgumentError, ValueError):
        url = URL.create("unknown")
    pool = {"pool_size": _CONNECTIONS, "max_overflow": 0, "pool_timeout": _TIMEOUT_SECONDS}
    # Parameters hold users' IDs and text, which a logged error must not.
    options = {"hide_parameters": True, **pool}
    if url.get_backend_name() in ("postgres", "postgresql"):
        return _postgresql(url, options)
    if url.get_backend_name() == "sqlite" and url.database not in (None, "", ":memory:"):
        return _sqlite(url, options)
    raise StartError(
        "DATABASE_URL must look like sqlite:///lastmove.db or "
        "postgresql://user:password@host:5432/name."
    )


def _postgresql(url: URL, options: dict[str, Any]) -> AsyncEngine:
    # asyncpg reads sslmode and its kin only from a whole address, so it is handed one.
    address = url.set(drivername="postgresql").difference_update_query(_UNKNOWN_TO_ASYNCPG)
    if url.query.get("ssl") in ("true", "require") and "sslmode" not in url.query:
        address = address.update_query_dict({"sslmode": "require"})
    arguments = {
        "dsn": address.render_as_string(hide_password=False),
        "timeout": _TIMEOUT_SECONDS,
        "command_timeout": _TIMEOUT_SECONDS,
    }
    return create_async_engine("postgresql+asyncpg://", connect_args=arguments, **options)


def _sqlite(url: URL, options: dict[str, Any]) -> Engine:
    path = Path(str(url.database)).expanduser()
    if not path.parent.is_dir():
        raise StartError(f"DATABASE_URL names a file in {path.parent}, which is not a folder.")
    engine = create_blocking_engine(
        URL.create("sqlite", database=str(path)),
        connect_args={"timeout": _TIMEOUT_SECONDS},
        # A read opens no transaction, and a write always ends its own.
        pool_reset_on_return=None,
        **options,
    )

    @event.listens_for(engine, "connect")
    def configure(connection: Any, _: object) -> None:
        cursor = connection.cursor()
        # FULL: a stored move survives a power cut. Secure deletion: /forget overwrites.
        for pragma in ("synchronous=FULL", "secure_delete=ON"):
            cursor.execute(f"PRAGMA {pragma}")
        cursor.close()

    return engine
