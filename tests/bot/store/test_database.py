import asyncio
import threading

import pytest
import sqlalchemy as sa

from bot.store.database import Database
from tests.support.standin import PATIENCE_SECONDS

CREATE = sa.text("CREATE TABLE counts (n INTEGER)")
ADD = sa.text("INSERT INTO counts VALUES (:n)")
ALL = sa.text("SELECT n FROM counts ORDER BY n")


async def test_a_failed_transaction_leaves_nothing_and_stops_no_other(store):
    def fail_halfway(connection):
        connection.execute(ADD, {"n": 1})
        raise KeyError

    await store.database.write(CREATE)
    with pytest.raises(KeyError):
        await store.database.transact(fail_halfway)
    await store.database.write(ADD, {"n": 2})
    assert await store.database.read(ALL) == [{"n": 2}]


async def test_sqlite_goes_on_writing_while_the_event_loop_is_busy(tmp_path):
    database, reached = Database(f"sqlite:///{tmp_path / 'busy.db'}"), threading.Event()
    await database.write(CREATE)
    writes = [database.write(ADD, {"n": n}) for n in range(20)]
    queued = asyncio.gather(*writes, database.transact(lambda _: reached.set()))
    await asyncio.sleep(0)
    assert reached.wait(PATIENCE_SECONDS)
    await queued
    assert [row["n"] for row in await database.read(ALL)] == list(range(20))
    await database.close()
