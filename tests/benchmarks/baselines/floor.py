"""The least that a tap can cost: bare ASGI, one durable SQLite insert, and a 4 KB push."""

import itertools
import sqlite3
from collections import defaultdict

from . import PUSH_BYTES

database = sqlite3.connect("floor.sqlite3", isolation_level=None)
database.executescript(
    "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL;"
    "CREATE TABLE tap (id INTEGER PRIMARY KEY, place TEXT, form BLOB)"
)
listeners = defaultdict(set)
versions = defaultdict(lambda: itertools.count(1))


async def application(scope, receive, send):
    table = scope["path"].split("/")[2]
    await (tap if scope["type"] == "http" else listen)(table, receive, send)


async def tap(table, receive, send):
    form = (await receive())["body"]
    database.execute("INSERT INTO tap (place, form) VALUES (?, ?)", (table, form))
    version = next(versions[table])
    frame = f'delta {version}\n<p class="verdict">Round {version}.</p>'.ljust(PUSH_BYTES)
    for tell in list(listeners[table]):
        await tell({"type": "websocket.send", "text": frame})
    await send({"type": "http.response.start", "status": 200})
    await send({"type": "http.response.body", "body": frame.encode()})


async def listen(table, receive, send):
    await receive()
    await send({"type": "websocket.accept"})
    await send({"type": "websocket.send", "text": "beat 0\n"})
    listeners[table].add(send)
    await receive()
    listeners[table].discard(send)
