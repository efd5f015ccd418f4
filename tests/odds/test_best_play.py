from dataclasses import replace

import numpy as np
import pytest

from contests import odds
from contests.odds import strategy
from contests.odds.games import best_mixes, best_replies
from contests.rules import play
from contests.rules.contest import Hazard
from tests.rules.setups import CLASH, DIRECT, RACE, FirstTo, Lead, Rounds, contest, election

DUEL = contest(CLASH, Lead(10), (14, 15))


def advice_for(setup):
    return odds.best_play(setup, play.start(setup))


def test_the_election_opens_as_published():
    advice = advice_for(election())
    assert advice.mix == (
        {"offensive": 0, "neutral": 0, "defensive": 1},
        {"offensive": 1, "neutral": 0, "defensive": 0},
    )
    assert advice.indifferent == (False, False)


def test_rock_paper_scissors_needs_a_mix():
    mixes, values = best_mixes(np.array([[[0.0, -1, 2], [1, 0, -1], [-2, 1, 0]]]))
    assert list(mixes[0]) == pytest.approx([0.25, 0.5, 0.25])
    assert values[0] == pytest.approx(0)


def test_both_mixes_meet_at_the_value_of_any_game():
    random = np.random.default_rng(1)
    # Small whole numbers make many degenerate games.
    tables = np.concatenate([random.random((500, 3, 3)), random.integers(3, size=(2000, 3, 3))])
    mixes, values = best_mixes(tables)
    guaranteed = np.einsum("gr,grc->gc", mixes, tables).min(axis=1)
    conceded = np.einsum("gc,grc->gr", best_replies(tables), tables).max(axis=1)
    assert np.abs([guaranteed - values, conceded - values]).max() < 1e-12


def test_any_stance_will_do_when_the_result_is_certain():
    advice = advice_for(contest(CLASH, Lead(10), (50, 10)))
    assert (advice.value, advice.indifferent) == (1.0, (True, True))


def test_a_slim_chance_is_kept_for_either_side():
    ahead = advice_for(contest(CLASH, Lead(100), (18, 10)))
    behind = advice_for(contest(CLASH, Lead(100), (10, 18)))
    assert 0 < behind.value < 1e-100
    assert 1 - 1e-15 < ahead.value < 1


@pytest.mark.parametrize("track", [Lead(100), FirstTo(20), Rounds(20, True)])
def test_equal_sides_are_even(track):
    assert advice_for(contest(CLASH, track, (14, 14))).value == pytest.approx(0.5, abs=1e-10)


@pytest.mark.parametrize("setup", [DUEL, contest(RACE, Lead(5), (13, 14), None, Hazard(16, True))])
def test_the_cautious_search_agrees_with_the_bold_one(setup, monkeypatch):
    bold = advice_for(setup)
    odds.forget_all()
    monkeypatch.setattr(strategy, "BOLD_STEPS", 0)
    assert advice_for(setup).value == pytest.approx(bold.value, abs=1e-11)
    odds.forget_all()


@pytest.mark.parametrize("setup", [DUEL, election()])
def test_it_is_quick_for_the_rest_of_a_contest_once_solved(setup):
    odds.forget_all()
    assert not odds.best_play_is_quick(setup, play.start(setup))
    advice_for(setup)
    assert odds.best_play_is_quick(setup, play.advance(setup, play.start(setup), (3, 1)))


def test_it_needs_two_sides_with_stances_and_an_open_contest():
    three = contest(CLASH, Lead(10), (14, 9, 15))
    wrestling = contest(DIRECT, Lead(2), (18, 18))
    assert not odds.has_best_play(three, play.start(three))
    assert not odds.has_best_play(wrestling, play.start(wrestling))
    assert not odds.has_best_play(DUEL, play.end_early(play.start(DUEL), None))
    assert odds.best_play(three, play.withdraw(three, play.start(three), 1)) == advice_for(DUEL)


def test_past_the_size_limit_it_says_so():
    setup = contest(CLASH, FirstTo(100), (14, 15), (-200, -200))
    with pytest.raises(odds.TooLarge, match="more than 50,000 ways"):
        advice_for(setup)
    assert odds.best_play(setup, replace(play.start(setup), scores=(99, 99))).value < 0.5


def test_a_side_with_no_stance_to_choose_has_no_effects():
    wrestling = contest(DIRECT, Lead(2), (18, 18))
    assert odds.stance_effects(wrestling, play.start(wrestling), 0) == {}
    assert odds.stance_effects(DUEL, play.end_early(play.start(DUEL), 0), 0) == {}


def test_an_effect_is_certain_only_when_it_is():
    crowd = contest(CLASH, Lead(10), (18,) + (10,) * 11)
    effect = odds.stance_effects(crowd, play.start(crowd), 0)["offensive"]
    assert odds.percent(effect.score) == ">99%"
    rout = contest(CLASH, Lead(10), (20, 10))
    assert odds.stance_effects(rout, play.start(rout), 0)["defensive"] == odds.StanceEffect(
        1, 0, 0, 0
    )
