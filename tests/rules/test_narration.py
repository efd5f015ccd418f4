from contests.rules import narration, play
from contests.rules.contest import Hazard
from contests.rules.systems import Roll

from .scenes import d20s, first_round, middles
from .setups import CLASH, DIRECT, INDIRECT, RACE, Lead, Rounds, contest, election

WRESTLING = contest(DIRECT, Lead(2), (18, 18))
DUEL = contest(CLASH, Lead(10), (14, 14))


def verdict(setup, rolls, hazard=None, **how):
    return narration.verdict(setup, first_round(setup, rolls, hazard), **how)


def test_a_verdict_says_why():
    assert verdict(WRESTLING, d20s(9, 1)) == "Critical Success beats Success: B +1."
    assert verdict(WRESTLING, d20s(9, 2)) == "Even: nobody scores."
    assert verdict(DUEL, middles(5, 4)) == "Basic Success: A +1."


def test_a_discreet_verdict_says_no_more_than_the_points_do():
    assert verdict(WRESTLING, d20s(9, 1), discreet=True) == "B +1."
    assert verdict(DUEL, middles(9, 4), discreet=True) == "Special Success: A +3."


def test_when_both_score_the_higher_comes_first():
    rolls = [Roll((2, 5, 8), "offensive"), Roll((3, 5, 9), "offensive")]
    assert verdict(DUEL, rolls) == "Exceptional Success: B +5. Special Success: A +3."


def test_a_verdict_names_who_is_left_out_of_a_tiebreak():
    race = contest(INDIRECT, Rounds(1, tiebreak=True), (10, 10, 10))
    assert verdict(race, d20s(5, 15, 5)) == "A +1. C +1. B is out."


def test_a_verdict_tells_of_mishaps_and_not_of_sides_that_were_out_already():
    setup = contest(RACE, Lead(9), (14, 14, 14, 14), hazard=Hazard(14, fall_ends=True))
    state = play.withdraw(setup, play.start(setup), 0)
    result = play.play_round(setup, state, middles(None, 1, 4, 5), (8, 8, 8))
    assert narration.verdict(setup, result) == "D +4. C +1. B falls and is out. C slips."
    assert narration.scores(setup, result.after) == "A 0 (out), B 0 (out), C 1, D 4."


def test_a_roll_shows_its_dice_and_what_they_come_to():
    bold, plain = first_round(DUEL, [Roll((9, 1, 2), "offensive"), Roll((7, 5, 5))]).sides
    assert narration.roll(bold) == "offensive; 1, 2, 9: offense 23, defense 15"
    assert narration.roll(plain) == "5, 5, 7: total 19"
    granted, _ = first_round(WRESTLING, [Roll(granted=True), Roll((4,))]).sides
    assert narration.roll(granted) == "granted: Success at level 10"


def test_a_gain_says_why_only_between_two_sides():
    three = contest(INDIRECT, Lead(9), (10, 10, 10))
    assert narration.gains(three, first_round(three, d20s(15, 5, 15))) == [narration.Gain(1, 2, "")]
    (gain,) = narration.gains(WRESTLING, first_round(WRESTLING, d20s(9, 19)))
    assert gain.why == "Success beats Failure"


def test_a_hazard_shows_its_total_even_if_that_is_nothing():
    setup = contest(RACE, Lead(5), (14, 14), hazard=Hazard(-5))
    assert narration.hazard_roll(first_round(setup, middles(5, 5), 2)) == "2, 2, 2: total −3"
    assert narration.hazard_roll(first_round(setup, middles(5, 5), 5)) == "5, 5, 5: total 0"


def test_scores_carry_their_unit():
    assert narration.scores(election(), play.start(election())) == "A 47%, B 38%."


def test_the_result():
    state = play.start(DUEL)
    states = [state, play.end_early(state, None), play.end_early(state, 0)]
    assert [narration.result(DUEL, one) for one in states] == ["Still open.", "A draw.", "A won."]
