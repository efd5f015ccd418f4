"""The exact odds of two sides who hold their stances, for every position at once."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from contests.rules import play
from contests.rules.contest import Hazard, Setup, Side, State
from contests.rules.tracks import Track
from contests.rules.tracks.shortcuts import Scores

from .board import DRAW, Board, Position, board_of, reach_of, shortcuts_of
from .chain import settle
from .chances import Floats, TooLarge, keep_possible
from .matchup import Matchup, turns_of
from .memory import Remembered

MOST_POSITIONS = 125_000
# A position's values are the chance of each verdict, and then the rounds to come.
ROUNDS = 3
VALUES_BY_VERDICT = np.diag([1.0, 1.0, 1.0, 0.0])


@dataclass(frozen=True)
class PairRound:
    moves: dict[Scores, float]  # The chance of each pair of points, with nobody out.
    endings: Floats  # The chance of each verdict by a fall.


@dataclass(frozen=True)
class Solution:
    board: Board
    layers: tuple[Floats, ...]  # The positions' values, by the number of unjudged rounds.

    @property
    def nbytes(self) -> int:
        return self.board.nbytes + sum(layer.nbytes for layer in self.layers)


def position_of(track: Track, state: State) -> Position:
    shortcuts = shortcuts_of(track)
    scores = shortcuts.simplest(tuple([state.scores[side] for side in state.still_in]))
    return Position(scores, max(0, shortcuts.unjudged_rounds - state.played))


def origins(setup: Setup, state: State) -> Iterator[Position]:
    """Where to solve from: the start, which serves the whole contest, or failing that from here.

    The choice never depends on what is cached, so neither does the last digit of an answer.
    """
    shortcuts = shortcuts_of(setup.track)
    starts = tuple([setup.sides[side].start for side in state.still_in])
    yield Position(shortcuts.simplest(starts), shortcuts.unjudged_rounds)
    yield position_of(setup.track, state)


def size_of(track: Track, moves: tuple[Scores, ...], origin: Position) -> int:
    return shortcuts_of(track).positions(origin.scores, reach_of(moves))


def too_many_positions(most: int) -> TooLarge:
    return TooLarge(f"its scores can stand in more than {most:,} ways")


@Remembered
def pair_round(matchup: Matchup, track: Track) -> PairRound:
    moves, endings = {}, np.zeros(ROUNDS)
    verdicts: dict[tuple[int, ...], int] = {}
    for points, fallen, chance in turns_of(matchup).possible:
        if not fallen:
            moves[points] = chance
            continue
        if fallen not in verdicts:
            verdicts[fallen] = _verdict_after_fall(matchup, track, fallen)
        endings[verdicts[fallen]] += chance
    return PairRound(moves, endings)


def _verdict_after_fall(matchup: Matchup, track: Track, fallen: tuple[int, ...]) -> int:
    setup = Setup(matchup.system, track, (Side("", 0), Side("", 0)), Hazard(0, fall_ends=True))
    winner = play.advance(setup, play.start(setup), (0, 0), fallen).winner
    return DRAW if winner is None else winner


@Remembered
def solution_of(matchup: Matchup, track: Track, origin: Position) -> Solution:
    one_round = pair_round(matchup, track)
    board = board_of(track, tuple(one_round.moves), origin)
    chances = np.array(list(one_round.moves.values()))
    gains = np.append(one_round.endings, 1.0)
    values = VALUES_BY_VERDICT[board.verdicts]
    for group in board.groups:
        values[group.members] = settle(group, chances, one_round.endings.sum(), gains, values)
    layers = [values]
    by_move = np.ascontiguousarray(board.targets.T)
    for in_view in board.in_view[1:]:
        onward = layers[-1].take(by_move[:, :in_view], axis=0)
        layers.append(keep_possible(np.einsum("m,mpv->pv", chances, onward) + gains))
    return Solution(board, tuple(layers))


def values_at(setup: Setup, state: State, matchup: Matchup) -> list[float]:
    track, here = setup.track, position_of(setup.track, state)
    for origin in origins(setup, state):
        solution = solution_of.known(matchup, track, origin)
        if solution is None:
            if size_of(track, tuple(pair_round(matchup, track).moves), origin) > MOST_POSITIONS:
                continue
            solution = solution_of(matchup, track, origin)
        number = solution.board.find(here)
        if number is not None:
            values: list[float] = solution.layers[here.unjudged][number].tolist()
            return values
    raise too_many_positions(MOST_POSITIONS)


def microseconds_for(setup: Setup, state: State, matchup: Matchup) -> float:
    """About how long `values_at` would take, from the times of its steps in the benchmark."""
    track, here = setup.track, position_of(setup.track, state)
    for origin in origins(setup, state):
        solution = solution_of.known(matchup, track, origin)
        if solution is None:
            size = size_of(track, tuple(pair_round(matchup, track).moves), origin)
            return size * (12 + origin.unjudged / 8) + 20 * origin.unjudged
        if solution.board.find(here) is not None:
            break
    return 0
