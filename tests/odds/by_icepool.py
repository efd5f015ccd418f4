"""Some contests worked out by icepool, from the published rules and with none of our code.

Each function gives the first side's chance to win.
"""

import icepool

COUNTED = {"offensive": (2, 0), "neutral": (1, 1), "defensive": (0, 2)}


def forget_all():
    icepool.d.cache_clear()
    icepool.generator.pool.PoolSource._new_raw.cache_clear()
    icepool.math.comb_row_cache.clear()


def tug_of_war(first, second, target):
    def grades(level):
        return icepool.d(20).map(
            lambda face: 3 if face == 1 else 0 if face == 20 else 2 if face <= level else 1
        )

    step = (grades(first + 10 - second) - grades(second + 10 - first)).sign()
    return _lead(step, target)


def duel(ratings, stances, target):
    return _lead(_clash(ratings, stances).map(lambda mine, theirs: mine - theirs), target)


def election(ratings, stances, shares, rounds):
    def convert(shares, points):
        (first, second), (mine, theirs) = shares, points
        pairs = min(mine, theirs, (100 - first - second) // 2)
        first, second = first + pairs, second + pairs
        if mine > theirs:
            first = min(100, first + mine - theirs)
            return first, min(second, 100 - first)
        second = min(100, second + theirs - mine)
        return min(first, 100 - second), second

    end = icepool.Die([shares]).map(convert, _clash(ratings, stances), repeat=rounds, star=False)
    return float(end.map(lambda first, second: first > second).probability(True))


def _clash(ratings, stances):
    def totals(rating, stance):
        offense, defense = COUNTED[stance]
        throws = icepool.d(10).pool(3).expand()
        return throws.map(lambda dice: (rating + dice[offense], rating + dice[defense]), star=False)

    def points(margin):
        return 5 if margin >= 7 else 3 if margin >= 4 else 1 if margin >= 1 else 0

    return icepool.map(
        lambda mine, theirs: (points(mine[0] - theirs[1]), points(theirs[0] - mine[1])),
        *map(totals, ratings, stances),
        star=False,
    )


def _lead(step, target):
    def move(lead, gain):
        return lead if abs(lead) >= target else max(-target, min(target, lead + gain))

    return float(icepool.Die([0]).map(move, step, repeat="inf").probability(target))
