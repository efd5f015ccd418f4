import math
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from contests import odds
from contests.odds import memory
from contests.rules import play
from contests.rules.contest import Hazard
from tests.rules.setups import (
    CLASH,
    DIRECT,
    INDIRECT,
    RACE,
    Electorate,
    FirstTo,
    Lead,
    Rounds,
    contest,
    election,
)

from .brute_force import as_list

DEFENSIVE = ("defensive", "defensive")


def at_start(setup, stances=None):
    return odds.outlook(setup, play.start(setup), stances)


def test_one_point_of_rating_nearly_settles_a_duel():
    assert round(at_start(contest(CLASH, Lead(10), (15, 14))).win[0], 3) == 0.968


def test_two_equal_defensive_sides_need_760_rounds():
    assert round(at_start(contest(CLASH, Lead(10), (14, 14)), DEFENSIVE).expected_rounds) == 760


def test_a_near_endless_contest_is_still_even():
    outlook = at_start(contest(CLASH, Lead(100), (14, 14)), DEFENSIVE)
    assert outlook.win == pytest.approx((0.5, 0.5), abs=1e-12)
    assert outlook.expected_rounds > 50_000


@pytest.mark.parametrize("track", [Lead(100), FirstTo(100), Rounds(100, True), Electorate(100)])
@pytest.mark.parametrize("ratings", [(50, 10), (999, -999)])
def test_a_hopeless_middle_die_side_has_no_chance_at_all(track, ratings):
    outlook = at_start(contest(CLASH, track, ratings))
    assert outlook == odds.Outlook((1.0, 0.0), 0.0, 100 if track.takes_tiebreak else 20, True)


@pytest.mark.parametrize("track", [Lead(100), FirstTo(100), Rounds(100), Electorate(100)])
@pytest.mark.parametrize(
    ("system", "ratings", "stances"), [(DIRECT, (999, -999), None), (CLASH, (18, 10), DEFENSIVE)]
)
def test_a_slim_chance_never_becomes_a_certainty(track, system, ratings, stances):
    outlook = at_start(contest(system, track, ratings), stances)
    assert [odds.percent(chance) for chance in outlook.win] == [">99%", "<1%"]
    assert math.fsum([*outlook.win, outlook.draw]) == pytest.approx(1, abs=1e-12)


def test_a_lead_that_cannot_be_caught_is_a_certainty():
    assert at_start(contest(CLASH, Rounds(3), (14, 14), (16, 0))).win == (1.0, 0.0)
    assert 0 < at_start(contest(CLASH, Rounds(3), (14, 14), (15, 0))).draw < 1e-4


def test_a_hazard_that_fells_everyone_makes_a_draw_certain():
    setup = contest(RACE, Lead(5), (13, 14), hazard=Hazard(999, fall_ends=True))
    assert at_start(setup) == odds.Outlook((0.0, 0.0), 1.0, 1.0, True)
    assert odds.best_play(setup, play.start(setup)).value == 0.5


def test_the_largest_head_starts_are_solved():
    far = at_start(contest(CLASH, Lead(10), (14, 15), (-999_999, -999_995)))
    assert far == at_start(contest(CLASH, Lead(10), (14, 15), (0, 4)))
    assert at_start(contest(CLASH, Rounds(9), (14, 15), (999_999, -999_999))).win == (1.0, 0.0)
    deep = at_start(contest(CLASH, FirstTo(100), (14, 14), (-60, -60)))
    assert deep.win == pytest.approx((0.5, 0.5), abs=1e-12)


def test_past_the_size_limit_it_says_so_until_play_has_come_within_it():
    setup = contest(CLASH, FirstTo(5), (14, 15), (-400, -400))
    assert not odds.is_quick(setup, play.start(setup))
    with pytest.raises(odds.TooLarge, match="more than 125,000 ways"):
        at_start(setup)
    later = replace(play.start(setup), scores=(0, 0), played=500)
    assert odds.outlook(setup, later) == at_start(contest(CLASH, FirstTo(5), (14, 15)))


def test_the_last_two_of_three_play_as_a_pair():
    setup = contest(DIRECT, Lead(3), (12, 30, 14), (1, 2, 0))
    outlook = odds.outlook(setup, play.withdraw(setup, play.start(setup), 1))
    first, last = at_start(contest(DIRECT, Lead(3), (12, 14), (1, 0))).win
    assert outlook.win == (first, 0.0, last)


def test_a_new_rating_and_difficulty_count():
    setup = contest(RACE, Lead(5), (13, 14), hazard=Hazard(13, fall_ends=True))
    changed = contest(RACE, Lead(5), (16, 14), hazard=Hazard(17, fall_ends=True))
    assert odds.outlook(setup, play.rerate(play.start(setup), {0: 16}, 17)) == at_start(changed)


@pytest.mark.parametrize(
    "setup",
    [election(100), *(contest(CLASH, t, (14, 15)) for t in (Lead(60), FirstTo(30), Rounds(40)))],
)
def test_later_points_of_a_contest_need_no_new_solution(setup):
    odds.forget_all()
    state = play.start(setup)
    assert not odds.is_quick(setup, state)
    odds.outlook(setup, state)
    stored = memory.STORE.bytes
    for points in [(3, 1), (0, 5), (0, 0), (1, 1), (5, 0)]:
        state = play.advance(setup, state, points)
        assert odds.is_quick(setup, state)
        odds.outlook(setup, state)
    assert memory.STORE.bytes == stored


@pytest.mark.parametrize(
    "setup", [election(), contest(CLASH, Lead(10), (14, 15)), contest(CLASH, FirstTo(5), (9, 9))]
)
def test_the_ready_made_contests_are_quick_from_cold(setup):
    odds.forget_all()
    assert odds.is_quick(setup, play.start(setup))


def test_three_sides_are_quick_once_known_whatever_their_names():
    odds.forget_all()
    setup = contest(INDIRECT, Rounds(1, True), (12, 9, 14))
    renamed = replace(setup, sides=tuple(replace(side, name="X") for side in setup.sides))
    assert not odds.is_quick(renamed, play.start(setup))
    at_start(setup)
    assert odds.is_quick(renamed, play.start(setup))


def test_an_answer_depends_on_neither_the_cache_nor_other_threads():
    setup = contest(CLASH, Lead(10), (14, 15))
    states = [replace(play.start(setup), scores=(lead, 0)) for lead in range(-9, 10)]

    def from_cold(state):
        odds.forget_all()
        return odds.outlook(setup, state)

    warm = [odds.outlook(setup, state) for state in states]
    with ThreadPoolExecutor(4) as threads:
        assert list(threads.map(from_cold, states)) == warm
    assert {type(number) for number in as_list(warm[0])} == {float}


def test_the_store_drops_the_least_recently_used():
    store = memory.Store(most_bytes=100)
    store.put("old", 1, 40)
    store.put("idle", 2, 40)
    store.get("old")
    store.put("new", 3, 40)
    store.put("huge", 4, 101)
    assert [store.get(key) for key in ("old", "idle", "new", "huge")] == [1, None, 3, None]
    assert store.bytes == 80


@pytest.mark.parametrize(
    ("chance", "shown"),
    [
        (0.0, "0%"),
        (1e-150, "<1%"),
        (0.0099, "<1%"),
        (0.01, "1%"),
        (0.574, "57%"),
        (0.99, "99%"),
        (0.996, ">99%"),
        (1.0, "100%"),
    ],
)
def test_only_a_certainty_shows_as_none_or_all(chance, shown):
    assert odds.percent(chance) == shown
