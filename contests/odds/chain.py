"""Solving an absorbing Markov chain with no subtraction, so that slim chances keep their digits.

The chance of leaving a position is the sum of the ways out, never one minus the chance of staying.
This is the elimination of Grassmann, Taksar and Heyman.
"""

import numpy as np

from .board import Group
from .chances import Floats, TooLarge, keep_possible

ENDLESS = "with these stances it might never end"


def settle(group: Group, chances: Floats, ending: Floats, gains: Floats, values: Floats) -> Floats:
    """The values of a group's members, given the `values` of the positions beyond it.

    For each member, `chances` has the chance of each move, `ending` the chance that the round ends
    the contest whatever the scores, and `gains` what the round itself adds to each value.
    """
    outward = chances * (group.inner < 0)
    known = np.einsum("pm,pmv->pv", outward, values[group.targets]) + gains
    leaving = outward.sum(axis=1) + ending
    if not group.tangled:
        if not leaving.all():
            raise TooLarge(ENDLESS)
        return keep_possible(known / leaving[:, None])
    size = len(group.members)
    member, move = (group.inner >= 0).nonzero()
    cells = member * size + group.inner[member, move]
    inward = np.broadcast_to(chances, group.inner.shape)[member, move]
    within = np.bincount(cells, inward, size * size).reshape(size, size)
    return _eliminate(np.column_stack([within, leaving, known]))


def _eliminate(rows: Floats) -> Floats:
    """A row has the chance of reaching each member, then that of leaving, then known values."""
    size = len(rows)
    for pivot in range(size):
        onward = rows[pivot, pivot + 1 :]
        moving = onward[: size - pivot].sum()
        if not moving:
            raise TooLarge(ENDLESS)
        onward /= moving
        rows[pivot, pivot] = 0
        rows[:, pivot + 1 :] += keep_possible(rows[:, pivot, None]) * keep_possible(onward)
    return keep_possible(rows[:, size + 1 :])
