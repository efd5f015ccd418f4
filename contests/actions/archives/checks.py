"""The checks that the parts of an archive share. A fault is a RulesError with its place."""

from collections.abc import Iterator, Sized
from contextlib import contextmanager
from datetime import datetime
from typing import Any

import msgspec

from contests.rules import traits
from contests.rules.errors import RulesError

from . import shape
from .decoding import in_plain_words

YEARS = range(1970, 9000)


@contextmanager
def at(place: str) -> Iterator[None]:
    try:
        yield
    except RulesError as error:
        inner = error.place if error.place[:1] in ("", "[") else f".{error.place}"
        raise RulesError(error.reason, place + inner) from None


def require(holds: object, place: str, reason: str) -> None:
    if not holds:
        raise RulesError(reason, place)


def check_fits(text: str, kind: Any, place: str) -> None:
    try:
        msgspec.convert(text, kind)
    except msgspec.ValidationError as error:
        raise in_plain_words(error, place) from None


def check_position(position: int | None, among: Sized, place: str) -> None:
    if position is not None and position >= len(among):
        raise RulesError(f"there is no {place.rpartition('.')[2]} {position}", place)


def check_time(time: datetime, place: str) -> None:
    require(time.year in YEARS, place, f"the year {time.year} is out of range")


def check_one_per_side(values: Sized, sides: Sized, place: str) -> None:
    require(len(values) == len(sides), place, f"needs {len(sides)} entries, one per side")


def tidy_name(text: str, place: str = "name") -> str:
    name = traits.tidy(text)
    require(name, place, "is blank")
    check_fits(name, shape.Name, place)  # Tidying lengthens a few letters.
    return name


def check_new(name: str, seen: set[str], place: str = "name") -> None:
    require(traits.key(name) not in seen, place, f"“{name}” appears twice")
    seen.add(traits.key(name))
