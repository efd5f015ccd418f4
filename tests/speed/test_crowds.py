"""In a crowd, work waits on the loop, and none is done for a client that has gone."""

import asyncio
import threading

from django.http import HttpResponse

from tabletop.server import door
from tabletop.server.bridge import WsgiBridge


class Caller:
    def __init__(self, application, scope, first_message, *, leaves=False):
        self.messages, self.got = asyncio.Queue(), []
        self.messages.put_nowait(first_message)
        if leaves:
            self.messages.put_nowait({"type": f"{scope['type']}.disconnect"})
        self.task = asyncio.create_task(application(scope, self.messages.get, self.hear))

    async def hear(self, message):
        self.got.append(message["type"])


def test_a_queued_get_whose_client_has_left_is_skipped_but_a_post_is_not():
    served, may_answer = [], threading.Event()

    def handler(environ, start_response):
        may_answer.wait(10)
        served.append(environ["PATH_INFO"])
        start_response("200 OK", [])
        return HttpResponse()

    async def crowd():
        bridge = WsgiBridge(handler, threads=1)

        def call(method, path, **options):
            scope = {"type": "http", "method": method, "path": path, "query_string": b""}
            scope |= {"http_version": "1.1", "scheme": "http", "headers": []}
            return Caller(bridge, scope, {"type": "http.request"}, **options).task

        calls = [call("GET", "/1"), call("GET", "/2"), call("GET", "/left", leaves=True)]
        calls += [call("POST", "/tap", leaves=True), call("GET", "/waits")]
        await asyncio.sleep(0)
        may_answer.set()
        await asyncio.gather(*calls)

    asyncio.run(crowd())
    assert served == ["/1", "/2", "/tap", "/waits"]


def test_a_socket_holds_its_place_only_until_it_opens(monkeypatch):
    monkeypatch.setattr(door, "OPENING_AT_ONCE", 1)
    admitted = []

    async def application(scope, receive, send):
        admitted.append((scope["path"], (await receive())["type"]))
        await asyncio.sleep(0)
        if scope["path"] != "fails":
            await send({"type": "websocket.accept"})
            await receive()

    async def crowd():
        entrance, hello = door.SocketDoor(application), {"type": "websocket.connect"}
        callers = [
            Caller(entrance, {"type": "websocket", "path": path}, hello, leaves=path == "left")
            for path in ("stays", "left", "fails", "last")
        ]
        async with asyncio.timeout(10):
            while not callers[-1].got:  # noqa: ASYNC110
                await asyncio.sleep(0)

    asyncio.run(crowd())
    assert admitted == [(path, "websocket.connect") for path in ("stays", "fails", "last")]


def test_polls_wait_for_the_sockets_in_line_but_taps_do_not(monkeypatch):
    monkeypatch.setattr(door, "OPENING_AT_ONCE", 1)
    served = []

    async def application(scope, receive, send):
        served.append(scope["path"])
        await asyncio.sleep(0)

    async def crowd():
        entrance = door.SocketDoor(application)
        pages = entrance.ahead_of(application)
        callers = [Caller(entrance, {"path": path}, {}) for path in ("first", "second")]
        for path, query in (("poll", b"have=1&polling="), ("tap", b"")):
            callers.append(Caller(pages, {"path": path, "query_string": query}, {}))
        await asyncio.gather(*(caller.task for caller in callers))

    asyncio.run(crowd())
    assert served == ["first", "tap", "second", "poll"]
