"""Every position that two sides can reach on a track, and where each round's points lead."""

from collections.abc import Hashable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from contests.rules.tracks import Shortcuts, Track
from contests.rules.tracks.shortcuts import Scores

from .chances import Ints
from .memory import Remembered

# A verdict is the place of the winner, or one of these.
DRAW, OPEN = 2, 3
# Exploring a little further keeps in view what other stances or a granted Success can reach.
SPARE_ROUNDS = 2
POSITION_BYTES = 250
CODE_BASE = 2**24  # Over twice any score or gap that the rules allow.
HALF_BASE = CODE_BASE // 2


class Position(NamedTuple):
    scores: Scores  # In their simplest form.
    unjudged: int  # Rounds still to play before the track gives any verdict.


@dataclass(frozen=True)
class Group:
    """Open positions that can be solved together, once the groups before them are."""

    members: Ints
    targets: Ints  # By member and move: the position that it leads to.
    inner: Ints  # The same as a place among the members, or -1 if it leaves them.
    tangled: bool  # Whether any member leads to another.


@dataclass(frozen=True)
class Board:
    numbers: dict[int, int]  # By code. Positions are numbered from the nearest to the farthest.
    targets: Ints  # By position and move.
    verdicts: Ints  # By position, once the track gives verdicts.
    groups: tuple[Group, ...]
    # By the number of unjudged rounds: how many positions are explored far enough ahead.
    in_view: tuple[int, ...]

    def find(self, position: Position) -> int | None:
        number = self.numbers.get(_code(*position.scores))
        if number is None or position.unjudged >= len(self.in_view):
            return None
        return number if number < self.in_view[position.unjudged] else None

    @property
    def nbytes(self) -> int:
        return len(self.numbers) * POSITION_BYTES + 3 * self.targets.nbytes


def reach_of(moves: tuple[Scores, ...]) -> int:
    return max((abs(points) for move in moves for points in move), default=0)


@Remembered
def shortcuts_of(track: Track) -> Shortcuts:
    shortcuts = track.shortcuts()
    if shortcuts is None:
        raise ValueError(f"the {track.kind} track offers no shortcuts")
    return shortcuts


class _Numbering(dict[int, int]):
    """From the code of some scores to the number of their position, given as they are met."""

    def __init__(self, shortcuts: Shortcuts) -> None:
        self._simplest = shortcuts.simplest
        self.positions: list[Scores] = []

    def __missing__(self, code: int) -> int:
        first, second = divmod(code + HALF_BASE, CODE_BASE)
        scores = (first, second - HALF_BASE)
        simplest = self._simplest(scores)
        if simplest == scores:
            number = len(self.positions)
            self.positions.append(scores)
        else:
            number = self[_code(*simplest)]
        self[code] = number
        return number


def _code(first: int, second: int) -> int:
    """Two scores as one number, so that a round's gains are added in a single step."""
    return first * CODE_BASE + second


@Remembered
def board_of(track: Track, moves: tuple[Scores, ...], origin: Position) -> Board:
    """`moves` are the pairs of points that a round can bring."""
    shortcuts, reach = shortcuts_of(track), reach_of(moves)
    numbers = _Numbering(shortcuts)
    positions = numbers.positions
    horizon = origin.unjudged + SPARE_ROUNDS if origin.unjudged else 0
    verdicts: list[int] = []
    targets: list[int] = []
    verdict_by_key: dict[Hashable, int] = {}
    gains: dict[Hashable, list[int]] = {}
    within = [numbers[_code(*origin.scores)] + 1]  # How many positions, by rounds from the origin.
    cut_short = False
    for here, scores in enumerate(positions):
        if here == within[-1]:
            within.append(len(positions))
        first, second = scores
        key = (first > second) - (first < second) if shortcuts.judges_by_order else here
        if key not in verdict_by_key:
            verdict_by_key[key] = _verdict(track, scores, shortcuts.unjudged_rounds)
        verdicts.append(verdict_by_key[key])
        if len(within) > horizon and verdicts[here] != OPEN:
            targets += [here] * len(moves)
            cut_short = True
            continue
        code, footing = _code(first, second), shortcuts.footing(scores, reach)
        if footing not in gains:
            gains[footing] = _gains(track, scores, moves)
        for gain in gains[footing]:
            targets.append(numbers[code + gain])

    in_view = [len(positions)] * (origin.unjudged + 1)
    if cut_short:
        in_view[1:] = [within[horizon - rounds] for rounds in range(1, len(in_view))]
    table = np.fromiter(targets, np.intp, len(targets)).reshape(len(positions), len(moves))
    judged = np.array(verdicts)
    return Board(numbers, table, judged, _groups(positions, table, judged), tuple(in_view))


def _gains(track: Track, scores: Scores, moves: tuple[Scores, ...]) -> list[int]:
    """What each move adds to the code of these scores."""
    before = _code(*scores)
    return [_code(*track.add(scores, move)) - before for move in moves]


def _verdict(track: Track, scores: Scores, played: int) -> int:
    standing = track.judge(scores, (0, 1), played)
    if not standing.over:
        return OPEN
    return DRAW if standing.winner is None else standing.winner


def _groups(positions: list[Scores], targets: Ints, verdicts: Ints) -> tuple[Group, ...]:
    """Where the sum of the scores never falls, each sum is a group, the highest first."""
    is_open = verdicts == OPEN
    members = is_open.nonzero()[0]
    if not len(members):
        return ()
    sums = np.array([first + second for first, second in positions])
    onward = targets.take(members, axis=0)
    batches = [members]
    if not np.count_nonzero((sums[onward] < sums[members][:, None]) & is_open[onward]):
        members = members[np.argsort(-sums[members], kind="stable")]
        batches = np.split(members, np.diff(sums[members]).nonzero()[0] + 1)
    places = np.full(len(positions), -1)
    groups = []
    for batch in batches:
        own = np.arange(len(batch))
        places[batch] = own
        onward = targets.take(batch, axis=0)
        inner = places[onward]
        places[batch] = -1
        tangled = bool(np.count_nonzero((inner >= 0) & (inner != own[:, None])))
        groups.append(Group(batch, onward, inner, tangled))
    return tuple(groups)
