"""The one head start or modifier that brings a contest closest to even."""

from bisect import bisect_left
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Literal

from contests.rules import play
from contests.rules.contest import Setup, State
from contests.rules.errors import RulesError
from contests.rules.systems import NEUTRAL

from .chances import outlook_of
from .estimate import Sample
from .forecast import in_doubt, is_pair, outlook

Kind = Literal["start", "modifier"]
Wins = tuple[float, ...]

# Work is counted, not timed, so that the answer is the same on any machine. A unit is about 1 µs.
MOST_WORK = 600_000
MOST_POSITIONS = 16_000
ROUGH_COPIES = 2500
# A change must narrow the gap by more than rounding, or than the noise of a rough estimate.
EXACT_GAIN, ROUGH_GAIN = 1e-9, 0.03


@dataclass(frozen=True)
class Evening:
    side: int
    kind: Kind
    amount: int  # To add to that side's start or rating.
    win: Wins
    exact: bool = True  # If not, `win` is a rough estimate, good to about 0.03.


def even_up(setup: Setup) -> Evening | None:
    """Closest to even is the least gap between the best chance and the worst.

    Raises TooLarge if the search would not fit in a web request.
    """
    search = _Search(setup)
    wins = search.wins_after(0, "start", 0)
    assert wins is not None
    least_gain = EXACT_GAIN if search.exact else ROUGH_GAIN
    if _gap(wins) <= least_gain:
        return None
    underdog, favourite = wins.index(min(wins)), wins.index(max(wins))
    changes: list[tuple[int, Kind, int]] = [
        (underdog, "modifier", 1),
        (underdog, "start", 1),
        (favourite, "modifier", -1),
        (favourite, "start", -1),
    ]
    best, best_gap = None, _gap(wins)
    for side, kind, sign in changes:
        for amount in search.amounts_around_even(side, kind, sign):
            after = search.wins_after(side, kind, amount)
            if after and _gap(after) < best_gap - (EXACT_GAIN if best else least_gain):
                best, best_gap = Evening(side, kind, amount, after, search.exact), _gap(after)
    return best


class _Search:
    def __init__(self, setup: Setup) -> None:
        self._setup = setup
        self._stances = (NEUTRAL,) * len(setup.sides)
        self._tried: dict[State, Wins] = {}
        self._work = 0.0
        self.exact = is_pair(setup, play.start(setup))

    def amounts_around_even(self, side: int, kind: Kind, sign: int) -> list[int]:
        """The last amount that leaves the side short of its fair share, and the first beyond."""

        def far_enough(steps: int) -> bool:
            wins = self.wins_after(side, kind, sign * steps)
            if wins is None:
                return True
            others = wins[:side] + wins[side + 1 :]
            return sign * (wins[side] - (min(others) + max(others)) / 2) >= 0

        steps = _first(far_enough)
        return [sign * (steps - 1), sign * steps]

    def wins_after(self, side: int, kind: Kind, amount: int) -> Wins | None:
        """None if the rules do not allow the change."""
        sides = list(self._setup.sides)
        if kind == "start":
            sides[side] = replace(sides[side], start=sides[side].start + amount)
        else:
            sides[side] = replace(sides[side], rating=sides[side].rating + amount)
        try:
            state = play.start(replace(self._setup, sides=tuple(sides)))
        except RulesError:
            return None
        if state not in self._tried:
            self._tried[state] = self._exact(state) if self.exact else self._rough(state)
        return self._tried[state]

    def _exact(self, state: State) -> Wins:
        return outlook(self._setup, state).win

    def _rough(self, state: State) -> Wins:
        sample = Sample(self._setup, state, self._stances)
        sample.play(ROUGH_COPIES, MOST_WORK - self._work)
        self._work += sample.work
        return outlook_of(in_doubt(self._setup, state, sample.endings), 0, exact=False).win


def _gap(wins: Wins) -> float:
    return max(wins) - min(wins)


def _first(holds: Callable[[int], bool]) -> int:
    """The first positive number for which something holds, given that it holds from there on."""
    high = 1
    while not holds(high):
        high *= 2
    return bisect_left(range(high), True, lo=high // 2 + 1, key=holds)
