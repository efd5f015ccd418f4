"""Many copies of one contest, played side by side in arrays. Rows are sides, columns copies."""

from dataclasses import replace
from itertools import permutations
from typing import Any

import numpy as np

from contests.rules import play
from contests.rules.contest import Setup, State
from contests.rules.systems import Mishap

from .chances import Ints
from .dice import Parts, hand_of, hazard_totals, mishaps, points_table
from .matchup import distinct_rows, matchup_of

# What becomes of a copy after a round.
GOES_ON, LEADERS_GO_ON, LEADER_WINS, DRAWN = range(4)
FAR_BEHIND = -(2**30)


class Dealer:
    """Draws a round's points and falls for every copy."""

    def __init__(self, setup: Setup, state: State, stances: tuple[str, ...], seed: int) -> None:
        self._system, self._state, self._stances = setup.system, state, stances
        self._difficulty = matchup_of(setup, state, stances).deadly_difficulty
        self._random = np.random.default_rng(seed)
        self._throws = setup.system.die_sides**setup.system.dice_count
        self._outcomes = Parts(lambda outcome: outcome)
        self._lineups: dict[int, Any] = {}
        self._tabled = 0

    def deal(self, still_in: Any) -> tuple[Any, Any]:
        sides, copies = still_in.shape
        outcomes = self._roll(still_in)
        scoring, conceding = self._scoring.take(outcomes), self._conceding.take(outcomes)
        if not still_in.all():
            conceding *= still_in  # Against column 0 nobody scores.
        points = np.zeros((sides, copies), np.int16)
        for side, other in permutations(self._state.still_in, 2):
            points[side] += self._points.take(scoring[side] + conceding[other])
        points *= still_in
        if self._difficulty is None:
            return points, np.zeros_like(still_in)
        totals = self._totals.take(self._random.integers(self._throws, size=copies))
        return points, self._falls[outcomes, totals] & still_in

    def _roll(self, still_in: Any) -> Ints:
        sides, copies = still_in.shape
        cells = self._random.integers(self._throws, size=(sides, copies))
        cells += self._throws * np.arange(sides)[:, None]
        lineups = [sum(1 << side for side in self._state.still_in)]
        if self._system.heeds_rivals and not still_in[list(self._state.still_in)].all():
            rows, places = distinct_rows([(1 << np.arange(sides)) @ still_in])
            lineups = [lineup for (lineup,) in rows]
            cells += places * (sides * self._throws)
        outcomes = np.array([self._outcomes_by_throw(lineup) for lineup in lineups])
        if self._tabled < len(self._outcomes.examples):
            self._make_tables()
        return outcomes.take(cells)

    def _outcomes_by_throw(self, lineup: int) -> Any:
        if lineup not in self._lineups:
            members = [side for side in self._state.still_in if lineup >> side & 1]
            ratings = tuple(self._state.ratings[side] for side in members)
            table = np.zeros((len(self._stances), self._throws), np.intp)
            for place, side in enumerate(members):
                hand = hand_of(self._system, ratings, place, self._stances[side])
                table[side] = self._outcomes.number(hand.outcomes).repeat(hand.ways)
            self._lineups[lineup] = table
        return self._lineups[lineup]

    def _make_tables(self) -> None:
        system, outcomes = self._system, tuple(self._outcomes.examples)
        scoring, conceding = Parts(system.scoring_part), Parts(system.conceding_part)
        self._conceding = conceding.number(outcomes) + 1
        self._scoring = scoring.number(outcomes) * (len(conceding.examples) + 1)
        points = points_table(system, scoring.examples, conceding.examples)
        self._points = np.pad(points, ((0, 0), (1, 0))).astype(np.int16).ravel()
        if self._difficulty is not None:
            ways = list(hazard_totals(system, self._difficulty).values())
            self._totals = np.arange(len(ways)).repeat(ways)
            self._falls = mishaps(system, outcomes, self._difficulty, Mishap.FALL)
        self._tabled = len(outcomes)


class Crowd:
    def __init__(self, setup: Setup, state: State, dealer: Dealer, copies: int) -> None:
        self._setup, self._state, self._dealer = setup, state, dealer
        self._shortcuts = setup.track.shortcuts()
        self._fates: dict[tuple[int, int], int] = {}
        self._played = state.played
        self._scores = np.tile(np.array(state.scores, np.int32)[:, None], copies)
        self._still_in = np.zeros(self._scores.shape, bool)
        self._still_in[list(state.still_in)] = True

    def __len__(self) -> int:
        return int(self._scores.shape[1])

    def play_round(self) -> Ints:
        """Drop the copies that end, and count them by winner, with the draws last."""
        points, fallen = self._dealer.deal(self._still_in)
        advance = self._advance_by_leaders if self._shortcuts else self._advance_one_by_one
        over, winners = advance(points, fallen)
        self._played += 1
        if len(winners):
            self._scores = self._scores.compress(~over, axis=1)
            self._still_in = self._still_in.compress(~over, axis=1)
        return np.bincount(winners, minlength=len(self._scores) + 1)

    def _advance_by_leaders(self, points: Any, fallen: Any) -> tuple[Any, Ints]:
        self._scores += points
        self._still_in &= ~fallen
        scores = np.where(self._still_in, self._scores, FAR_BEHIND)
        best, second = scores[0], np.full(len(self), FAR_BEHIND, np.int32)
        for row in scores[1:]:
            best, second = np.maximum(best, row), np.maximum(second, np.minimum(best, row))
        # As in `play.advance`, the track is not asked when fewer than two sides are left.
        fates = np.where(best == FAR_BEHIND, DRAWN, LEADER_WINS)
        contested = second > FAR_BEHIND
        if contested.any():
            rows, places = distinct_rows([best[contested], (best - second)[contested]])
            fates[contested] = np.array([self._fate(*row) for row in rows]).take(places)
        if (thinned := fates == LEADERS_GO_ON).any():
            self._still_in &= ~thinned | (scores == best)
        over = fates >= LEADER_WINS
        return over, np.where(fates[over] == DRAWN, len(scores), scores[:, over].argmax(axis=0))

    def _fate(self, best: int, margin: int) -> int:
        """Ask the track about the best two, and a third side that stands for the rest."""
        assert self._shortcuts
        if self._played + 1 < self._shortcuts.unjudged_rounds:
            return GOES_ON
        fate = self._fates.get((best, margin))
        if fate is None:
            scores = (best, best - margin, best - margin - 1)
            standing = self._setup.track.judge(scores, (0, 1, 2), self._played + 1)
            if standing.over:
                fate = DRAWN if standing.winner is None else LEADER_WINS
            else:
                fate = GOES_ON if 2 in standing.still_in else LEADERS_GO_ON
            self._fates[best, margin] = fate
        return fate

    def _advance_one_by_one(self, points: Any, fallen: Any) -> tuple[Any, Ints]:
        sides = len(points)
        copies = np.concatenate([self._scores, self._still_in, points, fallen]).T
        distinct, places = np.unique(copies, axis=0, return_inverse=True)
        states = [self._advance(*copy) for copy in distinct.reshape(-1, 4, sides).tolist()]
        self._scores = np.array([state.scores for state in states])[places].T
        still_in = [[side in state.still_in for side in range(sides)] for state in states]
        self._still_in = np.array(still_in)[places].T
        over = np.array([not state.is_open for state in states])[places]
        winners = np.array([sides if state.winner is None else state.winner for state in states])
        return over, winners[places][over]

    def _advance(
        self, scores: list[int], still_in: list[int], points: list[int], fallen: list[int]
    ) -> State:
        state = replace(
            self._state,
            scores=tuple(scores),
            still_in=tuple(side for side, is_in in enumerate(still_in) if is_in),
            played=self._played,
        )
        return play.advance(
            self._setup, state, points, [side for side, fell in enumerate(fallen) if fell]
        )
