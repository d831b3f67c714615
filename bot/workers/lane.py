"""A bounded queue in front of a few workers, which start on demand and leave when idle."""

import asyncio
import logging
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from time import monotonic
from typing import TypeVar, cast

from bot.errors import BusyError, OverrunError
from bot.workers.process import Worker, WorkerDiedError

T = TypeVar("T")
log = logging.getLogger(__name__)

RECYCLE_MEGABYTES = 75
"""Freed memory is seldom given back, so a worker that has grown this far is replaced."""
KILL_MEGABYTES = 130
"""Jobs keep to far less. This is so that one which does not cannot take the bot down with it."""
_SECONDS_BETWEEN_WEIGHINGS = 0.1
_JOBS_BETWEEN_WEIGHINGS = 20
_LONG_JOB_SECONDS = 0.02


@dataclass(frozen=True, slots=True)
class Limits:
    workers: int
    jobs: int
    """Running and waiting together."""
    jobs_per_user: int
    retry_in: float
    low_priority: bool


class Lane:
    def __init__(self, limits: Limits) -> None:
        self._limits = limits
        self._turns = asyncio.Semaphore(limits.workers)
        self._jobs: Counter[int] = Counter()
        self._workers: set[Worker] = set()
        self._idle_since: dict[Worker, float] = {}
        self._jobs_done = 0
        self._closed = False

    async def run(
        self, job: Callable[[], T], user: int, deadline: float, *, fresh: bool = False
    ) -> T:
        """Kills the job `deadline` seconds after it starts."""
        limits = self._limits
        if self._jobs[user] >= limits.jobs_per_user:
            reason = "I am busy with your earlier requests."
            raise BusyError(reason, limits.retry_in, for_everyone=False)
        if self._jobs.total() >= limits.jobs:
            raise BusyError("I am busy: every solver is taken.", limits.retry_in)
        self._jobs[user] += 1
        try:
            async with self._turns:
                if fresh:
                    await self.dismiss_idle(0)
                try:
                    return await self._attempt(job, deadline)
                except WorkerDiedError:
                    # Jobs are pure, so one whose worker was killed from outside can run again.
                    return await self._attempt(job, deadline)
        except (TimeoutError, WorkerDiedError) as cause:
            log.warning("A worker was lost: %s", type(cause).__name__)
            raise OverrunError from cause
        finally:
            self._jobs -= Counter([user])

    async def dismiss_idle(self, seconds: float) -> None:
        now = monotonic()
        idle = [worker for worker, since in self._idle_since.items() if now - since >= seconds]
        await self._dismiss(*idle)

    async def close(self) -> None:
        self._closed = True
        await self._dismiss(*self._workers)

    async def _attempt(self, job: Callable[[], T], deadline: float) -> T:
        worker = await self._take_worker()
        started = monotonic()
        try:
            self._require_open()
            async with asyncio.timeout(deadline) as timeout:
                watch = asyncio.create_task(_expire_if_overgrown(worker, timeout))
                try:
                    result, error = await worker.call(job)
                finally:
                    watch.cancel()
        except BaseException:
            await self._dismiss(worker)
            self._require_open()
            raise
        self._jobs_done += 1
        # Weighing costs as much as a small job does, and small jobs grow a worker slowly.
        weigh = monotonic() - started > _LONG_JOB_SECONDS
        weigh |= self._jobs_done % _JOBS_BETWEEN_WEIGHINGS == 0
        if weigh and worker.megabytes > RECYCLE_MEGABYTES:
            await self._dismiss(worker)
        else:
            self._idle_since[worker] = monotonic()
        if error:
            raise error
        return cast(T, result)

    async def _take_worker(self) -> Worker:
        self._require_open()
        while self._idle_since:
            worker, _ = self._idle_since.popitem()
            if worker.alive:
                return worker
            self._workers.discard(worker)
        worker = await Worker.start(low_priority=self._limits.low_priority)
        self._workers.add(worker)
        return worker

    async def _dismiss(self, *workers: Worker) -> None:
        for worker in workers:
            self._workers.discard(worker)
            self._idle_since.pop(worker, None)
        await asyncio.gather(*(worker.kill() for worker in workers))

    def _require_open(self) -> None:
        if self._closed:
            raise BusyError("I am restarting.", 30)


async def _expire_if_overgrown(worker: Worker, limit: asyncio.Timeout) -> None:
    while True:
        await asyncio.sleep(_SECONDS_BETWEEN_WEIGHINGS)
        if worker.megabytes > KILL_MEGABYTES and not limit.expired():
            limit.reschedule(0)
