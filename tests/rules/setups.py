"""Short ways to set up a contest."""

from contests.rules.contest import Setup, Side
from contests.rules.systems import SYSTEMS
from contests.rules.tracks import TRACKS

CLASH, RACE = SYSTEMS["middle_die"]("clash"), SYSTEMS["middle_die"]("race")
DIRECT, INDIRECT = SYSTEMS["roll_under"]("direct"), SYSTEMS["roll_under"]("indirect")
Lead, FirstTo, Rounds, Electorate = (
    TRACKS[kind] for kind in ("lead", "first_to", "rounds", "electorate")
)


def contest(system, track, ratings, starts=None, hazard=None):
    starts = starts or [0] * len(ratings)
    sides = zip("ABCDEFGHIJKL", ratings, starts, strict=False)
    return Setup(system, track, tuple(Side(*side) for side in sides), hazard)


def election(rounds=6):
    return contest(CLASH, Electorate(rounds), (14, 17), (47, 38))
