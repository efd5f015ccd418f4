from itertools import permutations

import pytest

from contests.rules import play
from contests.rules.contest import Hazard
from contests.rules.errors import RulesError
from contests.rules.systems import Roll

from .scenes import ending, first_round, middles, points_of
from .setups import CLASH, DIRECT, RACE, Lead, contest


@pytest.mark.parametrize(
    ("stance", "offense", "defense"),
    [("neutral", 16, 16), ("offensive", 23, 15), ("defensive", 15, 23)],
)
def test_a_stance_picks_its_dice_in_whatever_order_they_fall(stance, offense, defense):
    for dice in permutations((1, 2, 9)):
        outcome = CLASH.outcome(14, [13], Roll(dice, stance))
        assert (outcome.offense, outcome.defense) == (offense, defense)


@pytest.mark.parametrize(
    ("margin", "points"), [(-1, 0), (0, 0), (1, 1), (3, 1), (4, 3), (6, 3), (7, 5), (60, 5)]
)
def test_a_margin_gives_its_points(margin, points):
    setup = contest(CLASH, Lead(10), (14 + margin, 14))
    assert points_of(first_round(setup, middles(5, 5)))[0] == points


@pytest.mark.parametrize(
    ("system", "stances", "points"),
    [
        (CLASH, ("offensive", "offensive"), [5, 3]),
        (CLASH, ("defensive", "defensive"), [0, 0]),
        (CLASH, ("offensive", "defensive"), [1, 0]),
        (RACE, ("offensive", "offensive"), [1, 0]),
        (RACE, ("offensive", "defensive"), [5, 0]),
    ],
)
def test_offense_meets_defense_in_a_clash_and_offense_in_a_race(system, stances, points):
    rolls = [Roll((3, 5, 9), stances[0]), Roll((2, 5, 8), stances[1])]
    assert points_of(first_round(contest(system, Lead(10), (14, 14)), rolls)) == points


def test_points_are_the_sum_over_the_other_sides():
    setup = contest(CLASH, Lead(10), (14, 14, 14))
    assert points_of(first_round(setup, middles(9, 5, 2))) == [8, 1, 0]


@pytest.mark.parametrize(
    ("margin", "mishap"),
    [(-4, "none"), (3, "none"), (4, "slip"), (6, "slip"), (7, "fall"), (30, "fall")],
)
def test_a_hazard_that_wins_by_enough_brings_a_mishap(margin, mishap):
    setup = contest(RACE, Lead(5), (14, 14), hazard=Hazard(14 + margin))
    result = first_round(setup, middles(5, 5), hazard=5)
    assert [got.mishap for got in result.sides] == [mishap, mishap]
    assert result.after.still_in == (0, 1)


@pytest.mark.parametrize("system", [CLASH, RACE])
def test_the_hazards_middle_die_meets_every_defense(system):
    setup = contest(system, Lead(10), (14, 14), hazard=Hazard(15))
    rolls = [Roll((1, 2, 9), "defensive"), Roll((1, 9, 9), "offensive")]
    result = play.play_round(setup, play.start(setup), rolls, (10, 4, 5))
    assert result.hazard_total == 20
    assert [got.mishap for got in result.sides] == ["none", "slip"]


def test_a_side_that_falls_has_its_points_counted_but_cannot_win():
    setup = contest(RACE, Lead(5), (14, 14), hazard=Hazard(14, fall_ends=True))
    after = first_round(setup, [Roll((1, 1, 10), "offensive"), Roll((3, 3, 3))], hazard=8).after
    assert (after.scores, after.still_in, ending(after)) == ((5, 0), (1,), ("won", 1))


def test_if_everyone_falls_it_is_a_draw():
    setup = contest(RACE, Lead(5), (14, 14), hazard=Hazard(30, fall_ends=True))
    assert ending(first_round(setup, middles(9, 1), hazard=5).after) == ("draw", None)


def test_no_success_is_granted():
    with pytest.raises(RulesError, match="granted: the middle_die system has no granted Success"):
        CLASH.check_roll(Roll(granted=True))


def test_a_team_brings_its_best_member_by_default_only_here():
    assert (CLASH.teams_add_up, DIRECT.teams_add_up) == (False, True)


def test_a_roll_against_nobody_shows_its_sum():
    assert CLASH.unopposed(13, [9, 1, 5]) == "1, 5, 9, so 13 + 5 = 18"


def test_a_stances_hint_fits_the_opposition():
    assert CLASH.stance_hint("offensive") == "bold, exposed"
    assert RACE.stance_hint("offensive") == "fast, risky"


def test_a_total_has_no_level_and_tells_nothing_of_the_rivals():
    assert (CLASH.level(14, [9]), CLASH.level_sum(14, [9])) == (None, "")
    assert not CLASH.reveals_rivals
