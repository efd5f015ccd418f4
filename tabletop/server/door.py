"""Waiting in line on the event loop, so that a crowd can't starve those who are still there."""

import asyncio
from contextlib import suppress

from tabletop.server.types import Application, Message, Receive, Scope, Send

OPENING_AT_ONCE = 32
POLLS_WAIT_SECONDS = 6  # A page gives up on a fetch after 8.


class SocketDoor:
    """Opens a few sockets at a time, and spends nothing on one whose page has given up waiting."""

    def __init__(self, application: Application) -> None:
        self.application = application
        self.places = asyncio.Semaphore(OPENING_AT_ONCE)
        self.no_line = asyncio.Event()
        self.no_line.set()

    def ahead_of(self, pages: Application) -> Application:
        """Hold back polls while sockets are in line, since each ends a page's polling."""

        async def application(scope: Scope, receive: Receive, send: Send) -> None:
            if b"polling" in scope["query_string"]:
                with suppress(TimeoutError):
                    async with asyncio.timeout(POLLS_WAIT_SECONDS):
                        await self.no_line.wait()
            await pages(scope, receive, send)

        return application

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        unread, had_to_wait, is_opening = [await receive()], self.places.locked(), True

        def make_room() -> None:
            nonlocal is_opening
            if is_opening:
                is_opening = False
                self.places.release()
                if not self.places.locked():
                    self.no_line.set()

        async def receive_from_the_start() -> Message:
            return unread.pop() if unread else await receive()

        async def answer(message: Message) -> None:
            make_room()
            await send(message)

        if had_to_wait:
            self.no_line.clear()
        await self.places.acquire()
        try:
            if had_to_wait and await has_left(receive):
                with suppress(OSError):  # uvicorn logs an error for a socket with no answer.
                    await send({"type": "websocket.close"})
                return
            await self.application(scope, receive_from_the_start, answer)
        finally:
            make_room()


async def has_left(receive: Receive) -> bool:
    """For a client that has sent all it will before our answer: any more is its disconnection."""
    try:
        async with asyncio.timeout(0):
            await receive()
    except TimeoutError:
        return False
    return True
