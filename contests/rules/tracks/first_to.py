from collections.abc import Sequence
from dataclasses import dataclass

from .base import Standing, Track, leaders


@dataclass(frozen=True)
class FirstTo(Track):
    """Won by reaching a target while alone at the top."""

    kind = "first_to"
    name = "First to a target"
    size_label = "Points to win"

    def judge(self, scores: Sequence[int], still_in: tuple[int, ...], played: int) -> Standing:
        first, *level_with_first = leaders(scores, still_in)
        if scores[first] >= self.size and not level_with_first:
            return Standing(still_in, over=True, winner=first)
        return Standing(still_in)

    def describe(self) -> str:
        return f"first to {self.size}"
