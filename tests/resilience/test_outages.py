"""The disk, the database and Redis fail in the midst of a round, and come back."""

import contextlib
import itertools

import psutil
import psycopg
import pytest
from websockets.exceptions import InvalidStatus

from tests.browser.onlookers import catches_up, open_table
from tests.processes import wait_until
from tests.remote import Game, hear, version_of
from tests.resilience.audit import audit
from tests.servers import Server
from tests.services import Postgres


@pytest.mark.skipif(not psutil.LINUX, reason="only Linux can limit a running process")
def test_a_disk_that_takes_no_more_gets_a_clear_message_and_the_tap_works_again(tmp_path):
    with Server(tmp_path) as server:
        game = Game(server)
        turn = game.turn()
        before = version_of(game.commit(game.ana, turn).text)
        process = psutil.Process(server.process.pid)
        usual = process.rlimit(psutil.RLIMIT_FSIZE)

        process.rlimit(psutil.RLIMIT_FSIZE, (1, usual[1]))
        page = game.gm.post("/tables/demo/", htmx=False)
        taps = [game.commit(game.ben, turn) for _ in range(8)]
        assert game.ben.version() == before
        process.rlimit(psutil.RLIMIT_FSIZE, usual)

        assert {response.status_code for response in [page, *taps]} == {503}
        assert page.headers["Content-Type"].startswith("text/html")
        assert taps[0].headers["Content-Type"].startswith("text/plain")
        assert "may be full" in page.text
        assert "may be full" in taps[0].text
        assert version_of(game.commit(game.ben, turn).text) == before + 1
        assert len(game.rounds()) == 1


@pytest.mark.services
@pytest.mark.browser
def test_postgresql_going_away_gets_a_clear_message_and_the_tap_works_again(tmp_path, browsers):
    with (
        Postgres() as postgres,
        Server(tmp_path, env={"DATABASE_URL": postgres.new_database()}) as server,
    ):
        game = Game(server)
        game.commit(game.ben, game.turn())
        ana = open_table(browsers, game.ana)
        ana.is_live()
        postgres.stop()

        ana.roll()
        ana.sees("database isn't answering", within="#notices")
        assert game.gm.get("/healthz").status_code == 503
        with pytest.raises(InvalidStatus, match="403"):
            game.ben.socket().recv(30)
        wait_until(lambda: "No heartbeat" in server.log)

        postgres.start()
        ana.roll()
        ana.sees("round 2")

        # Unnoticed, a restart leaves every thread with a dead connection.
        postgres.restart()
        assert {game.gm.get("/healthz").status_code for _ in range(10)} == {200}
        game.play_round()
        catches_up(ana, game)
        audit(server)
    assert "Traceback" not in server.log


@pytest.mark.services
def test_a_table_that_stays_locked_on_postgresql_gives_up_with_a_message(tmp_path, hosted):
    with Server(tmp_path, env=hosted) as server:
        game = Game(server)
        with psycopg.connect(hosted["DATABASE_URL"]) as stuck:
            stuck.execute("SELECT 1 FROM contests_table FOR UPDATE")
            tap = game.commit(game.ana, game.turn())

        assert (tap.status_code, "Try again" in tap.text) == (503, True)
        assert game.commit(game.ana, game.turn()).text.startswith("delta")


@contextlib.contextmanager
def stopped(redis):
    redis.kill()
    yield
    redis.start()


@contextlib.contextmanager
def frozen(redis):
    process = psutil.Process(redis.process.pid)
    process.suspend()
    try:
        yield
    finally:
        process.resume()


@pytest.mark.services
@pytest.mark.browser
@pytest.mark.parametrize("away", [stopped, frozen])
def test_without_redis_rolls_succeed_and_screens_converge(tmp_path, hosted, redis, browsers, away):
    with Server(tmp_path, env=hosted) as one, Server(tmp_path / "2", env=hosted) as other:
        game = Game(one)
        near, far = open_table(browsers, game.ana), open_table(browsers, game.ben.through(other))
        far.is_live()
        with game.gm.through(other).socket() as socket:
            with away(redis):
                late = open_table(browsers, game.gm)
                game.play_round()
                game.play_round()
                for viewer in (near, far, late):
                    catches_up(viewer, game)

            def is_pushed(text):
                game.gm.say(text)
                with contextlib.suppress(TimeoutError):
                    return hear(socket, text, seconds=2)

            texts = map("back, try {}".format, itertools.count())
            wait_until(lambda: is_pushed(next(texts)))
        game.play_round()
        for viewer in (near, far, late):
            catches_up(viewer, game)
    assert "Traceback" not in one.log
    assert other.log.count("Redis isn't answering") == (away is stopped)
