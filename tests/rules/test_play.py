import pytest

from contests.rules import play
from contests.rules.contest import Hazard
from contests.rules.errors import RulesError

from .scenes import ending, first_round, middles, points_of
from .setups import CLASH, RACE, Lead, contest

DUEL = contest(CLASH, Lead(10), (14, 14))
THREE = contest(CLASH, Lead(5), (14, 14, 14), (6, 8, 0))
CHASE = contest(RACE, Lead(5), (13, 14), hazard=Hazard(13))


def test_a_side_that_withdraws_keeps_its_score_and_is_no_longer_compared():
    state = play.withdraw(THREE, play.start(THREE), 2)
    result = play.play_round(THREE, state, middles(6, 5, None))
    assert (points_of(result), result.after.scores) == ([1, 0, None], (7, 8, 0))


def test_a_withdrawal_can_leave_a_winning_lead():
    state = play.withdraw(THREE, play.start(THREE), 1)
    assert (ending(state), state.scores) == (("won", 0), (6, 8, 0))


def test_the_last_side_left_wins():
    assert ending(play.withdraw(DUEL, play.start(DUEL), 0)) == ("won", 1)


def test_a_side_that_is_out_never_returns():
    state = play.withdraw(THREE, play.start(THREE), 2)
    with pytest.raises(RulesError, match=r"rolls\[2\]: this side is out"):
        play.play_round(THREE, state, middles(5, 5, 5))
    with pytest.raises(RulesError, match="side 2 is not in the contest"):
        play.withdraw(THREE, state, 2)
    with pytest.raises(RulesError, match="side 2 is not in the contest"):
        play.end_early(state, 2)


def test_a_finished_round_keeps_the_numbers_that_it_was_rolled_with():
    first = first_round(CHASE, middles(5, 5), hazard=5)
    changed = play.rerate(first.after, {0: 17}, difficulty=0)
    second = play.play_round(CHASE, changed, middles(5, 5), (5, 5, 5))
    assert (first.before.ratings, first.hazard_total, points_of(first)) == ((13, 14), 18, [0, 1])
    assert (second.before.ratings, second.hazard_total, points_of(second)) == ((17, 14), 5, [1, 0])
    assert play.rerate(second.after, {}) == second.after


@pytest.mark.parametrize(
    ("setup", "ratings", "difficulty", "message"),
    [
        (CHASE, {0: 1000}, None, "rating: must be from −999 to 999"),
        (CHASE, {}, -1000, "difficulty: must be from −999 to 999"),
        (DUEL, {}, 13, "difficulty: this contest has no hazard"),
    ],
)
def test_a_new_number_must_fit(setup, ratings, difficulty, message):
    with pytest.raises(RulesError, match=message):
        play.rerate(play.start(setup), ratings, difficulty)


@pytest.mark.parametrize(("winner", "expected"), [(0, ("won", 0)), (None, ("draw", None))])
def test_the_gm_can_end_it_early_and_then_nothing_more_happens(winner, expected):
    ended = play.end_early(play.start(DUEL), winner)
    assert ending(ended) == expected
    for move in (
        lambda: play.play_round(DUEL, ended, middles(5, 5)),
        lambda: play.withdraw(DUEL, ended, 0),
        lambda: play.end_early(ended, 1),
    ):
        with pytest.raises(RulesError, match="already ended"):
            move()


def test_hazard_dice_need_a_hazard():
    with pytest.raises(RulesError, match="hazard: this contest has no hazard"):
        first_round(DUEL, middles(5, 5), hazard=5)
