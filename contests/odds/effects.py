"""What each stance would do in the coming round, against neutral opponents."""

from dataclasses import dataclass
from math import prod
from typing import Any

from contests.rules.contest import Setup, State
from contests.rules.systems import NEUTRAL, Mishap, System

from .chances import ALL_BUT_CERTAIN
from .dice import Hand, hand_of, hazard_totals, mishaps, points_between
from .memory import Remembered


@dataclass(frozen=True)
class StanceEffect:
    score: float  # The chance to score against at least one side.
    concede: float  # The chance that at least one side scores against this one.
    slip: float
    fall: float


def stance_effects(setup: Setup, state: State, side: int) -> dict[str, StanceEffect]:
    """Empty if the side has no stance to choose."""
    if not state.is_open or side not in state.still_in:
        return {}
    ratings = tuple(state.ratings[other] for other in state.still_in)
    place = state.still_in.index(side)
    return {
        stance: _effect(setup.system, ratings, state.difficulty, place, stance)
        for stance in setup.system.stances
    }


@Remembered
def _effect(
    system: System[Any], ratings: tuple[int, ...], difficulty: int | None, side: int, stance: str
) -> StanceEffect:
    mine = hand_of(system, ratings, side, stance)
    others = [other for other in range(len(ratings)) if other != side]
    rivals = [hand_of(system, ratings, other, NEUTRAL) for other in others]
    scores = [(points_between(system, mine, rival) > 0, rival.ways) for rival in rivals]
    concedes = [(points_between(system, rival, mine).T > 0, rival.ways) for rival in rivals]

    def chance_of(kind: Mishap) -> float:
        if difficulty is None:
            return 0.0
        _, ways = hazard_totals(system, difficulty)
        return _at_least_one(mine, [(mishaps(system, mine, difficulty, kind), ways)])

    return StanceEffect(
        _at_least_one(mine, scores),
        _at_least_one(mine, concedes),
        chance_of(Mishap.SLIP),
        chance_of(Mishap.FALL),
    )


def _at_least_one(mine: Hand, events: list[tuple[Any, Any]]) -> float:
    """An event is whether it happens, by my outcome and another roll's, and that roll's ways.

    The count is in Python's own integers: with twelve sides it outgrows NumPy's.
    """
    misses = [(~happens @ ways).tolist() for happens, ways in events]
    none: int = sum(map(prod, zip(mine.ways.tolist(), *misses, strict=True)))
    total = int(mine.ways.sum()) * prod(int(ways.sum()) for _, ways in events)
    return min((total - none) / total, ALL_BUT_CERTAIN) if none else 1.0
