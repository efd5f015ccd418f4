import socket
import sqlite3
import ssl
from contextlib import closing

import httpx
from websockets.sync.client import connect

PROBE = "tests.site.probe.settings"
# httpx would otherwise load every root certificate for each request.
NO_ROOTS = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)


def get(server, path, **options):
    return request("GET", server, path, **options)


def post(server, path, **options):
    return request("POST", server, path, **options)


def request(method, server, path, **options):
    options = {"verify": NO_ROOTS, "trust_env": False, "timeout": 30, **options}
    return httpx.request(method, server.url + path, **options)


def write_note(server, word, **options):
    return post(server, "/probe/notes/", data={"word": word}, **options)


def notes(server):
    return get(server, "/probe/notes/").json()


def raw_connection(server, data=b""):
    connection = socket.create_connection(("127.0.0.1", server.port), timeout=20)
    connection.sendall(data)
    return connection


def open_socket(server, path="/probe/socket/", **options):
    options.setdefault("origin", server.url)
    return connect(server.url.replace("http", "ws", 1) + path, proxy=None, **options)


def sql(path, statement):
    with closing(sqlite3.connect(path, isolation_level=None)) as database:
        return database.execute(statement).fetchall()


def refusal(result):
    """The one line with which a command refused."""
    assert result.returncode != 0, result.stdout
    (line,) = result.stderr.splitlines()
    return line
