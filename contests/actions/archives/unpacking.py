"""Checking a whole archive and turning it into unsaved rows, with no database."""

from collections.abc import Collection
from dataclasses import dataclass

import msgspec

from contests import limits
from contests.models import Character, Condition, SavedPreset, Seat, Trait
from contests.rules.contest import Side
from contests.rules.presets import Preset
from contests.rules.systems import SYSTEMS
from contests.rules.tracks import TRACKS

from . import shape
from .checks import at, check_fits, check_new, check_position, check_time, require, tidy_name
from .decoding import decode
from .rebuilding import Rebuilt, rebuild

# The file gives a lineup once for many rounds, but each round stores its own.
ROOM_FOR_LINEUPS = 256 * 2**20


@dataclass(frozen=True)
class Sheet:
    character: Character
    traits: list[Trait]
    conditions: list[Condition]


class Unpacked:
    """Each list is in the archive's order. A fault is a RulesError with its place."""

    def __init__(self, data: bytes) -> None:
        self.archive = archive = decode(data)
        self.name = tidy_name(archive.name)
        _check_one_of(archive.settings.system, SYSTEMS, "settings.system")
        for key in archive.recipes:
            require(not key.startswith(SavedPreset.KEY_PREFIX), "recipes", f"cannot have “{key}”")
        self.presets = self._presets()
        self.seats = self._seats()
        self.sheets = self._sheets()
        self.contests = self._contests()
        self._check_log()

    def _presets(self) -> list[SavedPreset]:
        presets: list[SavedPreset] = []
        names: set[str] = set()
        for index, kept in enumerate(self.archive.presets):
            with at(f"presets[{index}]"):
                check_new(tidy_name(kept.name), names)
                presets.append(SavedPreset(preset=_preset(kept)))
        return presets

    def _seats(self) -> list[Seat]:
        seats: list[Seat] = []
        names: set[str] = set()
        for index, kept in enumerate(self.archive.seats):
            with at(f"seats[{index}]"):
                seats.append(Seat(name=tidy_name(kept.name)))
                check_new(seats[-1].name, names)
        return seats

    def _sheets(self) -> list[Sheet]:
        sheets: list[Sheet] = []
        names: set[str] = set()
        for index, kept in enumerate(self.archive.characters):
            with at(f"characters[{index}]"):
                check_position(kept.seat, self.seats, "seat")
                seatable = kept.playable or kept.seat is None
                require(seatable, "seat", "only a playable character can have one")
                sheets.append(_sheet(kept, None if kept.seat is None else self.seats[kept.seat]))
                check_new(sheets[-1].character.name, names)
        return sheets

    def _contests(self) -> list[Rebuilt]:
        most = limits.OPEN_CONTESTS
        on_stage = sum(kept.on_stage for kept in self.archive.contests)
        require(on_stage <= most, "contests", f"at most {most} can be on stage")
        contests: list[Rebuilt] = []
        room = ROOM_FOR_LINEUPS
        for index, kept in enumerate(self.archive.contests):
            with at(f"contests[{index}]"):
                size = len(msgspec.json.encode(kept.opening))
                for moment in kept.rounds:
                    size = len(msgspec.json.encode(moment.lineup)) if moment.lineup else size
                    room -= size
                require(room >= 0, "rounds", "a table cannot hold so many rounds of this size")
                contests.append(rebuild(kept, self.sheets))
        return contests

    def _check_log(self) -> None:
        for index, entry in enumerate(self.archive.log):
            check_time(entry.at, f"log[{index}].at")
            check_position(entry.contest, self.contests, f"log[{index}].contest")
            check_position(entry.seat, self.seats, f"log[{index}].seat")


def _preset(kept: shape.Preset) -> Preset:
    _check_one_of(kept.system, SYSTEMS, "system")
    _check_one_of(kept.track, TRACKS, "track")
    known = {option.key for option in SYSTEMS[kept.system].options}
    require(kept.options.keys() <= known, "options", f"has one that {kept.system} does not")
    preset = msgspec.convert(kept, Preset, from_attributes=True)
    preset.setup(tuple(Side(role.name, role.number or 0, role.start) for role in preset.roles))
    return preset


def _sheet(kept: shape.Character, seat: Seat | None) -> Sheet:
    character = Character(name=tidy_name(kept.name), playable=kept.playable, notes=kept.notes)
    character.normalise()
    character.seat = seat
    sheet = Sheet(character, [], [])
    labels: set[str] = set()
    for index, each in enumerate(kept.traits):
        with at(f"traits[{index}]"):
            trait = Trait(character=character, **msgspec.structs.asdict(each))
            trait.normalise()
            tidy_name(trait.name)
            check_fits(trait.speciality, shape.Name, "speciality")
            check_fits(trait.word, shape.Word, "word")
            check_new(trait.label, labels)
            sheet.traits.append(trait)
    for index, condition in enumerate(kept.conditions):
        name = tidy_name(condition.name, f"conditions[{index}].name")
        sheet.conditions.append(Condition(character=character, name=name, amount=condition.amount))
    return sheet


def _check_one_of(key: str, choices: Collection[str], place: str) -> None:
    require(key in choices, place, f"must be one of {', '.join(choices)}")
