"""A round's points and falls for many copies of a contest. Rows are sides, columns copies."""

from itertools import permutations
from typing import Any

import numpy as np

from contests.rules.contest import Setup, State
from contests.rules.systems import Mishap

from .chances import Ints
from .dice import hand_of, hazard_totals, mishap_table, points_table
from .matchup import distinct_rows, matchup_of

SCORING, CONCEDING, RISKING = range(3)


class Dealer:
    def __init__(self, setup: Setup, state: State, stances: tuple[str, ...], seed: int) -> None:
        self._system, self._state, self._stances = setup.system, state, stances
        self._difficulty = matchup_of(setup, state, stances).deadly_difficulty
        self._random = np.random.default_rng(seed)
        self._throws = setup.system.die_sides**setup.system.dice_count
        self._numbers: dict[Any, int] = {}  # Of every outcome met so far.
        self._lineups: dict[int, Ints] = {}  # By the sides still in, a bit for each.
        self._tabled = 0

    def deal(self, still_in: Any) -> tuple[Any, Any]:
        sides, copies = still_in.shape
        outcomes, throws = self._roll(still_in)
        rows = (outcomes[SCORING] * (self._tabled + 1)).take(throws)
        columns = (outcomes[CONCEDING] + 1).take(throws)
        columns *= still_in  # Nobody scores in column 0.
        points = np.zeros((sides, copies), np.int16)
        for side, other in permutations(self._state.still_in, 2):
            points[side] += self._points.take(rows[side] + columns[other])
        points *= still_in
        if self._difficulty is None:
            return points, np.zeros_like(still_in)
        totals = self._totals.take(self._random.integers(self._throws, size=copies))
        return points, self._falls[outcomes[RISKING].take(throws), totals] & still_in

    def _roll(self, still_in: Any) -> tuple[Ints, Ints]:
        """A table of outcomes by role, lineup, side and throw, and each roll's cell in a role."""
        sides, copies = still_in.shape
        cells = self._random.integers(self._throws, size=(sides, copies))
        cells += self._throws * np.arange(sides)[:, None]
        lineups = [sum(1 << side for side in self._state.still_in)]
        if self._system.heeds_rivals and not still_in[list(self._state.still_in)].all():
            rows, places = distinct_rows([(1 << np.arange(sides)) @ still_in])
            lineups = [lineup for (lineup,) in rows]
            cells += places * (sides * self._throws)
        outcomes = np.stack([self._outcomes_in(lineup) for lineup in lineups], axis=1)
        if self._tabled < len(self._numbers):
            self._make_tables()
        return outcomes, cells

    def _outcomes_in(self, lineup: int) -> Ints:
        if lineup not in self._lineups:
            members = [side for side in self._state.still_in if lineup >> side & 1]
            ratings = tuple(self._state.ratings[side] for side in members)
            table = np.zeros((3, len(self._stances), self._throws), np.intp)
            for place, side in enumerate(members):
                hand = hand_of(self._system, ratings, place, self._stances[side])
                for role, view in enumerate([hand.scoring, hand.conceding, hand.risking]):
                    table[role, side] = np.array(list(map(self._number, view.outcomes)))[
                        view.by_throw
                    ]
            self._lineups[lineup] = table
        return self._lineups[lineup]

    def _number(self, outcome: Any) -> int:
        return self._numbers.setdefault(outcome, len(self._numbers))

    def _make_tables(self) -> None:
        system, outcomes = self._system, tuple(self._numbers)
        points = points_table(system, outcomes, outcomes)
        self._points = np.pad(points, ((0, 0), (1, 0))).astype(np.int16).ravel()
        if self._difficulty is not None:
            _, ways = hazard_totals(system, self._difficulty)
            self._totals = np.arange(len(ways)).repeat(ways)
            self._falls = mishap_table(system, outcomes, self._difficulty, Mishap.FALL)
        self._tabled = len(outcomes)
