from contextlib import suppress
from dataclasses import replace
from itertools import product

import pytest
from hypothesis import given

from contests import odds
from contests.rules import play
from contests.rules.errors import RulesError
from tests.rules.seeded import seeded
from tests.rules.setups import CLASH, DIRECT, INDIRECT, FirstTo, Lead, Rounds, contest

from .strategies import positions


def wins_after(setup, side, kind, amount):
    sides = list(setup.sides)
    field = "rating" if kind == "modifier" else "start"
    sides[side] = replace(sides[side], **{field: getattr(sides[side], field) + amount})
    changed = replace(setup, sides=tuple(sides))
    return odds.outlook(changed, play.start(changed)).win


def gap(wins):
    return max(wins) - min(wins)


@seeded(25)
@given(positions(longest=4))
def test_no_other_small_change_comes_closer_to_even(position):
    setup = position[0]
    evening = odds.even_up(setup)
    wins = wins_after(setup, 0, "start", 0)
    if evening:
        assert gap(evening.win) < gap(wins)
        wins = wins_after(setup, evening.side, evening.kind, evening.amount)
        assert evening.win == pytest.approx(wins, abs=1e-12)
    for change in product((0, 1), ("modifier", "start"), range(-5, 6)):
        with suppress(RulesError):
            assert gap(wins_after(setup, *change)) > gap(wins) - 1e-8, change


def test_an_even_contest_needs_nothing():
    assert odds.even_up(contest(DIRECT, Lead(2), (18, 18))) is None


@pytest.mark.parametrize("track", [Lead(100), FirstTo(100), Rounds(100)])
def test_a_modifier_closes_any_gap_in_ratings(track):
    evening = odds.even_up(contest(CLASH, track, (999, -999)))
    assert (evening.side, evening.kind, evening.amount) == (1, "modifier", 1998)


def test_a_head_start_is_answered_with_another():
    evening = odds.even_up(contest(CLASH, Lead(10), (14, 14), (0, 3)))
    assert (evening.side, evening.kind, evening.amount) == (0, "start", 3)


def test_it_proposes_no_more_than_makes_a_difference():
    evening = odds.even_up(contest(INDIRECT, Lead(2), (5, 60)))
    assert (evening.side, evening.kind, evening.amount) == (0, "modifier", 14)


def test_a_small_race_is_evened_up_exactly():
    evening = odds.even_up(contest(INDIRECT, Rounds(1, True), (12, 7, 12)))
    assert evening == odds.Evening(1, "modifier", 5, pytest.approx([1 / 3] * 3), exact=True)


def test_a_large_one_is_evened_up_roughly():
    evening = odds.even_up(contest(CLASH, Lead(5), (14, 14, 17, 14, 14)))
    assert evening == odds.Evening(2, "modifier", -3, pytest.approx([0.2] * 5, abs=0.03), False)
