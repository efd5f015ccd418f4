"""What a track may promise about itself, so that its odds are quick to work out."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass

Scores = tuple[int, ...]


@dataclass(frozen=True, kw_only=True)
class Shortcuts:
    """A track that offers these promises three things.

    It ignores the sides that are out. Its verdict rests on the best two scores, and can only name
    the leader as winner, call a draw, or put out all but the leaders. With three or more sides,
    its scores are plain sums of points.

    Below, `reach` is the most points that a side can score in a round.
    """

    # The track gives no verdict before this many rounds, and ignores the count from then on.
    unjudged_rounds: int = 0
    # Whether its verdict rests only on who is ahead, and not on by how much.
    judges_by_order: bool = False
    # One set of scores to stand for all those from which play goes on alike.
    simplest: Callable[[Scores], Scores] = tuple
    # From two scores and the reach: about how many simplest scores the contest can come to.
    positions: Callable[[Scores, int], int]
    # From two scores and the reach: a value shared only by scores to which `add` adds alike.
    footing: Callable[[Scores, int], Hashable] = lambda scores, reach: None


def gaps(scores: Scores) -> Scores:
    """For a track on which only the differences between scores matter."""
    first = scores[0]
    return tuple([score - first for score in scores])
