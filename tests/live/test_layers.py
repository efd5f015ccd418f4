"""The channel layers keep nothing for a socket that is slow or gone."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

import pytest
from redis.exceptions import ConnectionError as RedisAway

from contests.live.layer import LocalLayer
from contests.live.redis_layer import RedisLayer
from tests.services import Redis


def run(coroutine):
    # Playwright's event loop may be running in this thread.
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(asyncio.run, asyncio.wait_for(coroutine, 30)).result()


def test_a_slow_channel_keeps_the_newest_messages_and_one_that_left_keeps_none():
    async def overflow():
        channel = await layer.new_channel()
        await layer.group_add("table", channel)
        for number in range(100):
            await layer.group_send("table", {"number": number})
        kept = [(await layer.receive(channel))["number"] for _ in range(2)]
        await layer.group_discard("table", channel)
        return kept

    layer = LocalLayer(capacity=3)

    assert run(overflow()) == [97, 98]
    assert (dict(layer._queues), layer._groups) == ({}, {})


@pytest.mark.services
def test_redis_keeps_no_queue_for_a_socket_that_left_or_could_not_join(tmp_path):
    async def come_and_go():
        layer = RedisLayer(hosts=[redis.url])
        channel = await layer.new_channel()
        await layer.group_add("table", channel)
        await layer.group_send("table", {"number": 1})
        assert await layer.receive(channel) == {"number": 1}
        await layer.group_send("table", {"number": 2})
        await layer.group_discard("table", channel)

        assert (layer.channels, layer.groups) == ({}, {})
        await layer.flush()

        await asyncio.to_thread(redis.stop)
        channel = await layer.new_channel()
        with pytest.raises(RedisAway):
            await layer.group_add("table", channel)
        await layer.group_discard("table", channel)
        return layer.channels, layer.groups

    with Redis(tmp_path) as redis:
        assert run(come_and_go()) == ({}, {})
