import pytest

from contests.rules import play
from contests.rules.contest import Hazard
from contests.rules.errors import RulesError
from contests.rules.systems import Roll
from contests.rules.systems.roll_under import Grade, RollUnder

from .scenes import d20s, first_round, points_of
from .setups import DIRECT, INDIRECT, Lead, Rounds, contest


@pytest.mark.parametrize(
    ("system", "rating", "rivals", "level"),
    [
        (INDIRECT, 12, [30], 12),
        (DIRECT, 30, [32], 8),
        (DIRECT, 32, [30], 12),
        (DIRECT, 16, [12, 13], 13),
        (DIRECT, 16, [13, 14], 12),
        (DIRECT, 0, [-2, -3], 12),
        (DIRECT, 10, [12, 12, 13], 8),
        (DIRECT, 10, [12, 13, 13], 7),
    ],
)
def test_a_level_meets_the_rivals_average_and_a_half_goes_up(system, rating, rivals, level):
    assert system.level(rating, rivals) == level


def test_the_average_is_over_the_opponents_still_in():
    setup = contest(DIRECT, Lead(5), (10, 40, 12))
    state = play.withdraw(setup, play.start(setup), 1)
    result = play.play_round(setup, state, d20s(5, None, 5))
    assert [got and got.outcome.level for got in result.sides] == [8, None, 12]


@pytest.mark.parametrize(
    ("level", "face", "grade"),
    [
        (10, 10, Grade.SUCCESS),
        (10, 11, Grade.FAILURE),
        (-3, 1, Grade.CRITICAL_SUCCESS),
        (-3, 2, Grade.FAILURE),
        (25, 19, Grade.SUCCESS),
        (25, 20, Grade.CRITICAL_FAILURE),
    ],
)
def test_a_1_and_a_20_are_critical_whatever_the_level(level, face, grade):
    assert DIRECT.grade(level, face) is grade


def test_the_gm_may_widen_either_range_to_five_faces():
    wide = RollUnder("direct", critical_success=5, critical_failure=16)
    assert [wide.grade(10, face).label for face in (1, 5, 6, 15, 16, 20)] == [
        *["Critical Success"] * 2,
        "Success",
        "Failure",
        *["Critical Failure"] * 2,
    ]


@pytest.mark.parametrize(
    ("key", "face"),
    [
        ("critical_success", 0),
        ("critical_success", 6),
        ("critical_failure", 15),
        ("critical_failure", 21),
    ],
)
def test_but_no_further(key, face):
    with pytest.raises(RulesError, match=f"{key}: must be from"):
        RollUnder("direct", **{key: face})


@pytest.mark.parametrize(
    ("faces", "points"),
    [
        ((1, 20), [1, 0]),
        ((1, 2), [1, 0]),
        ((20, 19), [0, 1]),
        ((2, 10), [0, 0]),
        ((11, 19), [0, 0]),
    ],
)
def test_the_higher_grade_wins_one_point_by_however_many_grades(faces, points):
    assert points_of(first_round(contest(DIRECT, Lead(2), (18, 18)), d20s(*faces))) == points


def test_in_a_race_of_three_the_grades_score_2_1_and_0():
    race = contest(INDIRECT, Rounds(1), (10, 10, 10))
    assert points_of(first_round(race, d20s(15, 1, 5))) == [0, 2, 1]


@pytest.mark.parametrize(("face", "points"), [(1, [0, 1]), (5, [0, 0]), (15, [1, 0])])
def test_a_granted_success_is_a_plain_one(face, points):
    setup = contest(INDIRECT, Lead(2), (-5, 10))
    assert points_of(first_round(setup, [Roll(granted=True), Roll((face,))])) == points


def test_a_granted_success_has_no_dice():
    with pytest.raises(RulesError, match="dice: a granted Success has no dice"):
        DIRECT.check_roll(Roll((4,), granted=True))


def test_there_are_no_stances_and_no_hazards():
    with pytest.raises(RulesError, match="stance: must be one of neutral"):
        DIRECT.check_roll(Roll((4,), "offensive"))
    with pytest.raises(RulesError, match="hazard: the roll_under system has no hazards"):
        contest(DIRECT, Lead(2), (1, 1), hazard=Hazard(13))


def test_a_level_shows_its_working():
    assert DIRECT.level_sum(30, [32]) == "30 + 10 − 32 for the opponent"
    assert DIRECT.level_sum(-1, [-2, -3]) == "−1 + 10 + 2 for the opponents on average"
    assert INDIRECT.level_sum(12, [9]) == "own rating 12"
    assert DIRECT.unopposed(12, [13]) == "13 against 12, a Failure"


def test_only_a_direct_level_tells_of_the_rivals():
    assert (DIRECT.reveals_rivals, INDIRECT.reveals_rivals) == (True, False)
    assert (DIRECT.heeds_rivals, INDIRECT.heeds_rivals) == (True, False)
