"""The commands of docs/deploy.md, each run while the database is open."""

import asyncio
import subprocess
import sys

from bot.matches import transitions
from bot.store import Store
from bot.store.schema import migrate
from tests.support.audit import everything
from tests.support.duels import HOST, running

_SQLITE = "import sqlite3, sys; sqlite3.connect(sys.argv[1]).backup(sqlite3.connect(sys.argv[2]))"


def back_up_and_restore(url, request, folder):
    """Returns the address of the restored copy."""
    backup = folder / "backup"
    if url.startswith("sqlite"):
        subprocess.run([sys.executable, "-c", _SQLITE, folder / "lastmove.db", backup], check=True)
        return f"sqlite:///{backup}"
    server = request.getfixturevalue("postgres")
    empty = server.new_database()
    subprocess.run([server.programs / "pg_dump", "-Fc", "-f", backup, url], check=True)
    subprocess.run([server.programs / "pg_restore", "--no-owner", "-d", empty, backup], check=True)
    return empty


async def test_a_backup_restores_everything(store, database_url, request, tmp_path):
    duel = running(rated=True)
    await store.duels.add(duel, 0)
    await store.duels.save(transitions.left(duel, HOST, 0), 0)

    restored = Store(await asyncio.to_thread(back_up_and_restore, database_url, request, tmp_path))
    await migrate(restored.database)

    assert await everything(restored) == await everything(store)
    assert await restored.duels.add(running(2), 0)
    await restored.database.close()
