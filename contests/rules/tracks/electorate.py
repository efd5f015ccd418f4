from collections.abc import Sequence
from dataclasses import dataclass

from ..errors import RulesError
from ..numbers import check_range
from .rounds import Rounds

VOTERS = 100


@dataclass(frozen=True)
class Electorate(Rounds):
    """A set number of rounds in which each point wins a percent of the voters."""

    kind = "electorate"
    name = "Win the voters"
    start_label = "Share of the voters (%)"
    score_unit = "%"

    def add(self, scores: Sequence[int], points: Sequence[int]) -> tuple[int, ...]:
        # Matched points go first and in pairs, so that the order of the sides never matters.
        pairs = min(*points, self.undecided(scores) // 2)
        shares = [score + pairs for score in scores]
        ahead, behind = (0, 1) if points[0] >= points[1] else (1, 0)
        shares[ahead] = min(VOTERS, shares[ahead] + points[ahead] - points[behind])
        shares[behind] = min(shares[behind], VOTERS - shares[ahead])
        return tuple(shares)

    def undecided(self, scores: Sequence[int]) -> int:
        return VOTERS - sum(scores)

    def check_starts(self, starts: Sequence[int]) -> None:
        if len(starts) != 2:
            raise RulesError("an electorate has exactly two sides", "sides")
        for side, share in enumerate(starts):
            check_range(share, range(VOTERS + 1), f"sides[{side}].start")
        if self.undecided(starts) < 0:
            raise RulesError(f"the shares add up to {sum(starts)}%, over 100%", "sides[1].start")
