"""Fifty requests at one instant, on one contest."""

import random
import re
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.remote import Game, version_of
from tests.resilience.audit import audit
from tests.servers import Server
from tests.sitting import values_of


def all_at_once(requests):
    start = threading.Barrier(len(requests))

    def send(request):
        start.wait(60)
        return request()

    with ThreadPoolExecutor(len(requests)) as pool:
        return list(pool.map(send, requests))


def sheet_edit(game):
    """A request that saves Ana's character in the admin, with a new Strength."""
    found = game.gm.get("/admin/contests/character/", q="Joe").text
    path = re.search(r"/admin/contests/character/\d+/change/", found)[0]
    form = values_of(game.gm.get(path))
    del form["seen"]  # Or the admin would ask before it replaced a newer sheet.
    field = next(name for name in form if form[name] == ["Strength"]).replace("name", "value")
    return lambda turn: game.gm.post(path, htmx=False, **form | {field: 5 + turn % 4})


@pytest.mark.slow
def test_simultaneous_taps_undos_and_edits_never_double_or_skip_a_round(tmp_path, either_database):
    chance = random.Random(6)
    workers = 2 if either_database else 1
    with Server(tmp_path, "--workers", workers, env=either_database) as server:
        game = Game(server)
        gm, contest = game.gm, game.contest
        taps = [lambda turn: game.commit(game.ana, turn), lambda turn: game.commit(game.ben, turn)]

        def undo(turn):
            return gm.post(f"{contest}undo/", turn=turn)

        others = [
            undo,
            lambda turn: game.ana.post(f"{contest}take-back/", turn=turn, side=0),
            lambda turn: gm.post(f"{contest}roll-for/", turn=turn, side=1),
            lambda turn: gm.post(f"{contest}story/", turn=turn, title=f"Bout {turn}"),
            sheet_edit(game),
        ]

        def crowd(kinds, turns):
            picks = [(kinds[index % len(kinds)], chance.choice(turns)) for index in range(50)]
            chance.shuffle(picks)
            replies = all_at_once([lambda pick=pick: pick[0](pick[1]) for pick in picks])
            assert {reply.status_code for reply in replies} <= {200, 302, 409, 422}
            changes = [version_of(r.text) for r in replies if r.text.startswith(("delta", "stale"))]
            assert len(set(changes)) == len(changes)
            return replies

        game.play_round()
        crowd(taps, [game.turn()])
        assert len(game.rounds()) == 2
        crowd([undo], [game.turn()])
        assert len(game.rounds()) == 1

        for _ in range(3):
            turn = game.turn()
            replies = crowd(taps * 2 + others, [turn, turn, turn + 1, turn + 2])
            assert 302 in {reply.status_code for reply in replies}, "No sheet was saved."
        assert game.turn() > 4

    audit(server)
    assert "Traceback" not in server.log
    assert "deadlock" not in server.log
