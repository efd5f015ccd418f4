"""HTTP and WebSocket clients with little in them.

The load shares the machine with the server, and a heavy client would flatter every ratio.
"""

import asyncio
import gzip
from contextlib import suppress
from dataclasses import dataclass, field

import httptools
from websockets.client import ClientProtocol
from websockets.frames import Frame, Opcode
from websockets.uri import parse_uri

HOST = "127.0.0.1"


@dataclass
class Reply:
    status: int = 0
    headers: list[tuple[str, str]] = field(default_factory=list)
    body: bytes = b""

    @property
    def text(self):
        is_packed = ("content-encoding", "gzip") in self.headers
        return (gzip.decompress(self.body) if is_packed else self.body).decode()

    @property
    def cookies(self):
        given = (value for name, value in self.headers if name == "set-cookie")
        return dict(cookie.partition(";")[0].split("=", 1) for cookie in given)


class Http(asyncio.Protocol):
    """One connection that is kept alive, for one request at a time."""

    answered = None

    def connection_made(self, transport):
        self.transport = transport
        self.parser = httptools.HttpResponseParser(self)

    async def ask(self, method, path, headers, body=""):
        self.reply, self.answered = Reply(), asyncio.get_running_loop().create_future()
        lines = [f"{method} {path} HTTP/1.1", f"Content-Length: {len(body)}"]
        lines += [f"{name}: {value}" for name, value in headers.items()]
        self.transport.write("\r\n".join([*lines, "", body]).encode())
        try:
            return await self.answered
        except asyncio.CancelledError:
            self.transport.abort()
            raise

    def data_received(self, data):
        self.parser.feed_data(data)

    def on_header(self, name, value):
        self.reply.headers.append((name.decode().lower(), value.decode()))

    def on_body(self, body):
        self.reply.body += body

    def on_message_complete(self):
        self.reply.status = self.parser.get_status_code()
        with suppress(asyncio.InvalidStateError):
            self.answered.set_result(self.reply)

    def connection_lost(self, error):
        if self.answered and not self.answered.done():
            self.answered.set_exception(ConnectionResetError())


class Socket(asyncio.Protocol):
    """Hands each message to `hear`, and answers pings."""

    def __init__(self, address, headers, hear):
        self.protocol = ClientProtocol(parse_uri(address))
        self.headers, self.hear = headers, hear
        self.closed = asyncio.Event()

    def connection_made(self, transport):
        self.transport = transport
        request = self.protocol.connect()
        request.headers.update(self.headers)
        self.protocol.send_request(request)
        self.flush()

    def data_received(self, data):
        self.protocol.receive_data(data)
        for event in self.protocol.events_received():
            if isinstance(event, Frame) and event.opcode is Opcode.TEXT:
                self.hear(event.data.decode())
        self.flush()

    def flush(self):
        for data in self.protocol.data_to_send():
            self.transport.write(data)

    def connection_lost(self, error):
        self.closed.set()


async def connect(port, protocol):
    await asyncio.get_running_loop().create_connection(lambda: protocol, HOST, port)
    return protocol
