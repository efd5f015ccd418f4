"""Slow odds take turns, so that they can never hold more than one of the server's threads."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from contests import odds
from contests.rules import play
from contests.rules.contest import Setup

FOREGONE = 0.95
DRAGGING_ROUNDS = 20

_slot = threading.Lock()


@contextmanager
def slot() -> Iterator[bool]:
    """Gives False at once if another calculation is under way. The page then asks again."""
    mine = _slot.acquire(blocking=False)
    try:
        yield mine
    finally:
        if mine:
            _slot.release()


@dataclass
class Prospect:
    """The odds of a contest that has yet to start."""

    setup: Setup
    outlook: odds.Outlook | None = None
    too_large: str = ""

    @property
    def pending(self) -> bool:
        return self.outlook is None and not self.too_large

    @property
    def foregone(self) -> bool:
        return self.outlook is not None and max(self.outlook.win) >= FOREGONE

    @property
    def drags(self) -> bool:
        return self.outlook is not None and self.outlook.expected_rounds > DRAGGING_ROUNDS


def prospect_of(setup: Setup, *, even_if_slow: bool) -> Prospect:
    state = play.start(setup)
    prospect = Prospect(setup)
    if even_if_slow or odds.is_quick(setup, state):
        try:
            prospect.outlook = odds.outlook(setup, state)
        except odds.TooLarge as error:
            prospect.too_large = str(error)
    return prospect
