import asyncio
import threading

import pytest

from tabletop.server import threads
from tabletop.server.threads import Threads


def test_quick_jobs_share_one_thread(monkeypatch):
    monkeypatch.setattr(threads, "SLOW_SECONDS", 60)

    async def crowd():
        pool = Threads(4)
        return await asyncio.gather(*(pool.run(threading.get_ident) for _ in range(20)))

    used = asyncio.run(crowd())
    assert len(used) == 20
    assert len(set(used)) == 1


def test_jobs_pass_a_slow_one_and_each_runs_once():
    released, ran = threading.Event(), []

    async def crowd():
        pool = Threads(2)
        slow = asyncio.create_task(pool.run(lambda: released.wait(30)))
        await asyncio.gather(*(pool.run(lambda n=n: ran.append(n)) for n in range(5)))
        released.set()
        return await slow, await pool.run(lambda: sorted(ran))

    assert asyncio.run(crowd()) == (True, [0, 1, 2, 3, 4])


@pytest.mark.parametrize("count", [1, 4])
def test_an_error_reaches_the_caller(count):
    with pytest.raises(ZeroDivisionError):
        asyncio.run(Threads(count).run(lambda: 1 / 0))
