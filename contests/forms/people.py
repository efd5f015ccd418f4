"""Joining a table, and a GM's hand on a seat."""

from typing import Any

from django import forms
from django.http import QueryDict

from contests import limits
from contests.models import Character, Seat

from .fields import Form, LineField


class JoinForm(Form):
    name = LineField(label="Your name", required=False)

    def __init__(self, free: list[tuple[int, str]], data: QueryDict | None) -> None:
        super().__init__(data)
        self.free = dict(free)
        self.fields["name"].widget.attrs |= {"autofocus": True, "autocomplete": "given-name"}
        self.fields["character"] = forms.TypedChoiceField(
            label="Who do you play?",
            choices=[*free, ("", "Nobody yet")],
            coerce=int,
            empty_value=None,
            initial="",
            required=False,
            widget=forms.RadioSelect,
            error_messages={"invalid_choice": "That character has just been taken. Pick another."},
        )

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        if data.get("name") == "":
            data["name"] = self.free.get(data.get("character") or 0, "")
            if not data["name"]:
                self.add_error("name", "Give a name, so that the table knows who you are.")
        return data


class CharactersField(forms.ModelMultipleChoiceField):  # type: ignore[type-arg]
    widget = forms.CheckboxSelectMultiple

    def label_from_instance(self, obj: Character) -> str:
        return f"{obj.name} (now {obj.seat.name})" if obj.seat else obj.name


class SeatForm(Form):
    name = LineField()

    def __init__(self, seat: Seat, data: QueryDict | None) -> None:
        super().__init__(data, initial={"name": seat.name, "characters": seat.characters.all()})
        playable = Character.objects.filter(table_id=seat.table_id, playable=True)
        self.fields["characters"] = CharactersField(
            playable.select_related("seat"), label="Plays", required=False
        )


class MessageForm(Form):
    text = LineField(limits.MESSAGE_LENGTH, label="Message")


class ProposalForm(Form):
    opponent = LineField(hint="the guard", label="Against")

    def __init__(self, presets: dict[str, str], data: QueryDict | None) -> None:
        super().__init__(data)
        self.fields["opponent"].widget.attrs["list"] = "opponents"
        self.fields["preset"] = forms.ChoiceField(
            label="Kind of contest",
            choices=list(presets.items()),
            initial=next(iter(presets)),
            widget=forms.RadioSelect,
        )
