from collections.abc import Sequence
from dataclasses import dataclass

from .base import Standing, Track
from .shortcuts import Shortcuts, gaps


@dataclass(frozen=True)
class Lead(Track):
    """Won by getting far enough ahead of every other side."""

    kind = "lead"
    name = "Get a lead"
    size_label = "Lead to win"

    def judge(self, scores: Sequence[int], still_in: tuple[int, ...], played: int) -> Standing:
        first, second, *_ = sorted(still_in, key=lambda side: -scores[side])
        if scores[first] - scores[second] >= self.size:
            return Standing(still_in, over=True, winner=first)
        return Standing(still_in)

    def describe(self) -> str:
        return f"a lead of {self.size} ends it"

    def shortcuts(self) -> Shortcuts:
        return Shortcuts(simplest=gaps, positions=lambda scores, reach: 2 * (self.size + reach))
