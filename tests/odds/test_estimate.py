import pytest

from contests import odds
from contests.odds.estimate import estimate
from contests.odds.unfolding import Unfolding
from contests.rules import play
from contests.rules.contest import Hazard
from tests.rules.setups import CLASH, DIRECT, INDIRECT, RACE, FirstTo, Lead, Rounds, contest

CLIFF = Hazard(16, fall_ends=True)


@pytest.mark.parametrize(
    ("setup", "stances"),
    [
        (contest(DIRECT, Lead(2), (10, 13, 15), (1, 0, 0)), None),
        (contest(DIRECT, Rounds(1, True), (4, 10, 13, 20)), None),
        (contest(INDIRECT, Rounds(3), (10, 13, 15), (2, 0, -1)), None),
        (contest(CLASH, FirstTo(4), (13, 14, 15)), ("offensive", "neutral", "defensive")),
        (
            contest(RACE, Rounds(2, True), (13, 14, 15), hazard=CLIFF),
            ("defensive",) + ("neutral",) * 2,
        ),
    ],
)
def test_an_estimate_is_within_its_tolerance_of_the_exact_odds(setup, stances):
    state, stances = play.start(setup), stances or ("neutral",) * len(setup.sides)
    endings, rounds = Unfolding(setup, stances, work=1e8).run(state)
    sample = estimate(setup, state, stances)
    assert sample.endings == pytest.approx(endings, abs=0.01)
    assert sample.mean_rounds == pytest.approx(rounds, rel=0.01)


def test_an_estimate_leaves_out_a_side_that_has_withdrawn():
    setup = contest(DIRECT, FirstTo(3), (10, 40, 13, 15), (0, 2, 0, 0))
    state = play.withdraw(setup, play.start(setup), 1)
    exact = odds.outlook(setup, state)
    assert exact.exact
    sample = estimate(setup, state, ("neutral",) * 4)
    assert sample.endings == pytest.approx([*exact.win, exact.draw], abs=0.01)


def test_twelve_equals_get_equal_chances_and_the_same_ones_every_time():
    setup = contest(RACE, Lead(5), (13,) * 12, hazard=Hazard(13))
    outlook = odds.outlook(setup, play.start(setup))
    assert not outlook.exact
    assert outlook.win == pytest.approx([1 / 12] * 12, abs=0.01)
    assert outlook.draw == 0
    odds.forget_all()
    assert odds.outlook(setup, play.start(setup)) == outlook


def test_an_estimate_calls_nothing_certain():
    setup = contest(INDIRECT, Rounds(12), (19, 0, 0, 0, 0, 0, 0, 0), (40, 0, 0, 0, 0, 0, 0, 0))
    outlook = odds.outlook(setup, play.withdraw(setup, play.start(setup), 7))
    assert list(map(odds.percent, [*outlook.win, outlook.draw])) == [
        ">99%",
        *["<1%"] * 6,
        "0%",
        "<1%",
    ]


def test_a_crowd_that_would_play_for_ever_is_too_large():
    setup = contest(CLASH, Lead(100), (14,) * 12)
    with pytest.raises(odds.TooLarge, match="too many sides"):
        odds.outlook(setup, play.start(setup), ("defensive",) * 12)
