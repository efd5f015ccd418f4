"""A backup taken while games run."""

import pytest

from tests.remote import Game
from tests.resilience.audit import audit
from tests.resilience.players import Tapping
from tests.servers import Server
from tests.site.support import refusal, sql


@pytest.mark.slow
def test_a_backup_taken_during_play_restores_and_plays_on(tmp_path, either_database):
    with Server(tmp_path, env=either_database) as server:
        game = Game(server)
        with Tapping(game) as tapping:
            tapping.wait_for(4)
            before = max(tapping.versions)
            backup = server.command("backup").stdout.strip()
            tapping.wait_for(4)
        game.gm.say("later")
        rounds = game.rounds()

        assert "Stop it first" in refusal(server.command("restore", backup))
        # A crash leaves a write-ahead log, which must not leak into the restored file.
        server.kill()
        server.command("restore", backup).check_returncode()
        server.start()

        restored = game.rounds()
        assert before <= game.gm.version() < max(tapping.versions)
        assert restored == rounds[: len(restored)]
        turn = game.turn()
        for player in (game.ana, game.ben):  # Either may be in already.
            game.commit(player, turn)
        assert len(game.rounds()) == len(restored) + 1

    assert "later" not in audit(server).values()
    (kept,) = (server.data / "backups").glob("before-restore-*.sqlite3")
    assert sql(kept, "SELECT count(*) FROM contests_logentry WHERE text = 'later'") == [(1,)]
