"""A server for many groups: PostgreSQL, Redis, several workers and nginx."""

import contextlib
import json

import pytest

from tests.processes import accepts, wait_until
from tests.servers import Server
from tests.services import Nginx, Postgres, Redis
from tests.site.support import PROBE, get, notes, open_socket, refusal, sql, write_note

pytestmark = pytest.mark.services


def everything(server):
    return json.loads(server.command("dumpdata", "--all").stdout)


def worker_of(server, socket):
    port = socket.socket.getsockname()[1]
    for worker in server.workers():
        if any(link.raddr and link.raddr.port == port for link in worker.net_connections()):
            return worker
    raise LookupError(port)


def test_postgresql_going_away_gets_a_clear_message_and_then_recovers(tmp_path):
    with (
        Postgres() as postgres,
        Server(tmp_path, env={"DATABASE_URL": postgres.new_database()}, settings=PROBE) as server,
    ):
        write_note(server, "before")
        postgres.stop()

        tap = write_note(server, "during", headers={"HX-Request": "true"})
        assert (tap.status_code, get(server, "/healthz").status_code) == (503, 503)
        assert "database isn't answering" in tap.text

        postgres.start()
        assert write_note(server, "after").json() == ["after", "before"]

        # Unnoticed, a restart leaves every thread with a dead connection.
        postgres.restart()
        assert {get(server, "/healthz").status_code for _ in range(10)} == {200}
        assert "Traceback" not in server.log


def test_workers_share_pushes_and_outlive_each_other_but_not_their_parent(tmp_path, postgres):
    with Redis(tmp_path / "redis") as redis, contextlib.ExitStack() as stack:
        env = {"DATABASE_URL": postgres.new_database(), "REDIS_URL": redis.url}
        server = stack.enter_context(Server(tmp_path, "--workers", 2, env=env, settings=PROBE))
        speaker = stack.enter_context(open_socket(server))
        busy = worker_of(server, speaker)
        busy.suspend()
        listener = stack.enter_context(open_socket(server, open_timeout=25))
        busy.resume()

        speaker.send("across workers")
        assert listener.recv(10) == "across workers"

        busy.kill()
        wait_until(lambda: len(server.workers()) == 2 and busy not in server.workers())
        assert get(server, "/healthz").status_code == 200

        server.process.kill()
        wait_until(lambda: not accepts(server.port))


def test_redis_going_away_is_one_line_in_the_log(tmp_path):
    with (
        Redis(tmp_path / "redis") as redis,
        Server(tmp_path, env={"REDIS_URL": redis.url}, settings=PROBE) as server,
        open_socket(server) as socket,
    ):
        redis.stop()
        wait_until(lambda: "Redis isn't answering" in server.log)
        assert write_note(server, "without Redis").status_code == 200
        redis.start()

        def heard():
            socket.send("back")
            with contextlib.suppress(TimeoutError):
                return socket.recv(0.5)

        assert wait_until(heard) == "back"
        assert server.log.count("Redis isn't answering") == 1


@pytest.mark.parametrize("prefix", ["", "/friday"])
def test_nginx_carries_pages_and_sockets_over_tls(tmp_path, prefix):
    nginx = Nginx(tmp_path / "nginx", prefix)
    origin = nginx.url.removesuffix(prefix)
    with (
        Server(tmp_path, "--public-url", nginx.url, settings=PROBE) as server,
        nginx.in_front_of(server),
    ):
        forged = {"X-Forwarded-For": "203.0.113.9", "X-Forwarded-Host": "example.org"}
        seen = get(nginx, "/probe/echo/", headers=forged, verify=nginx.trust()).json()
        assert (seen["client"], seen["url"]) == ("127.0.0.1", f"{nginx.url}/probe/echo/")

        with open_socket(nginx, origin=origin, ssl=nginx.trust()) as socket:
            socket.send("hello")
            assert socket.recv(10) == "hello"

        server.stop()
        assert get(nginx, "/join/hunter2/", verify=nginx.trust()).status_code == 502

    logs = "".join(path.read_text() for path in nginx.folder.glob("*.log"))
    assert f'"GET {prefix}/join/[secret]" 502' in logs
    assert "hunter2" not in logs


def test_an_install_moves_to_postgresql_and_back_with_nothing_lost(tmp_path, postgres):
    laptop = Server(tmp_path / "laptop", settings=PROBE)
    laptop.shell("from tests.site.campaign import play; play()")
    with laptop:
        write_note(laptop, "kept")
        write_note(laptop, "deleted")
    file = laptop.data / "tabletop.sqlite3"
    ((deleted_id,),) = sql(file, "DELETE FROM auth_group WHERE name = 'note deleted' RETURNING id")
    original = everything(laptop)

    env = {"DATABASE_URL": postgres.new_database()}
    hosted = Server(tmp_path / "laptop", env=env, settings=PROBE)
    assert hosted.command("move_to_postgres").returncode == 0
    assert everything(hosted) == original
    assert "already has GMs" in refusal(hosted.command("move_to_postgres"))

    with hosted:
        assert hosted.command("backup", tmp_path / "backup").returncode == 0
        assert write_note(hosted, "new").json() == ["kept", "new"]
    newest = "from django.contrib.auth.models import Group; print(Group.objects.latest('id').id)"
    assert int(hosted.shell(newest)) > deleted_id

    assert "is kept as" in hosted.command("restore", tmp_path / "backup").stdout
    assert everything(hosted) == original

    home = Server(tmp_path / "home", settings=PROBE)
    assert home.command("restore", tmp_path / "backup").returncode == 0
    assert everything(home) == original
    with home:
        assert notes(home) == ["kept"]
