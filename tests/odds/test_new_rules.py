"""A system or a track that the odds have never heard of gets the right odds."""

from dataclasses import dataclass
from itertools import product

import pytest

from contests import odds
from contests.odds.board import Position, board_of
from contests.odds.estimate import estimate
from contests.rules import play
from contests.rules.systems import System
from contests.rules.tracks import TRACKS, Standing
from tests.rules.setups import DIRECT, Electorate, FirstTo, Lead, Rounds, contest

from .brute_force import as_list, play_out


@dataclass(frozen=True)
class TwoDice(System):
    """Add 2d3, and score the margin. A side that rests scores nothing and concedes nothing."""

    key = name = "two_dice"
    die_sides, dice_count = 3, 2
    oppositions = {"plain": ""}
    stances = ("neutral", "resting")

    def outcome(self, rating, rivals, roll):
        return rating + sum(roll.dice), roll.stance == "resting"

    def points(self, mine, theirs):
        return 0 if mine[1] or theirs[1] else max(0, mine[0] - theirs[0])

    def unopposed(self, rating, dice):
        return ""


@dataclass(frozen=True)
class Bust(FirstTo):
    """First to a target, but one who overshoots goes back to 0, and four rounds make a draw."""

    kind = "bust"

    def add(self, scores, points):
        return tuple(score * (score <= self.size) for score in super().add(scores, points))

    def judge(self, scores, still_in, played):
        standing = super().judge(scores, still_in, played)
        return standing if standing.over or played < 4 else Standing(still_in, over=True)


@pytest.mark.parametrize(
    "setup",
    [
        contest(TwoDice("plain"), Rounds(3), (1, 2), (2, 0)),
        contest(TwoDice("plain"), Electorate(3), (1, 2), (50, 47)),
        contest(TwoDice("plain"), Bust(3), (1, 2)),
        contest(DIRECT, Bust(2), (10, 12, 13)),
    ],
)
def test_the_odds_match_play(setup):
    state, stances = play.start(setup), ("neutral",) * len(setup.sides)
    expected = play_out(setup, state, stances)
    outlook = odds.outlook(setup, state)
    assert outlook.exact
    assert as_list(outlook) == pytest.approx(expected, abs=1e-12)


def test_so_does_an_estimate_on_a_track_with_no_shortcuts():
    setup = contest(DIRECT, Bust(2), (10, 12, 13))
    *endings, rounds = as_list(odds.outlook(setup, play.start(setup)))
    sample = estimate(setup, play.start(setup), ("neutral",) * 3)
    assert sample.endings == pytest.approx(endings, abs=0.01)
    assert sample.mean_rounds == pytest.approx(rounds, rel=0.01)


def test_a_new_track_can_be_evened_up():
    evening = odds.even_up(contest(TwoDice("plain"), Bust(3), (1, 2)))
    assert (evening.side, evening.kind, evening.amount) == (0, "modifier", 1)


def test_a_track_that_changes_the_rules_inherits_no_shortcuts():
    assert Bust(3).shortcuts() is None


@pytest.mark.parametrize("track", [Lead(3), FirstTo(3), Rounds(2, tiebreak=True)])
def test_a_contest_in_which_nobody_can_score_has_no_odds(track):
    setup = contest(TwoDice("plain"), track, (1, 2))
    with pytest.raises(odds.TooLarge, match="might never end"):
        odds.outlook(setup, play.start(setup), ("resting", "resting"))


@pytest.mark.parametrize("kind", TRACKS.values())
def test_a_track_keeps_the_promises_of_its_shortcuts(kind):
    track, reach, both = kind(3), 3, (0, 1)
    shortcuts = track.shortcuts()
    late = shortcuts.unjudged_rounds
    gains, verdicts = {}, {}
    for scores in product([*range(7), *range(44, 52), *range(92, 101)], repeat=2):
        if sum(scores) > 100:
            continue
        verdict = track.judge(scores, both, late)
        assert track.judge(shortcuts.simplest(scores), both, late + 9) == verdict
        assert not any(track.judge(scores, both, early).over for early in range(late))
        if shortcuts.judges_by_order:
            order = (scores[0] > scores[1], scores[0] < scores[1])
            assert verdicts.setdefault(order, verdict) == verdict
        for points in product(range(reach + 1), repeat=2):
            first, second = track.add(scores, points)
            gain = (first - scores[0], second - scores[1])
            assert gains.setdefault((shortcuts.footing(scores, reach), points), gain) == gain
            from_simplest = track.add(shortcuts.simplest(scores), points)
            assert shortcuts.simplest(from_simplest) == shortcuts.simplest((first, second))


@pytest.mark.parametrize(
    ("track", "starts"),
    [
        (Lead(40), (0, 0)),
        (FirstTo(20), (0, -10)),
        (Rounds(20, tiebreak=True), (0, 0)),
        (Electorate(20, tiebreak=True), (35, 35)),
    ],
)
def test_a_track_knows_about_how_many_positions_it_has(track, starts):
    """The size limit, and what counts as quick, rest on this."""
    odds.forget_all()
    shortcuts, moves = track.shortcuts(), tuple(product((0, 1, 3, 5), repeat=2))
    board = board_of(track, moves, Position(starts, shortcuts.unjudged_rounds))
    assert 0.9 < shortcuts.positions(starts, 5) / len(board.verdicts) < 1.5
