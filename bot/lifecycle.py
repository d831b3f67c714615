"""Starting and stopping."""

import asyncio
import logging
import signal
from contextlib import AsyncExitStack, suppress

import aiohttp
import discord

from bot.client import Lastmove
from bot.errors import StartError, StoreUnavailableError
from bot.health import serving_health
from bot.pacing import seconds_before_login
from bot.services import Services
from bot.settings import Settings
from bot.store.schema import migrate
from bot.upkeep import Upkeep

log = logging.getLogger(__name__)

_DRAIN_SECONDS = 2.0
"""Fly allows 5 seconds for the whole of a stop."""
_TOKEN_REFUSED = (
    "Discord refused DISCORD_TOKEN. Reset the token on the Bot page at "
    "https://discord.com/developers/applications and copy the new one."
)
_CLOSE_CODES = {
    4004: _TOKEN_REFUSED,
    4010: "Discord refused the shards. Check SHARD_COUNT and SHARD_IDS.",
    4011: "Discord requires more shards. Raise SHARD_COUNT.",
}


async def check(settings: Settings) -> str:
    """Everything that a start does before it logs in."""
    services = Services(settings)
    try:
        await _open_database(settings, services)
    finally:
        await services.close()
    kind = "SQLite" if services.store.database.is_sqlite else "PostgreSQL"
    return (
        f"The settings are in order, the {kind} database is ready, and long work gets "
        f"{services.workers} worker(s). The token was not tried."
    )


async def run(settings: Settings) -> None:
    """Until SIGINT or SIGTERM."""
    stop = _stop_signal()
    services = Services(settings)
    client = Lastmove(settings, services)
    async with AsyncExitStack() as stack:
        stack.push_async_callback(services.close)
        await stack.enter_async_context(client)
        if settings.port:
            await stack.enter_async_context(serving_health(client, settings.port))
        serving = asyncio.create_task(_serve(client))
        upkeep = asyncio.create_task(Upkeep(client).run())
        stopping = asyncio.create_task(stop.wait())
        await asyncio.wait([serving, stopping], return_when=asyncio.FIRST_COMPLETED)
        await _wind_down(client, upkeep)
        stopping.cancel()
        serving.cancel()
        with suppress(asyncio.CancelledError):
            await serving
    log.info("Stopped.")


async def _serve(client: Lastmove) -> None:
    # The database comes first, so that a start which is bound to fail costs no login.
    await _open_database(client.settings, client.services)
    try:
        await client.login(client.settings.token)
        await _pace_logins(client)
        await client.connect()
    except discord.LoginFailure as error:
        raise StartError(_TOKEN_REFUSED) from error
    except discord.ConnectionClosed as error:
        reason = _CLOSE_CODES.get(error.code, f"Discord closed the connection ({error.code}).")
        raise StartError(reason) from error
    except (discord.HTTPException, discord.GatewayNotFound, aiohttp.ClientError, OSError) as error:
        raise StartError(f"Discord cannot be reached: {' '.join(str(error).split())}") from error


async def _open_database(settings: Settings, services: Services) -> None:
    if settings.wiping_host and services.store.database.is_sqlite:
        log.warning(
            "%s wipes its disk at each deploy, and SQLite's matches and ratings with it. "
            "Set DATABASE_URL to a PostgreSQL database, or keep the file on a volume.",
            settings.wiping_host,
        )
    try:
        await migrate(services.store.database)
    except StoreUnavailableError as error:
        raise StartError(f"The database of DATABASE_URL cannot be opened: {error}") from error


async def _pace_logins(client: Lastmove) -> None:
    logins = await client.fetch_session_start_limits()
    shards = len(client.own_shards.ids)
    wait = seconds_before_login(logins.total, logins.remaining, logins.reset_after / 1000, shards)
    if wait:
        log.warning(
            "%d of today's %d logins are used. Waiting %.0f s, so that Discord does not reset "
            "the token. If the bot keeps restarting, the cause is further up in this log.",
            *(logins.total - logins.remaining, logins.total, wait),
        )
        await asyncio.sleep(wait)


async def _wind_down(client: Lastmove, upkeep: asyncio.Task[None]) -> None:
    upkeep.cancel()
    await client.boundary.drain(_DRAIN_SECONDS)
    # Whoever still waits for a worker is now told that the bot is restarting.
    await client.services.pool.close()
    await client.boundary.drain(_DRAIN_SECONDS / 2)
    await asyncio.wait([upkeep])
    with suppress(StoreUnavailableError, TimeoutError):
        await asyncio.wait_for(client.services.referee.file_receipts(), _DRAIN_SECONDS / 2)


def _stop_signal() -> asyncio.Event:
    stop, loop = asyncio.Event(), asyncio.get_running_loop()

    def handle(*_: object) -> None:
        if not loop.is_closed():
            loop.call_soon_threadsafe(stop.set)

    # The loop's own add_signal_handler does not exist on Windows.
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, handle)
    return stop
