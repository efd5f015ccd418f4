"""The archive's keys, types and bounds.

This is a public format, so it mirrors no model: a key may be added with a default, and none may be
renamed. A seat, character or contest is referred to by its position in its list.
"""

from datetime import datetime
from typing import Annotated, Literal

import msgspec
from msgspec import Meta

from contests import limits
from contests.models import LogEntry, Secrecy
from contests.rules.limits import MEMBERS, RATINGS, SIDES

FORMAT = "tabletop-table/1"
MOST_CONTESTS = 20_000
MOST_LOG_ENTRIES = 1_000_000

NO_NUL = r"\A[^\x00]*\Z"

Name = Annotated[str, Meta(max_length=limits.NAME_LENGTH, pattern=NO_NUL)]
Title = Annotated[str, Meta(max_length=limits.TITLE_LENGTH, pattern=NO_NUL)]
Word = Annotated[str, Meta(max_length=limits.WORD_LENGTH, pattern=NO_NUL)]
Sentence = Annotated[str, Meta(max_length=limits.SENTENCE_LENGTH, pattern=NO_NUL)]
Notes = Annotated[str, Meta(max_length=limits.NOTES_LENGTH, pattern=NO_NUL)]
# What the product puts together from names: a team, a trait's label, a whisper's two ends.
Label = Annotated[str, Meta(max_length=1_000, pattern=NO_NUL)]
LogText = Annotated[str, Meta(max_length=100_000, pattern=NO_NUL)]

Rating = Annotated[int, Meta(ge=RATINGS[0], le=RATINGS[-1])]
Number = Annotated[int, Meta(ge=-999_999, le=999_999)]
Position = Annotated[int, Meta(ge=0, le=999_999)]
Chance = Annotated[float, Meta(ge=0, le=1)]
Time = Annotated[datetime, Meta(tz=True)]


class Shape(msgspec.Struct, forbid_unknown_fields=True, omit_defaults=True):
    pass


class Settings(Shape):
    system: Name
    secrecy: Secrecy
    locked: bool
    players_see_odds: bool
    own_dice: bool
    players_edit_sheets: bool


class Term(Shape):
    choices: Annotated[tuple[Label, ...], Meta(min_length=1, max_length=limits.CHOICES_PER_TERM)]
    times: Rating = 1


Recipe = Annotated[tuple[Term, ...], Meta(max_length=limits.TERMS_PER_RECIPE)]


class Role(Shape):
    title: Label = ""
    recipe: Recipe = ()
    start: Number = 0
    lane: Label = ""
    name: Label = ""
    number: Number | None = None


class Hazard(Shape):
    difficulty: Rating
    fall_ends: bool = False


class Preset(Shape):
    name: Name
    system: Name
    opposition: Name
    track: Name
    size: Number
    roles: Annotated[tuple[Role, ...], Meta(min_length=SIDES[0], max_length=SIDES[-1])]
    tiebreak: bool = False
    options: dict[Name, Number] = {}
    hazard: Hazard | None = None
    hazard_name: Name = ""
    recipe: Recipe = ()
    teams: bool = False
    crowd: bool = False
    seduction: bool = False
    remembered_recipe: Recipe = ()


class Seat(Shape):
    name: Name


class Trait(Shape):
    name: Name
    value: Rating
    word: Word = ""
    speciality: Name = ""


class Condition(Shape):
    name: Name
    amount: Rating


class Character(Shape):
    name: Name
    playable: bool = False
    seat: Position | None = None
    notes: Notes = ""
    traits: Annotated[tuple[Trait, ...], Meta(max_length=limits.TRAITS_PER_CHARACTER)] = ()
    conditions: Annotated[
        tuple[Condition, ...], Meta(max_length=limits.CONDITIONS_PER_CHARACTER)
    ] = ()


class Modifier(Shape):
    name: Label
    amount: Number
    once: bool = False
    condition: bool = False


Modifiers = Annotated[tuple[Modifier, ...], Meta(max_length=100)]


class Part(Shape):
    trait: Label
    value: Number
    times: Rating = 1


class Member(Shape):
    name: Label
    parts: Annotated[tuple[Part, ...], Meta(max_length=limits.TERMS_PER_RECIPE)]
    modifiers: Modifiers = ()
    character: Position | None = None


class Party(Shape):
    name: Label
    members: Annotated[tuple[Member, ...], Meta(max_length=MEMBERS[-1])] = ()
    number: Number = 0
    adds_up: bool = True
    modifiers: Modifiers = ()
    lane: Label = ""


Lineup = Annotated[tuple[Party, ...], Meta(max_length=SIDES[-1])]


class Offer(Shape):
    side: Position
    mishap: Literal["slip", "fall"]
    round: Position
    answered: bool = False
    malus: Modifier | None = None
    put_out: bool = False


class Moment(Shape):
    """A contest between two rounds. With no lineup, it has the one that the last round left."""

    lineup: Lineup | None = None
    offers: tuple[Offer, ...] = ()
    odds: tuple[Chance, ...] | None = None


class Round(Moment):
    """The moment before a round's dice, and who entered them."""

    by: tuple[Label, ...] = ()
    typed_by: tuple[Label, ...] = ()
    hazard_typed_by: Label = ""


class SheetEdit(Shape):
    character: Position
    text: Label


class Now(Moment):
    caption: Sentence = ""
    sheet_edits: tuple[SheetEdit, ...] = ()


class Contest(Shape):
    record: msgspec.Raw
    started: Time
    secrecy: Secrecy
    opening: Lineup
    stances: tuple[Name, ...]
    rounds: tuple[Round, ...]
    now: Now
    kind: Name = ""
    hazard_name: Name = ""
    automatic: bool = False
    on_stage: bool = False
    batch: Position | None = None


class Entry(Shape, gc=False):
    at: Time
    kind: LogEntry.Kind
    text: LogText
    author: Label = ""
    contest: Position | None = None
    played: Position = 0
    veiled: LogText | None = None  # None where a veil changes nothing.
    undone_by: Label = ""
    private: bool = False
    seat: Position | None = None


class Archive(Shape):
    format: str
    name: Name
    settings: Settings
    recipes: Annotated[dict[Name, Recipe], Meta(max_length=100)]
    presets: Annotated[tuple[Preset, ...], Meta(max_length=limits.PRESETS_PER_TABLE)]
    seats: Annotated[tuple[Seat, ...], Meta(max_length=limits.SEATS_PER_TABLE)]
    characters: Annotated[tuple[Character, ...], Meta(max_length=limits.CHARACTERS_PER_TABLE)]
    contests: Annotated[tuple[Contest, ...], Meta(max_length=MOST_CONTESTS)]
    log: Annotated[tuple[Entry, ...], Meta(max_length=MOST_LOG_ENTRIES)]
