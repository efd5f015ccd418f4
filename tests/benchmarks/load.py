"""Tapping at every table on a schedule that doesn't wait for replies."""

import asyncio
import gc
import math
import random
import time
from contextlib import suppress
from dataclasses import dataclass, field

from .party import PATIENCE_SECONDS

GAP_SECONDS = 5
# A few tables tap more often than that, or a run would have too few taps for a median.
FEWEST_TAPS_A_SECOND = 5


@dataclass
class Taps:
    """A tap is lost unless all six sockets had its result within PATIENCE_SECONDS."""

    seconds: list[float | None] = field(default_factory=list)

    @property
    def lost(self):
        return self.seconds.count(None)

    def ms(self, share):
        """The time within which this share of taps arrived. A lost one counts as the limit."""
        ordered = sorted(each or PATIENCE_SECONDS for each in self.seconds)
        return round(ordered[math.ceil(share * len(ordered)) - 1] * 1000, 2)


async def tap_for(parties, seconds, gap=None):
    gap = gap or min(GAP_SECONDS, len(parties) / FEWEST_TAPS_A_SECOND)
    taps, pick, start = Taps(), random.Random(seconds), time.perf_counter()
    gc.disable()  # A pause in this process would pass for the server's.
    try:
        async with asyncio.TaskGroup() as tasks:
            for party in parties:
                times = [start + offset for offset in schedule(pick, gap, seconds)]
                tasks.create_task(keep_tapping(party, times, taps))
    finally:
        gc.enable()
    return taps


def schedule(pick, gap, seconds):
    """Gaps of half to one and a half times `gap`, begun early so that tables are out of step."""
    at = -pick.uniform(5, 10) * gap
    while (at := at + pick.uniform(0.5, 1.5) * gap) < seconds:
        if at >= 0:
            yield at


async def keep_tapping(party, times, taps):
    for due in times:
        # A tap names its round, so it can't overtake the one before. Its wait counts as delay.
        wait = due - time.perf_counter()
        await asyncio.sleep(wait)
        took = None
        with suppress(OSError):
            if wait > -PATIENCE_SECONDS:
                await party.get_ready()
                took = await party.tap(since=due if wait < 0 else None)
                await party.get_ready()
        taps.seconds.append(took)
