"""What a seduction adds to an ordinary contest."""

RANK_TRAIT = "Social rank"
FAME_TRAIT = "Fame"


def rank_malus(suitor_rank: int, target_rank: int, suitor_fame: int) -> int:
    """What the suitor loses to a gap in rank, whichever way it runs. One step costs nothing."""
    return max(0, 2 * (abs(suitor_rank - target_rank) - 1 - suitor_fame))
