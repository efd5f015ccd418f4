import pytest

from contests.rules import play
from contests.rules.errors import RulesError

from .scenes import after_points, ending
from .setups import CLASH, Electorate, FirstTo, Lead, Rounds, contest

OPEN, DRAW = ("open", None), ("draw", None)


def on(track, starts):
    return contest(CLASH, track, [14] * len(starts), starts)


@pytest.mark.parametrize(
    ("track", "starts", "rounds", "expected"),
    [
        (Lead(5), (0, 0), [(9, 5)], OPEN),
        (Lead(5), (0, 0), [(5, 10)], ("won", 1)),
        (Lead(5), (0, -4), [(3, 0)], ("won", 0)),
        (Lead(5), (0, 0, 0), [(0, 10, 6)], OPEN),
        (Lead(5), (0, 0, 0), [(0, 6, 11)], ("won", 2)),
        (FirstTo(5), (0, 0), [(4, 0)], OPEN),
        (FirstTo(5), (0, 4), [(4, 1)], ("won", 1)),
        (FirstTo(5), (0, 0), [(5, 5)], OPEN),
        (FirstTo(5), (0, 0), [(5, 5), (3, 1)], ("won", 0)),
        (FirstTo(5), (0, 0, 0), [(5, 5, 0), (0, 0, 6)], ("won", 2)),
        (Rounds(2), (0, 0), [(50, 0)], OPEN),
        (Rounds(2), (0, 0), [(1, 0), (0, 3)], ("won", 1)),
        (Rounds(2), (0, 0), [(1, 0), (0, 1)], DRAW),
        (Rounds(1), (0, 0, 0), [(1, 1, 0)], DRAW),
        (Rounds(1), (0, 0, 0), [(1, 1, 2)], ("won", 2)),
        (Rounds(1, True), (0, 0), [(1, 1), (0, 0)], OPEN),
        (Rounds(1, True), (0, 0), [(1, 1), (0, 0), (0, 1)], ("won", 1)),
        (Electorate(1), (47, 44), [(0, 3)], DRAW),
        (Electorate(1), (47, 44), [(0, 1)], ("won", 0)),
        (Electorate(2), (99, 1), [(5, 0)], OPEN),
    ],
)
def test_a_track_ends_when_the_rules_say(track, starts, rounds, expected):
    assert ending(after_points(on(track, starts), *rounds)) == expected


def test_in_a_tiebreak_only_the_tied_play_on_and_the_rest_keep_their_scores():
    setup = on(Rounds(1, tiebreak=True), (0, 0, 0, 0))
    assert after_points(setup, (3, 1, 3, 3)).still_in == (0, 2, 3)
    state = after_points(setup, (3, 1, 3, 3), (1, 0, 0, 1))
    assert (state.still_in, state.scores) == ((0, 3), (4, 1, 3, 4))


@pytest.mark.parametrize(
    ("shares", "points", "expected"),
    [
        ((47, 38), (5, 0), (52, 38)),
        ((49, 49), (0, 5), (46, 54)),
        ((97, 2), (5, 0), (100, 0)),
        ((47, 38), (3, 5), (50, 43)),
        ((49, 48), (3, 3), (50, 49)),
        ((49, 48), (3, 5), (49, 51)),
        ((47, 38), (1, 0), (48, 38)),
        ((49, 49), (1, 1), (50, 50)),
        ((48, 48), (3, 3), (50, 50)),
        ((2, 97), (0, 5), (0, 100)),
        ((50, 49), (5, 5), (50, 49)),
        ((50, 50), (5, 3), (52, 48)),
    ],
)
def test_matched_points_go_first_in_pairs_and_then_the_surplus(shares, points, expected):
    assert Electorate(6).add(shares, points) == expected


def test_an_electorates_tiebreak_converts_voters_as_usual():
    state = after_points(on(Electorate(1, tiebreak=True), (50, 50)), (1, 1), (3, 0))
    assert (state.scores, ending(state)) == ((53, 47), ("won", 0))


@pytest.mark.parametrize(
    ("track", "starts", "place"),
    [
        (Lead(5), (0, 5), "sides[1].start"),
        (Lead(5), (0, -5), "sides[0].start"),
        (FirstTo(5), (4, 0, 5), "sides[2].start"),
        (Rounds(1), (0, 1_000_000), "sides[1].start"),
        (Rounds(1), (-1_000_000, 0), "sides[0].start"),
        (Electorate(6), (-1, 50), "sides[0].start"),
        (Electorate(6), (101, 0), "sides[0].start"),
        (Electorate(6), (51, 50), "sides[1].start"),
        (Electorate(6), (10, 10, 10), "sides"),
    ],
)
def test_a_head_start_that_does_not_fit_is_refused(track, starts, place):
    with pytest.raises(RulesError) as refusal:
        on(track, starts)
    assert refusal.value.place == place


@pytest.mark.parametrize(
    ("track", "starts"),
    [
        (Lead(5), (4, 0)),
        (FirstTo(5), (7, 7)),
        (Rounds(1), (999_999, -999_999)),
        (Electorate(1), (100, 0)),
    ],
)
def test_any_other_is_the_score_to_begin_with(track, starts):
    assert play.start(on(track, starts)).scores == starts


@pytest.mark.parametrize("kind", [Lead, FirstTo])
def test_only_a_set_number_of_rounds_has_a_tiebreak(kind):
    with pytest.raises(RulesError, match=r"^track\.tiebreak: the \w+ track has no tiebreak$"):
        kind(5, tiebreak=True)


def test_a_track_says_how_it_ends():
    tracks = [Lead(2), FirstTo(100), Rounds(1), Rounds(2), Electorate(6, tiebreak=True)]
    assert [track.describe() for track in tracks] == [
        "a lead of 2 ends it",
        "first to 100",
        "one round",
        "2 rounds",
        "6 rounds with tiebreak",
    ]
