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
POSITION_BYTES = 200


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
    numbers: dict[Scores, int]  # Positions are numbered from the nearest to the farthest.
    targets: Ints  # By position and move.
    verdicts: Ints  # By position, once the track gives verdicts.
    groups: tuple[Group, ...]
    # By the number of unjudged rounds: how many positions are explored far enough ahead.
    in_view: tuple[int, ...]

    def find(self, position: Position) -> int | None:
        number = self.numbers.get(position.scores)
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


@Remembered
def board_of(track: Track, moves: tuple[Scores, ...], origin: Position) -> Board:
    """`moves` are the pairs of points that a round can bring."""
    shortcuts, reach = shortcuts_of(track), reach_of(moves)
    horizon = origin.unjudged + SPARE_ROUNDS if origin.unjudged else 0
    positions, depths, numbers = [origin.scores], [0], {origin.scores: 0}
    verdicts: list[int] = []
    targets: list[int] = []
    gains: dict[Hashable, list[Scores]] = {}
    cut_short = False
    for here, scores in enumerate(positions):
        verdicts.append(_verdict(track, scores, shortcuts.unjudged_rounds))
        if verdicts[here] != OPEN and depths[here] >= horizon:
            targets += [here] * len(moves)
            cut_short = True
            continue
        first, second = scores
        footing = shortcuts.footing(scores, reach)
        if footing not in gains:
            added = [track.add(scores, move) for move in moves]
            gains[footing] = [(mine - first, theirs - second) for mine, theirs in added]
        for mine, theirs in gains[footing]:
            after: Scores = (first + mine, second + theirs)
            number = numbers.get(after)
            if number is None:
                after = shortcuts.simplest(after)
                number = numbers.setdefault(after, len(positions))
                if number == len(positions):
                    positions.append(after)
                    depths.append(depths[here] + 1)
            targets.append(number)

    in_view = [len(positions)] * (origin.unjudged + 1)
    if cut_short:
        farthest = horizon - np.arange(1, origin.unjudged + 1)
        in_view[1:] = np.searchsorted(depths, farthest, side="right").tolist()
    table = np.array(targets, np.intp).reshape(len(positions), len(moves))
    judged = np.array(verdicts)
    return Board(numbers, table, judged, _groups(positions, table, judged), tuple(in_view))


def _verdict(track: Track, scores: Scores, played: int) -> int:
    standing = track.judge(scores, (0, 1), played)
    if not standing.over:
        return OPEN
    return DRAW if standing.winner is None else standing.winner


def _groups(positions: list[Scores], targets: Ints, verdicts: Ints) -> tuple[Group, ...]:
    """Where the sum of the scores never falls, each sum is a group, the highest first."""
    members = (verdicts == OPEN).nonzero()[0]
    if not len(members):
        return ()
    sums = np.array([first + second for first, second in positions])
    onward = targets[members]
    batches = [members]
    if ((sums[onward] >= sums[members, None]) | (verdicts[onward] != OPEN)).all():
        members = members[np.argsort(-sums[members], kind="stable")]
        batches = np.split(members, np.diff(sums[members]).nonzero()[0] + 1)
    places = np.full(len(positions), -1)
    groups = []
    for batch in batches:
        own = np.arange(len(batch))
        places[batch] = own
        inner = places[targets[batch]]
        places[batch] = -1
        tangled = bool(((inner >= 0) & (inner != own[:, None])).any())
        groups.append(Group(batch, targets[batch], inner, tangled))
    return tuple(groups)
