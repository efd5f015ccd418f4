"""kill -9. With -s, the long test prints what it measured."""

import random
import statistics
import time

import pytest

from tests.browser.onlookers import catches_up, open_table
from tests.remote import Game, Person, hear
from tests.resilience.audit import audit
from tests.resilience.players import Tapping
from tests.servers import Server


@pytest.mark.slow
@pytest.mark.browser
def test_fifty_kills_in_the_midst_of_play_lose_nothing(tmp_path, either_database, browsers):
    chance, delays = random.Random(6), []
    with Server(tmp_path, env=either_database) as server:
        game = Game(server)
        screen = Person(server, game.gm.link("screen"))
        viewers = [open_table(browsers, person) for person in (game.gm, game.ana, screen)]
        tapping = Tapping(game)
        for _ in range(50):
            with tapping:
                tapping.wait_for(chance.randint(1, 5))
                time.sleep(chance.uniform(0, 0.03))  # To land anywhere in a request.
                server.kill()
            server.start()
            back = time.monotonic()
            assert game.gm.version() >= max(tapping.versions)
            for viewer in viewers:
                viewer.page.wait_for_selector("[data-connection=live]", timeout=45_000)
                catches_up(viewer, game)
            delays.append(time.monotonic() - back)

    log = audit(server)
    # A tap that was lost would have left its version to a later one.
    assert len(set(tapping.versions)) == len(tapping.versions)
    assert len(tapping.verdicts) >= 25
    assert {line: log[line].partition("\n")[0] for line in tapping.verdicts} == tapping.verdicts
    assert "Traceback" not in server.log
    print(
        f"{len(tapping.versions)} taps acknowledged. Every screen was live and right after "
        f"{statistics.median(delays):.1f} s (median), {max(delays):.1f} s at worst."
    )


@pytest.mark.slow
@pytest.mark.services
def test_presence_comes_right_after_a_worker_crashes(tmp_path, hosted):
    with Server(tmp_path, env=hosted) as one, Server(tmp_path / "2", env=hosted) as other:
        game = Game(one)
        with game.gm.socket() as watcher, game.ana.through(other).socket():
            hear(watcher, f'dot-seat-{game.ana.seat}" class="dot on"')

            other.kill()

            frame = hear(watcher, f'dot-seat-{game.ana.seat}" class="dot"', seconds=60)
            assert 'dot-gm" class="dot on"' in frame
