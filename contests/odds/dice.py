"""Every way that one side's dice can fall, and what the rules make of each."""

from itertools import combinations
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from contests.rules.systems import Mishap, Roll, System
from contests.rules.systems.base import Places

from .chances import Ints
from .memory import Remembered

Outcomes = tuple[Any, ...]

OUTCOME_BYTES = 200


class View(NamedTuple):
    """A side's different outcomes, as far as some of its dice can tell them apart."""

    outcomes: Outcomes
    by_throw: Ints  # For every throw of the dice, its place among the outcomes.


class Hand(NamedTuple):
    """One side's roll, with the throws that count alike in every way merged into kinds."""

    scoring: View
    conceding: View
    risking: View
    kinds: Ints  # One throw of each kind.
    ways: Ints  # How many throws are of that kind.

    def places(self, view: View) -> Ints:
        return view.by_throw[self.kinds]

    @property
    def nbytes(self) -> int:
        return len(self.kinds) * OUTCOME_BYTES + 3 * self.scoring.by_throw.nbytes


@Remembered
def _all_throws(count: int, faces: int) -> Ints:
    """A row for every throw, its faces in rising order: the order of dice never matters."""
    dice = [die + 1 for die in np.unravel_index(np.arange(faces**count), (faces,) * count)]
    for low, high in combinations(range(count), 2):  # Quicker than sorting each short row.
        dice[low], dice[high] = np.minimum(dice[low], dice[high]), np.maximum(dice[low], dice[high])
    return np.array(dice).T


def _group(codes: Ints) -> tuple[Ints, Ints, Ints]:
    """The different codes in rising order, a place where each is found, and how often it is."""
    counts = np.bincount(codes)
    examples = np.empty_like(counts)
    examples[codes] = np.arange(len(codes))
    seen = counts.nonzero()[0]
    return seen, examples[seen], counts[seen]


class Rolls(NamedTuple):
    """One roll to stand for all the throws that agree in the dice that count."""

    examples: list[Roll]
    by_throw: Ints

    @property
    def nbytes(self) -> int:
        return len(self.examples) * OUTCOME_BYTES + self.by_throw.nbytes


@Remembered
def _rolls(system: System[Any], stance: str, counted: Places) -> Rolls:
    throws = _all_throws(system.dice_count, system.die_sides)
    codes = throws[:, counted[0]]
    for die in counted[1:]:
        codes = codes * system.die_sides + throws[:, die]
    seen, examples, _ = _group(codes)
    places = np.empty(seen[-1] + 1, np.intp)
    places[seen] = np.arange(len(seen))
    faces = throws.take(examples, axis=0).tolist()
    return Rolls([Roll(tuple(dice), stance) for dice in faces], places[codes])


def hand_of(system: System[Any], ratings: tuple[int, ...], side: int, stance: str) -> Hand:
    """`ratings` are those of the sides still in, and `side` is a place among them."""
    return _hand(system, ratings[side], ratings[:side] + ratings[side + 1 :], stance)


@Remembered
def _hand(system: System[Any], rating: int, rivals: tuple[int, ...], stance: str) -> Hand:
    def view_by(counted: Places) -> View:
        rolls, roll_by_throw = _rolls(system, stance, counted)
        places: dict[Any, int] = {}
        outcomes = [system.outcome(rating, rivals, roll) for roll in rolls]
        by_roll = np.array([places.setdefault(outcome, len(places)) for outcome in outcomes])
        return View(tuple(places), by_roll[roll_by_throw])

    scoring, conceding, risking = roles = system.dice_that_count(stance)
    views = {counted: view_by(counted) for counted in dict.fromkeys(roles)}
    first, *others = views.values()
    codes = first.by_throw
    for view in others:
        codes = codes * len(view.outcomes) + view.by_throw
    _, kinds, ways = _group(codes)
    return Hand(views[scoring], views[conceding], views[risking], kinds, ways)


def points_table(system: System[Any], scorers: Outcomes, conceders: Outcomes) -> Ints:
    return np.array([[system.points(mine, theirs) for theirs in conceders] for mine in scorers])


def points_between(system: System[Any], mine: Hand, theirs: Hand) -> Ints:
    """What each kind of my throws, a row, scores against each kind of theirs."""
    table = points_table(system, mine.scoring.outcomes, theirs.conceding.outcomes)
    return table.take(mine.places(mine.scoring), 0).take(theirs.places(theirs.conceding), 1)


@Remembered
def hazard_totals(system: System[Any], difficulty: int) -> tuple[list[int], Ints]:
    """Each total that the hazard can roll, and in how many ways."""
    throws = _all_throws(system.dice_count, system.die_sides)
    _, examples, counts = _group(throws @ system.die_sides ** np.arange(system.dice_count))
    ways: dict[int, int] = {}
    for dice, count in zip(throws[examples].tolist(), counts.tolist(), strict=True):
        total = system.hazard_total(difficulty, dice)
        ways[total] = ways.get(total, 0) + count
    return list(ways), np.array(list(ways.values()))


@Remembered
def mishap_table(
    system: System[Any], outcomes: Outcomes, difficulty: int, kind: Mishap
) -> NDArray[np.bool_]:
    """Whether each outcome, a row, meets this kind of mishap at each of the hazard's totals."""
    totals, _ = hazard_totals(system, difficulty)
    return np.array([[system.mishap(got, total) is kind for total in totals] for got in outcomes])


def mishaps(system: System[Any], hand: Hand, difficulty: int, kind: Mishap) -> NDArray[np.bool_]:
    """The same for each kind of a hand's throws."""
    return mishap_table(system, hand.risking.outcomes, difficulty, kind)[hand.places(hand.risking)]
