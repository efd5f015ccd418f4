"""Which thread runs a request. Several at once fight for the GIL and spoil each other's caches."""

import asyncio
import os
import random
import sys
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import TypeVar

SLOW_SECONDS = 0.2  # Longer than a tap takes even when every thread is busy.

Result = TypeVar("Result")


class Threads:
    """Jobs queue for one thread. Only while a slow job holds that up do they use the others."""

    def __init__(self, count: int) -> None:
        self._first = ThreadPoolExecutor(1, thread_name_prefix="http")
        self._others = ThreadPoolExecutor(count - 1, "http-spare") if count > 1 else None
        self._busy_since: float | None = None

    async def run(self, job: Callable[[], Result]) -> Result:
        queued = self._first.submit(self._timed, job)
        result = asyncio.wrap_future(queued)
        while self._others and not (queued.running() or queued.done()):
            if self._is_held_up() and queued.cancel():
                return await asyncio.wrap_future(self._others.submit(job))
            await asyncio.wait([result], timeout=SLOW_SECONDS)
        return await result

    def _timed(self, job: Callable[[], Result]) -> Result:
        self._busy_since = time.monotonic()
        try:
            return job()
        finally:
            self._busy_since = None

    def _is_held_up(self) -> bool:
        since = self._busy_since
        return since is not None and time.monotonic() - since > SLOW_SECONDS


def stay_on_one_core() -> None:
    """Threads hand over the GIL at every query, which costs far more from one core to another."""
    if sys.platform == "linux":
        with suppress(OSError):  # A sandbox may forbid it.
            os.sched_setaffinity(0, [random.choice(list(os.sched_getaffinity(0)))])
