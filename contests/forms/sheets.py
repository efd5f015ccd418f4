"""A player's own sheet, as a form for a phone."""

from typing import Any

from django import forms
from django.http import QueryDict

from contests import limits
from contests.models import Character, Trait
from contests.models.codes import digest
from contests.rules import traits

from .fields import Form, LineField, NumberField

SPARE_ROWS = 3


class SheetForm(Form):
    name = LineField(label="Character’s name")
    seen = forms.Field(required=False, widget=forms.HiddenInput)  # The sheet as it was opened.

    def __init__(self, character: Character | None, data: QueryDict | None) -> None:
        name = character.name if character else ""
        stored = list(character.traits.all()) if character else []
        self.as_stored = _in_words(name, stored)
        seen = digest(self.as_stored)
        self.changed_meanwhile = data is not None and data.get("seen", seen) != seen
        if data is not None:
            data = data.copy()
            data["seen"] = seen
        super().__init__(data, initial={"name": name, "seen": seen})
        count = len(stored) + SPARE_ROWS
        if data is not None:
            count = sum(key.startswith("label") for key in data) + SPARE_ROWS * ("more" in data)
        self.row_count = min(count, limits.TRAITS_PER_CHARACTER)
        for row in range(self.row_count):
            length = 2 * limits.NAME_LENGTH + 2
            self.fields[f"label{row}"] = LineField(length, label="Trait", required=False)
            self.fields[f"value{row}"] = NumberField(label="Number", required=False)
            self.fields[f"word{row}"] = LineField(limits.WORD_LENGTH, label="Word", required=False)
        for row, trait in enumerate(stored):
            self.initial[f"label{row}"], self.initial[f"value{row}"] = trait.label, trait.value
            self.initial[f"word{row}"] = trait.word
        self.traits: list[Trait] = []

    def rows(self) -> list[list[forms.BoundField]]:
        columns = ("label", "value", "word")
        return [[self[f"{name}{row}"] for name in columns] for row in range(self.row_count)]

    def clean(self) -> dict[str, Any]:
        data, seen = self.cleaned_data, set()
        is_full = self.row_count == limits.TRAITS_PER_CHARACTER
        if is_full and ("more" in self.data or f"label{self.row_count}" in self.data):
            self.add_error(None, f"A sheet has at most {limits.TRAITS_PER_CHARACTER} traits.")
        for row in range(self.row_count):
            if not {f"label{row}", f"value{row}", f"word{row}"} <= data.keys():
                continue
            label, value = data[f"label{row}"], data[f"value{row}"]
            name, speciality = traits.split_label(label)
            if value is None:
                continue  # A trait with no number is off the sheet.
            if not label:
                self.add_error(f"label{row}", "Name the trait that has this number.")
            elif max(len(name), len(speciality)) > limits.NAME_LENGTH:
                self.add_error(f"label{row}", f"A name has at most {limits.NAME_LENGTH} letters.")
            elif traits.key(label) in seen:
                self.add_error(f"label{row}", f"{label} is on the sheet twice.")
            seen.add(traits.key(label))
            word = data[f"word{row}"]
            self.traits.append(Trait(name=name, speciality=speciality, value=value, word=word))
        as_typed = _in_words(data.get("name", ""), self.traits)
        if self.changed_meanwhile and as_typed != self.as_stored:
            raise forms.ValidationError(
                f"The sheet has changed since you opened it. It now reads: {self.as_stored}. "
                "Save again to replace that."
            )
        return data


def _in_words(name: str, sheet: list[Trait]) -> str:
    return ", ".join([name, *sorted(map(str, sheet))])
