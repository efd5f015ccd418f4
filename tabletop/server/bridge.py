"""Serving HTTP through Django's WSGI handler, on a few threads that keep their connections.

Django's ASGI handler starts a thread and opens a database connection for every request, and
changes thread for each middleware. That costs more than a tap's own work.
"""

import asyncio
import contextlib
import logging
import re
import sys
import time
from tempfile import SpooledTemporaryFile
from typing import Any
from urllib.parse import quote

from tabletop.server.body import REFUSAL, SMALL_BODY, BodyReader, CutShort, Refused
from tabletop.server.door import has_left
from tabletop.server.threads import Threads
from tabletop.server.types import Receive, Scope, Send

logger = logging.getLogger("tabletop.access")

Response = tuple[int, list[tuple[bytes, bytes]], bytes]

SLOW_SECONDS = 5
QUEUE_SECONDS = 10.0
# Django decodes forms and queries by any charset named here, before a middleware could object.
# Some crash it, and others give text that no database can hold.
READABLE_TYPE = re.compile(r'[^;]*(;\s*(charset="?utf-?8"?|boundary=[^;]*)?)*', re.IGNORECASE)


class WsgiBridge:
    def __init__(self, handler: Any, threads: int) -> None:
        self.handler = handler
        self.threads = Threads(threads)
        # The rest wait on the loop. Were they all handed over, replies would come back in heaps,
        # and each turn of the loop would take so long that no socket could open.
        self.places = asyncio.Semaphore(2 * threads)
        self.bodies = BodyReader()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        environ = environ_for(scope)
        body = environ["wsgi.input"] = SpooledTemporaryFile(SMALL_BODY)  # noqa: SIM115
        try:
            try:
                environ["CONTENT_LENGTH"] = str(await self.bodies.read(scope, receive, body))
            except CutShort:
                return
            except Refused as refusal:
                environ.update({REFUSAL: refusal, "CONTENT_LENGTH": "0"})
            started, had_to_wait = time.monotonic(), self.places.locked()
            async with self.places:
                if had_to_wait and scope["method"] == "GET" and await has_left(receive):
                    return
                status, headers, content = await self.threads.run(
                    lambda: self.respond(environ, started)
                )
        finally:
            # Closing flushes, which fails again if a full disk is why the body was refused.
            with contextlib.suppress(OSError):
                body.close()
        await send({"type": "http.response.start", "status": status, "headers": headers})
        await send({"type": "http.response.body", "body": content})
        log(scope, status, time.monotonic() - started)

    def respond(self, environ: dict[str, Any], queued_at: float) -> Response:
        """The whole response, so that a slow reader never holds the thread."""
        if time.monotonic() - queued_at > QUEUE_SECONDS:
            # Its sender has given up by now, and would not expect it to happen after all.
            environ[REFUSAL] = Refused(
                503, "The server is busy", "The server is busy, so nothing was changed. Try again."
            )
        head: list[Any] = []
        response = self.handler(
            environ, lambda *status_and_headers: head.extend(status_and_headers)
        )
        try:
            content = b"".join(response)
        finally:
            response.close()
        status, headers = head
        encoded = [(name.encode(), value.strip().encode("latin-1")) for name, value in headers]
        return int(status[:3]), encoded, content


def environ_for(scope: Scope) -> dict[str, Any]:
    server_name, server_port = scope.get("server") or ("localhost", 80)
    environ = {
        "REQUEST_METHOD": scope["method"],
        "SCRIPT_NAME": "",
        "PATH_INFO": scope["path"].encode().decode("latin-1"),
        "QUERY_STRING": scope["query_string"].decode("latin-1"),
        "REMOTE_ADDR": scope["client"][0] if scope.get("client") else "",
        "SERVER_NAME": server_name,
        "SERVER_PORT": str(server_port),
        "SERVER_PROTOCOL": f"HTTP/{scope['http_version']}",
        "wsgi.url_scheme": scope["scheme"],
        "wsgi.errors": sys.stderr,
    }
    for name, raw in scope["headers"]:
        # With an underscore, a header could pass for one that a proxy is trusted to set.
        if b"_" in name or name == b"content-length":
            continue
        key = name.decode("latin-1").upper().replace("-", "_")
        if key != "CONTENT_TYPE":
            key = f"HTTP_{key}"
        value = raw.decode("latin-1")
        if key in environ:
            value = environ[key] + ("; " if key == "HTTP_COOKIE" else ",") + value
        environ[key] = value
    if not READABLE_TYPE.fullmatch(environ.get("CONTENT_TYPE", "")):
        del environ["CONTENT_TYPE"]
        environ[REFUSAL] = Refused(415, "That didn’t make sense", "Send text as UTF-8.")
    return environ


def log(scope: Scope, status: int, seconds: float) -> None:
    level = logging.WARNING if seconds > SLOW_SECONDS else logging.INFO
    if logger.isEnabledFor(level):
        client = scope["client"][0] if scope.get("client") else "-"
        request = f"{scope['method']} {quote(scope['path'])}"
        logger.log(level, "%s %s %d %.0f ms", client, request, status, seconds * 1000)
