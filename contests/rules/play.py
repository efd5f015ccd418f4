"""The moves of a contest. Each takes a state and gives the next."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from . import limits
from .contest import Setup, State, Status
from .errors import RulesError
from .numbers import check_range
from .systems import Mishap, Roll


@dataclass(frozen=True)
class SideResult:
    roll: Roll
    outcome: Any  # The system's own kind of Outcome.
    points: int
    mishap: Mishap | None


@dataclass(frozen=True)
class RoundResult:
    sides: tuple[SideResult | None, ...]  # None for a side that was out.
    hazard_dice: tuple[int, ...]
    hazard_total: int | None
    before: State
    after: State


def start(setup: Setup) -> State:
    return State(
        scores=tuple(side.start for side in setup.sides),
        still_in=tuple(range(len(setup.sides))),
        ratings=tuple(side.rating for side in setup.sides),
        difficulty=setup.hazard.difficulty if setup.hazard else None,
    )


def play_round(
    setup: Setup, state: State, rolls: Sequence[Roll | None], hazard_dice: Sequence[int] = ()
) -> RoundResult:
    _check_round(setup, state, rolls, hazard_dice)
    system = setup.system
    hazard_total = None
    if state.difficulty is not None:
        hazard_total = system.hazard_total(state.difficulty, hazard_dice)
    outcomes = {
        side: system.outcome(state.ratings[side], state.rivals_of(side), roll)
        for side, roll in enumerate(rolls)
        if roll
    }

    def result_of(side: int, roll: Roll) -> SideResult:
        mine = outcomes[side]
        points = sum(system.points(mine, outcomes[other]) for other in outcomes if other != side)
        mishap = None if hazard_total is None else system.mishap(mine, hazard_total)
        return SideResult(roll, mine, points, mishap)

    results = tuple(result_of(side, roll) if roll else None for side, roll in enumerate(rolls))
    after = advance(
        setup,
        state,
        points=[result.points if result else 0 for result in results],
        fallen=[side for side, got in enumerate(results) if got and got.mishap is Mishap.FALL],
    )
    return RoundResult(results, tuple(hazard_dice), hazard_total, state, after)


def advance(
    setup: Setup, state: State, points: Sequence[int], fallen: Collection[int] = ()
) -> State:
    """Count a round's points. Falls come after the points, and before the track is judged."""
    out = fallen if setup.hazard and setup.hazard.fall_ends else ()
    counted = replace(
        state,
        scores=setup.track.add(state.scores, points),
        still_in=tuple(side for side in state.still_in if side not in out),
        played=state.played + 1,
    )
    return _judged(setup, counted)


def rerate(state: State, ratings: Mapping[int, int], difficulty: int | None = None) -> State:
    """Put new ratings, by side, and a new difficulty in force from the coming round on."""
    for rating in ratings.values():
        check_range(rating, limits.RATINGS, "rating")
    if difficulty is not None:
        if state.difficulty is None:
            raise RulesError("this contest has no hazard", "difficulty")
        check_range(difficulty, limits.RATINGS, "difficulty")
    return replace(
        state,
        ratings=tuple(ratings.get(side, rating) for side, rating in enumerate(state.ratings)),
        difficulty=state.difficulty if difficulty is None else difficulty,
    )


def withdraw(setup: Setup, state: State, side: int) -> State:
    _check_open(state)
    _check_in(state, side)
    still_in = tuple(other for other in state.still_in if other != side)
    return _judged(setup, replace(state, still_in=still_in))


def end_early(state: State, winner: int | None) -> State:
    _check_open(state)
    if winner is not None:
        _check_in(state, winner)
    return _ended(state, winner)


def _judged(setup: Setup, state: State) -> State:
    if len(state.still_in) < 2:
        return _ended(state, state.still_in[0] if state.still_in else None)
    standing = setup.track.judge(state.scores, state.still_in, state.played)
    if standing.over:
        return _ended(state, standing.winner)
    return replace(state, still_in=standing.still_in)


def _ended(state: State, winner: int | None) -> State:
    return replace(state, status=Status.DRAW if winner is None else Status.WON, winner=winner)


def _check_open(state: State) -> None:
    if not state.is_open:
        raise RulesError("the contest has already ended")


def _check_in(state: State, side: int) -> None:
    if side not in state.still_in:
        raise RulesError(f"side {side} is not in the contest")


def _check_round(
    setup: Setup, state: State, rolls: Sequence[Roll | None], hazard_dice: Sequence[int]
) -> None:
    _check_open(state)
    if len(rolls) != len(setup.sides):
        raise RulesError(f"needs {len(setup.sides)} entries, one per side", "rolls")
    for side, roll in enumerate(rolls):
        try:
            _check_roll(setup, state, side, roll)
        except RulesError as error:
            raise error.within(f"rolls[{side}]") from None
    if setup.hazard:
        try:
            setup.system.check_dice(hazard_dice)
        except RulesError as error:
            raise error.within("hazard") from None
    elif hazard_dice:
        raise RulesError("this contest has no hazard", "hazard")


def _check_roll(setup: Setup, state: State, side: int, roll: Roll | None) -> None:
    if side not in state.still_in:
        if roll:
            raise RulesError("this side is out, so its entry must be null")
    elif roll is None:
        raise RulesError("this side is still in, so it needs a roll")
    else:
        setup.system.check_roll(roll)
