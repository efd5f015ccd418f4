"""The raw values of a set-up form, and the buttons that rearrange them.

Sides and terms have keys that never change, so removing one renames no other's fields.
"""

import re
import secrets
from collections.abc import Iterable
from urllib.parse import urlencode

from django.http import QueryDict

from contests import limits
from contests.rules.limits import MEMBERS, SIDES
from contests.rules.presets import Preset, Role
from contests.rules.recipes import Recipe, Term

SHARED = "all"  # The prefix of the recipe that every side uses unless it has its own.
_KEY = re.compile(r"[a-z]\d{1,4}")
_NOT_IN_ADDRESS = re.compile(rf"(do|token|tried)$|{SHARED}-")
_ID = re.compile(r"[0-9]{1,18}")


class Draft:
    def __init__(self, data: QueryDict | None = None) -> None:
        self.data = data.copy() if data is not None else QueryDict(mutable=True)

    @classmethod
    def from_preset(cls, key: str, preset: Preset, remembered: Recipe = ()) -> "Draft":
        draft, hazard = cls(), preset.hazard
        draft.put(
            preset=key,
            token=secrets.token_hex(8),
            system=preset.system,
            opposition=preset.opposition,
            track=preset.track,
            size=preset.size,
            tiebreak=preset.tiebreak,
            hazard=bool(hazard),
            hazard_name=preset.hazard_name,
            difficulty=hazard.difficulty if hazard else 13,
            fall_ends=bool(hazard and hazard.fall_ends),
            **preset.options,
        )
        draft.put_recipe(SHARED, preset.recipe or remembered)
        for role in preset.roles:
            draft.add_side(role)
        return draft

    def put(self, prefix: str = "", /, **values: object) -> None:
        for name, value in values.items():
            text = {True: "on", False: ""}[value] if isinstance(value, bool) else value
            self.data[f"{prefix}-{name}" if prefix else name] = "" if text is None else str(text)

    def get(self, name: str) -> str:
        return str(self.data.get(name, ""))

    def as_query(self) -> str:
        """For an address: only the values that describe the contest."""
        pairs = [(name, value) for name, values in self.data.lists() for value in values if value]
        kept = [pair for pair in pairs if not _NOT_IN_ADDRESS.match(pair[0])]
        return urlencode(kept, errors="replace")

    # Sides

    @property
    def each(self) -> bool:
        """Whether every side but the last has a contest of its own against the last."""
        return bool(self.get("each"))

    @property
    def most_sides(self) -> int:
        return SIDES[-1] + self.each

    def sides(self) -> list[str]:
        return self._keys("side")[: SIDES[-1] + 2]

    def members(self, side: str) -> list[int]:
        ids = [int(text) for text in self.data.getlist(f"{side}-member") if _ID.fullmatch(text)]
        return list(dict.fromkeys(ids))[: MEMBERS[-1] + 1]

    def is_vacant(self, side: str) -> bool:
        return not (self.members(side) or self.get(f"{side}-name") or self.get(f"{side}-number"))

    def add_side(self, role: Role | None = None) -> str:
        role, sides = role or Role(), self.sides()
        side = self._new_key("s", sides)
        for name in [name for name in self.data if name.startswith(f"{side}-")]:
            del self.data[name]
        sides.insert(len(sides) - self.each, side)
        self.data.setlist("side", sides)
        self.put(side, name=role.name, number=role.number, start=role.start or "", lane=role.lane)
        if role.recipe:
            self.put_recipe(side, role.recipe)
        return side

    def remove_side(self, side: str) -> None:
        """The last two sides stay, and so does the opponent of a batch: they are emptied."""
        sides = self.sides()
        if len(sides) > SIDES[0] and not (self.each and side == sides[-1]):
            self.data.setlist("side", [other for other in sides if other != side])
        else:
            self.set_members(side, [])

    def set_members(self, side: str, members: Iterable[int]) -> None:
        self.data.setlist(f"{side}-member", list(map(str, members)))
        self.put(side, name="", number="")

    def toggle(self, character: int, *, playable: bool, teams: bool = False) -> None:
        """Take a character out if it is in, or else give it the first vacant side.

        With none vacant it gets a new side, or between teams it joins the smallest.
        """
        sides = self.sides()
        for side in sides:
            if character in (members := self.members(side)):
                members.remove(character)
                if members:
                    self.data.setlist(f"{side}-member", list(map(str, members)))
                else:
                    self.remove_side(side)
                return
        open_to = sides if not self.each else sides[:-1] if playable else sides[-1:]
        side = next(filter(self.is_vacant, open_to), "")
        if self.each and not playable and sides and not self.members(sides[-1]):
            side = sides[-1]
        manned = list(filter(self.members, sides))
        if teams and manned and not side and not self.each:
            smallest = min(manned, key=lambda team: len(self.members(team)))
            self.data.appendlist(f"{smallest}-member", str(character))
        elif side or len(sides) < self.most_sides:
            self.set_members(side or self.add_side(), [character])

    def pit_each(self, characters: Iterable[int]) -> None:
        """Give each of these a contest against one opponent."""
        characters = list(characters)[: SIDES[-1]]
        sides = self.sides()
        while len(sides) < SIDES[0]:
            sides.append(self.add_side())
        first, opponent = sides[0], sides[-1]
        if set(self.members(opponent)) & set(characters):
            self.set_members(opponent, [])
        self.data.setlist("side", [first, opponent])
        self.put(each=True)
        for index, character in enumerate(characters):
            side = self.add_side() if index else first
            self.set_members(side, [character])
            self.put(side, start=self.get(f"{first}-start"), lane=self.get(f"{first}-lane"))
            if index and self.terms(first):
                self.copy_recipe(first, side)

    def take_new_members(self) -> bool:
        """Move whoever was picked from a team's list into that team."""
        picked = {side: self.get(f"{side}-add") for side in self.sides()}
        for side, character in picked.items():
            if _ID.fullmatch(character):
                self.data.appendlist(f"{side}-member", character)
            self.put(side, add="")
        return any(picked.values())

    # Recipes

    def terms(self, owner: str) -> list[str]:
        return self._keys(f"{owner}-term")[: limits.TERMS_PER_RECIPE]

    def choices(self, owner: str, term: str) -> list[str]:
        return self.data.getlist(f"{owner}-{term}-trait")[: limits.CHOICES_PER_TERM] or [""]

    def put_recipe(self, owner: str, recipe: Recipe) -> None:
        self.data.setlist(f"{owner}-term", [])
        for term in recipe or (Term(("",)),):
            self.add_term(owner, term.choices, term.times)

    def has_recipe(self, owner: str) -> bool:
        return any(any(self.choices(owner, term)) for term in self.terms(owner))

    def copy_recipe(self, source: str, owner: str) -> None:
        self.data.setlist(f"{owner}-term", [])
        for term in self.terms(source):
            self.add_term(owner, self.choices(source, term), self.get(f"{source}-{term}-times"))

    def add_term(self, owner: str, choices: Iterable[str] = ("",), times: object = 1) -> None:
        terms = self.terms(owner)
        term = self._new_key("t", terms)
        self.data.setlist(f"{owner}-term", [*terms, term])
        self.data.setlist(f"{owner}-{term}-trait", list(choices))
        self.put(f"{owner}-{term}", times=times)

    def add_choice(self, owner: str, term: str) -> None:
        self.data.setlist(f"{owner}-{term}-trait", [*self.choices(owner, term), ""])

    def remove_term(self, owner: str, term: str) -> None:
        self.data.setlist(f"{owner}-term", [other for other in self.terms(owner) if other != term])

    def rearrange(self, button: str) -> None:
        """Do what one of the form's buttons asks, where that needs no table."""
        match button.split(":"):
            case ["add-side"] if len(self.sides()) < self.most_sides:
                self.add_side()
            case ["remove-side", side]:
                self.remove_side(side)
            case ["add-term", owner]:
                self.add_term(owner)
            case ["add-choice", owner, term]:
                self.add_choice(owner, term)
            case ["remove-term", owner, term]:
                self.remove_term(owner, term)
            case ["own-recipe", side]:
                self.copy_recipe(SHARED, side)

    def _keys(self, name: str) -> list[str]:
        return list(dict.fromkeys(filter(_KEY.fullmatch, self.data.getlist(name))))

    def _new_key(self, letter: str, taken: list[str]) -> str:
        return f"{letter}{max((int(key[1:]) for key in taken), default=0) + 1}"
