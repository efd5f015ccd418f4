"""Every way that one side's dice can fall, and what the rules make of each."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from contests.rules.systems import Mishap, Roll, System

from .chances import Ints
from .memory import Remembered

ROLL_BYTES = 300


@dataclass(frozen=True)
class Throws:
    """One roll to stand for each set of rolls that count alike, and the size of that set."""

    rolls: tuple[Roll, ...]
    ways: Ints

    @property
    def nbytes(self) -> int:
        return len(self.rolls) * ROLL_BYTES


class Parts:
    """Numbers the outcomes by the part of them that matters, and keeps one outcome per number."""

    def __init__(self, part_of: Callable[[Any], Hashable]) -> None:
        self._part_of = part_of
        self._numbers: dict[Hashable, int] = {}
        self.examples: list[Any] = []

    def number(self, outcomes: Iterable[Any]) -> Ints:
        numbers = []
        for outcome in outcomes:
            number = self._numbers.setdefault(self._part_of(outcome), len(self.examples))
            if number == len(self.examples):
                self.examples.append(outcome)
            numbers.append(number)
        return np.array(numbers)


@dataclass(frozen=True)
class Hand:
    """The different outcomes that a side can roll, and in how many ways."""

    outcomes: tuple[Any, ...]
    ways: Ints
    scoring: Ints  # Each outcome's place in `scorers`.
    conceding: Ints
    scorers: list[Any]
    conceders: list[Any]

    @property
    def nbytes(self) -> int:
        return len(self.outcomes) * ROLL_BYTES


@Remembered
def _all_dice(count: int, faces: int) -> NDArray[np.int16]:
    """A row for every throw, its faces in rising order: the order of dice never matters."""
    return np.sort(np.indices((faces,) * count, np.int16).reshape(count, -1).T + 1)


@Remembered
def throws(system: System[Any], stance: str) -> Throws:
    dice = _all_dice(system.dice_count, system.die_sides)
    counted = dice[:, sorted(set(system.dice_that_count(stance)))].T
    codes = np.ravel_multi_index(tuple(counted), (system.die_sides + 1,) * len(counted))
    ways = np.bincount(codes)
    example = np.empty_like(ways)
    example[codes] = np.arange(len(codes))
    seen = ways.nonzero()
    rolls = tuple([Roll(tuple(faces), stance) for faces in dice[example[seen]].tolist()])
    return Throws(rolls, ways[seen])


def hand_of(system: System[Any], ratings: tuple[int, ...], side: int, stance: str) -> Hand:
    """`ratings` are those of the sides still in, and `side` is a place among them."""
    return _hand(system, ratings[side], ratings[:side] + ratings[side + 1 :], stance)


@Remembered
def _hand(system: System[Any], rating: int, rivals: tuple[int, ...], stance: str) -> Hand:
    thrown = throws(system, stance)
    ways: dict[Any, int] = {}
    for roll, count in zip(thrown.rolls, thrown.ways.tolist(), strict=True):
        outcome = system.outcome(rating, rivals, roll)
        ways[outcome] = ways.get(outcome, 0) + count
    scoring, conceding = Parts(system.scoring_part), Parts(system.conceding_part)
    return Hand(
        outcomes=tuple(ways),
        ways=np.array(list(ways.values())),
        scoring=scoring.number(ways),
        conceding=conceding.number(ways),
        scorers=scoring.examples,
        conceders=conceding.examples,
    )


def points_table(system: System[Any], scorers: list[Any], conceders: list[Any]) -> Ints:
    return np.array([[system.points(mine, theirs) for theirs in conceders] for mine in scorers])


def points_between(system: System[Any], mine: Hand, theirs: Hand) -> Ints:
    """What each of my outcomes, a row, scores against each of theirs."""
    table = points_table(system, mine.scorers, theirs.conceders)
    return table[mine.scoring[:, None], theirs.conceding]


@Remembered
def hazard_totals(system: System[Any], difficulty: int) -> dict[int, int]:
    """Each total that the hazard can roll, and in how many ways."""
    throws_alike = Counter(map(tuple, _all_dice(system.dice_count, system.die_sides).tolist()))
    ways: Counter[int] = Counter()
    for dice, count in throws_alike.items():
        ways[system.hazard_total(difficulty, dice)] += count
    return ways


@Remembered
def mishaps(
    system: System[Any], outcomes: tuple[Any, ...], difficulty: int, kind: Mishap
) -> NDArray[np.bool_]:
    """Whether each outcome, a row, meets this kind of mishap at each of the hazard's totals."""
    totals = hazard_totals(system, difficulty)
    return np.array([[system.mishap(got, total) is kind for total in totals] for got in outcomes])
