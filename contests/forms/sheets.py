"""A player's own sheet, as a form for a phone."""

from typing import Any

from django import forms
from django.http import QueryDict

from contests import limits
from contests.models import Character, Trait
from contests.rules import traits

from .fields import Form, LineField, NumberField

SPARE_ROWS = 3


class SheetForm(Form):
    name = LineField(label="Character’s name")

    def __init__(self, character: Character | None, data: QueryDict | None) -> None:
        super().__init__(data, initial={"name": character.name if character else ""})
        stored = list(character.traits.all()) if character else []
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
            self.initial |= {f"label{row}": trait.label, f"value{row}": trait.value}
            self.initial[f"word{row}"] = trait.word
        self.traits: list[Trait] = []

    def rows(self) -> list[list[forms.BoundField]]:
        columns = ("label", "value", "word")
        return [[self[f"{name}{row}"] for name in columns] for row in range(self.row_count)]

    def clean(self) -> dict[str, Any]:
        data, seen = self.cleaned_data, set()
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
        return data
