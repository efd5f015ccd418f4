"""Zero-sum games in which both sides choose at once, solved many at a time."""

from itertools import combinations

import numpy as np

from .chances import Floats, Ints
from .memory import Remembered


def best_mixes(tables: Floats) -> tuple[Floats, Floats]:
    """For each square table, the mix of rows that guarantees the most, and what it guarantees."""
    worst = tables.min(axis=2)
    mixes, values = np.eye(tables.shape[1])[worst.argmax(axis=1)], worst.max(axis=1)
    no_saddle = (values < tables.max(axis=1).min(axis=1)).nonzero()[0]
    if len(no_saddle):
        unsolved = tables[no_saddle]
        lowest = unsolved.min(axis=(1, 2), keepdims=True)
        spread = unsolved.max(axis=(1, 2), keepdims=True) - lowest
        mixes[no_saddle] = _mixed((unsolved - lowest) / spread, mixes[no_saddle])
        values[no_saddle] = np.einsum("gr,grc->gc", mixes[no_saddle], unsolved).min(axis=1)
    return mixes, values


def best_replies(tables: Floats) -> Floats:
    """The mix of columns that concedes the least."""
    return best_mixes(-tables.transpose(0, 2, 1))[0]


def _mixed(tables: Floats, best_pure: Floats) -> Floats:
    """Some best mix makes the columns of a square part of the table equal (Shapley and Snow).

    Every candidate is a real mix, judged on the whole table, so a degenerate part is harmless.
    """
    count, choices, _ = tables.shape
    candidates = [best_pure[:, None]]
    for size in range(2, choices + 1):
        rows, columns, minors = _square_parts(choices, size)
        parts = tables[:, rows[:, :, None], columns[:, None, :]]
        differences = parts[..., 1:] - parts[..., :1]
        weights = np.abs(_determinants(differences[:, :, minors]))
        weights[weights.sum(axis=2) == 0] = 1
        mixes = np.zeros((count, len(rows), choices))
        mixes[:, np.arange(len(rows))[:, None], rows] = weights / weights.sum(axis=2)[..., None]
        candidates.append(mixes)
    every = np.concatenate(candidates, axis=1)
    best: Floats = every[np.arange(count), (every @ tables).min(axis=2).argmax(axis=1)]
    return best


def _determinants(squares: Floats) -> Floats:
    """By expansion along the first row, which for tiny squares is far quicker than LAPACK."""
    size = squares.shape[-1]
    if size == 1:
        return squares[..., 0, 0]
    total = np.zeros(squares.shape[:-2])
    for column in range(size):
        others = [other for other in range(size) if other != column]
        total += (-1) ** column * squares[..., 0, column] * _determinants(squares[..., 1:, others])
    return total


@Remembered
def _square_parts(choices: int, size: int) -> tuple[Ints, Ints, Ints]:
    """The rows and the columns of each part, and for each of its rows the places of the others."""
    subsets = np.array(list(combinations(range(choices), size)))
    minors = np.array([[row for row in range(size) if row != left] for left in range(size)])
    return subsets.repeat(len(subsets), axis=0), np.tile(subsets, (len(subsets), 1)), minors
