"""The table's socket, on a real server."""

import contextlib
import re
import socket as tcp
import time

import psutil
import pytest
from websockets.exceptions import ConnectionClosedError, InvalidStatus

from contests import limits
from tests.processes import wait_until
from tests.remote import Game, Gm, Person, hear, version_of
from tests.servers import Server
from tests.site.support import PROBE, get


def online(seat):
    return rf'id="dot-seat-{seat}" class="dot on"'


def away(seat):
    return rf'id="dot-seat-{seat}" class="dot"'


def until_closed(socket):
    """The frames that it still gets, and its close code."""
    frames, deadline = [], time.monotonic() + 30
    try:
        while True:
            frames.append(socket.recv(deadline - time.monotonic()))
    except ConnectionClosedError as closed:
        return "".join(frames), closed.rcvd.code


def never_reading(person):
    """An open socket with a tiny buffer, that reads nothing after the handshake."""
    connection = tcp.socket()
    connection.setsockopt(tcp.SOL_SOCKET, tcp.SO_RCVBUF, 1024)
    connection.setsockopt(tcp.IPPROTO_TCP, tcp.TCP_MAXSEG, 256)  # Linux sizes its buffers by this.
    connection.settimeout(30)
    connection.connect(("127.0.0.1", person.site.port))
    connection.sendall(
        f"GET {person.table}socket/ HTTP/1.1\r\nHost: 127.0.0.1:{person.site.port}\r\n"
        f"Origin: {person.origin}\r\nCookie: {person.cookies}\r\n"
        "Connection: Upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Version: 13\r\n"
        f"Sec-WebSocket-Key: {'A' * 22}==\r\n\r\n".encode()
    )
    assert connection.recv(12) == b"HTTP/1.1 101"
    return connection


def is_held(server, connection):
    links = psutil.Process(server.process.pid).net_connections()
    return any(link.raddr and link.raddr.port == connection.getsockname()[1] for link in links)


def test_every_socket_hears_every_version_but_only_its_own_part(server, game):
    screen = Person(server, game.gm.link("screen"))
    with contextlib.ExitStack() as stack:
        people = (game.gm, game.ana, game.ben, screen)
        sockets = [stack.enter_context(person.socket()) for person in people]
        (first,) = {version_of(socket.recv(30)) for socket in sockets}
        game.ana.say("a secret", to="gm")
        game.play_round()
        heard = [[hear(socket, "^delta") for _ in range(3)] for socket in sockets]

    for frames in heard:
        assert [version_of(frame) - first for frame in frames] == [1, 2, 3]
        assert "round 2" in frames[-1]
    assert ["a secret" in frames[0] for frames in heard] == [True, True, False, False]


def test_the_heartbeat_carries_a_change_that_was_never_pushed(server, game):
    with game.ana.socket() as socket:
        version = version_of(socket.recv(30))
        (server.folder / "party.csv").write_text("Name,Strength\nKay,8\n")
        server.command("import_characters", "party.csv", "--table", game.gm.table.split("/")[2])

        assert version_of(hear(socket, rf"^\w+ (?!{version}\n)")) == version + 1


def test_someone_is_online_until_their_last_tab_closes(game):
    with game.gm.socket() as watcher:
        with game.ana.socket():
            with game.ana.socket():
                hear(watcher, online(game.ana.seat))
            with game.ben.socket():
                assert re.search(online(game.ana.seat), hear(watcher, online(game.ben.seat)))
        hear(watcher, away(game.ana.seat))


def test_a_page_that_polls_is_online_too(game):
    with game.gm.socket() as watcher:
        hear(watcher, away(game.ben.seat))
        game.ben.get("state/", polling="")

        hear(watcher, online(game.ben.seat))


def test_removal_cuts_a_seats_sockets_before_they_hear_more(game):
    with game.ana.socket() as one, game.ana.socket() as other:
        game.gm.post(f"seats/{game.ana.seat}/remove/")
        game.gm.say("now that she has gone")

        for frames, code in map(until_closed, (one, other)):
            assert (code, "delta" in frames) == (4403, False)
    with pytest.raises(InvalidStatus, match="403"):
        game.ana.socket().recv(30)


def test_logging_out_cuts_that_sessions_sockets_and_no_others(server, game):
    phone = Gm(server, game.gm.table).enter(server)
    with phone.socket() as cut, game.gm.socket() as kept:
        phone.post("/logout/", htmx=False)

        assert until_closed(cut)[1] == 4403
        game.ana.say("still there?")
        hear(kept, "still there")


@pytest.mark.parametrize("origin", [None, "null", "http://127.0.0.1:1", "https://example.org"])
def test_a_socket_from_another_origin_is_refused(game, origin):
    with pytest.raises(InvalidStatus, match="403"):
        game.ana.socket(origin=origin).recv(30)


def test_one_tab_too_many_is_closed(game):
    with contextlib.ExitStack() as stack:
        for _ in range(limits.SOCKETS_PER_PERSON):
            stack.enter_context(game.ana.socket()).recv(30)

        assert until_closed(stack.enter_context(game.ana.socket())) == ("", 4429)


def test_a_large_message_closes_the_socket(game):
    with game.ana.socket() as socket:
        assert socket.protocol.extensions == []
        socket.send("x" * 5000)

        assert until_closed(socket)[1] == 1009


def test_a_client_that_never_reads_holds_up_nobody_and_is_dropped(server, game):
    with never_reading(game.ana) as deaf, game.ben.socket() as socket:
        assert is_held(server, deaf)
        for _ in range(45):
            hear(socket, f"^delta {game.play_round()}\n")

        wait_until(lambda: not is_held(server, deaf))
        wait_until(lambda: re.search(away(game.ana.seat), game.ben.state()))


def test_pings_from_a_client_that_never_reads_do_not_pile_up(game):
    ping = b"\x89\xfd" + bytes(4 + 125)
    with never_reading(game.ana) as deaf, pytest.raises(ConnectionError):
        deaf.sendall(ping * 200_000)


@pytest.mark.slow
def test_a_socket_left_idle_for_days_still_gets_pushes(tmp_path):
    with Server(tmp_path, settings=PROBE) as server:
        game = Game(server)
        with game.ana.socket() as socket:
            hear(socket, online(game.ana.seat))
            get(server, "/probe/skip-days/5/").raise_for_status()

            assert "round 2" in hear(socket, f"^delta {game.play_round()}\n")
            wait_until(lambda: re.search(online(game.ana.seat), game.ben.state()))
