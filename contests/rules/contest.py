"""A contest as it is set up, and as it stands."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from . import limits
from .errors import RulesError
from .numbers import check_range
from .systems import System
from .tracks import Track


@dataclass(frozen=True)
class Side:
    name: str
    rating: int
    start: int = 0


@dataclass(frozen=True)
class Hazard:
    difficulty: int
    fall_ends: bool = False


@dataclass(frozen=True)
class Setup:
    system: System[Any]
    track: Track
    sides: tuple[Side, ...]
    hazard: Hazard | None = None

    def __post_init__(self) -> None:
        if len(self.sides) not in limits.SIDES:
            raise RulesError(f"a contest has 2 to 12 sides, not {len(self.sides)}", "sides")
        for index, side in enumerate(self.sides):
            check_range(side.rating, limits.RATINGS, f"sides[{index}].rating")
            check_range(side.start, limits.HEAD_STARTS, f"sides[{index}].start")
        if self.hazard:
            if not self.system.takes_hazard:
                raise RulesError(f"the {self.system.key} system has no hazards", "hazard")
            check_range(self.hazard.difficulty, limits.RATINGS, "hazard.difficulty")
        self.track.check_starts([side.start for side in self.sides])


class Status(StrEnum):
    OPEN = "open"
    WON = "won"
    DRAW = "draw"


@dataclass(frozen=True)
class State:
    """A side is its index in the set-up. One that is out keeps its score and its rating."""

    scores: tuple[int, ...]
    still_in: tuple[int, ...]
    ratings: tuple[int, ...]
    difficulty: int | None = None
    played: int = 0
    status: Status = Status.OPEN
    winner: int | None = None

    @property
    def is_open(self) -> bool:
        return self.status is Status.OPEN

    def rivals_of(self, side: int) -> list[int]:
        """The ratings of the other sides still in."""
        return [self.ratings[other] for other in self.still_in if other != side]
