from collections.abc import Sequence
from dataclasses import dataclass

from .base import Standing, Track, leaders
from .shortcuts import Shortcuts, gaps


@dataclass(frozen=True)
class Rounds(Track):
    """Won by the top score after a set number of rounds."""

    kind = "rounds"
    name = "A set number of rounds"
    size_key = "rounds"
    size_label = "Rounds"
    takes_tiebreak = True

    def judge(self, scores: Sequence[int], still_in: tuple[int, ...], played: int) -> Standing:
        if played < self.size:
            return Standing(still_in)
        top = leaders(scores, still_in)
        if len(top) == 1:
            return Standing(still_in, over=True, winner=top[0])
        return Standing(top) if self.tiebreak else Standing(still_in, over=True)

    def describe(self) -> str:
        length = "one round" if self.size == 1 else f"{self.size} rounds"
        return f"{length} with tiebreak" if self.tiebreak else length

    def shortcuts(self) -> Shortcuts:
        return Shortcuts(
            unjudged_rounds=self.size,
            judges_by_order=True,
            simplest=gaps,
            positions=lambda scores, reach: 2 * reach * (self.size + 1) + 1,
        )
