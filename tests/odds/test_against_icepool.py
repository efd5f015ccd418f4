import pytest

from contests import odds
from contests.rules import play
from tests.rules.setups import CLASH, DIRECT, Electorate, Lead, contest

from . import by_icepool


def first_chance(setup, stances=None):
    return odds.outlook(setup, play.start(setup), stances).win[0]


@pytest.mark.parametrize(("ratings", "target"), [((30, 32), 2), ((5, 45), 6), ((12, 11), 10)])
def test_a_tug_of_war(ratings, target):
    expected = by_icepool.tug_of_war(*ratings, target)
    assert first_chance(contest(DIRECT, Lead(target), ratings)) == pytest.approx(expected, 1e-12, 0)


@pytest.mark.parametrize(
    ("ratings", "stances", "target"),
    [
        ((14, 15), ("offensive", "neutral"), 10),
        ((14, 15), ("offensive", "offensive"), 7),
        ((14, 15), ("defensive", "defensive"), 10),
        ((10, 18), ("defensive", "defensive"), 12),
    ],
)
def test_a_duel_down_to_the_slimmest_chance(ratings, stances, target):
    expected = by_icepool.duel(ratings, stances, target)
    ours = first_chance(contest(CLASH, Lead(target), ratings), stances)
    assert ours == pytest.approx(expected, rel=1e-12, abs=0)


@pytest.mark.parametrize(
    ("shares", "stances", "rounds"),
    [
        ((47, 38), ("defensive", "offensive"), 6),
        ((3, 90), ("offensive", "offensive"), 12),
        ((0, 0), ("offensive", "neutral"), 4),
    ],
)
def test_an_election(shares, stances, rounds):
    expected = by_icepool.election((16, 15), stances, shares, rounds)
    ours = first_chance(contest(CLASH, Electorate(rounds), (16, 15), shares), stances)
    assert ours == pytest.approx(expected, rel=1e-12, abs=0)
