"""`/healthz`, for hosts that want a port to watch."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from aiohttp import web

from bot.client import Lastmove
from bot.errors import StartError, StoreUnavailableError

_PING_SECONDS = 2


@asynccontextmanager
async def serving_health(client: Lastmove, port: int) -> AsyncIterator[None]:
    async def report(_: web.Request) -> web.Response:
        parts = {"gateway": client.connected, "database": await _database_answers(client)}
        return web.json_response(parts, status=200 if all(parts.values()) else 503)

    application = web.Application()
    application.router.add_get("/healthz", report)
    runner = web.AppRunner(application, access_log=None, shutdown_timeout=1)
    await runner.setup()
    try:
        try:
            await web.TCPSite(runner, port=port).start()
        except OSError as error:
            raise StartError(f"PORT {port} cannot be served: {error.strerror}.") from error
        yield
    finally:
        await runner.cleanup()


async def _database_answers(client: Lastmove) -> bool:
    try:
        await asyncio.wait_for(client.services.store.database.ping(), _PING_SECONDS)
    except (StoreUnavailableError, TimeoutError):
        return False
    return True
