"""Fields that read what people type as they meant it."""

import re
from typing import Any

from django import forms
from django.core.exceptions import ValidationError

from contests import limits
from contests.rules import numbers, traits
from contests.rules.errors import RulesError
from contests.rules.limits import RATINGS
from contests.rules.systems import System

# Control characters and halves of surrogate pairs.
_NOT_TEXT = re.compile("[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\ud800-\udfff]")
_DIRECTION_OVERRIDES = re.compile("[\u202a-\u202e\u2066-\u2069]")


def _check_is_text(text: str) -> None:
    if _NOT_TEXT.search(text):
        raise ValidationError("This holds a control character that cannot be stored.")


class Form(forms.Form):
    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.label_suffix = ""


class LineField(forms.CharField):
    """One line of text, in any script."""

    def __init__(
        self, max_length: int = limits.NAME_LENGTH, hint: str = "", **options: Any
    ) -> None:
        super().__init__(max_length=max_length, **options)
        self.widget.attrs |= {"autocomplete": "off", "dir": "auto", "placeholder": hint or False}
        # The browser would cut a long paste short in silence.
        self.widget.attrs.pop("maxlength", None)

    def to_python(self, value: Any) -> str:
        text = super().to_python(value) or ""
        _check_is_text(text)
        return traits.tidy(_DIRECTION_OVERRIDES.sub("", text))


class ParagraphsField(forms.CharField):
    """Text of several lines."""

    def __init__(self, max_length: int, **options: Any) -> None:
        super().__init__(max_length=max_length, widget=forms.Textarea, **options)
        self.widget.attrs |= {"dir": "auto", "rows": 3}
        del self.widget.attrs["maxlength"]

    def to_python(self, value: Any) -> str:
        text = super().to_python(value) or ""
        _check_is_text(text)
        return re.sub(r"\r\n?", "\n", text)


class NumberField(forms.Field):
    def __init__(self, allowed: range = RATINGS, hint: str = "", **options: Any) -> None:
        super().__init__(**options)
        self.allowed = allowed
        self.widget.attrs |= {
            "autocomplete": "off",
            "class": "number",
            "placeholder": hint or False,
        }
        if allowed.start >= 0:  # A phone's number pad has no minus sign.
            self.widget.attrs["inputmode"] = "numeric"

    def to_python(self, value: Any) -> int | None:
        if value is None or not str(value).strip():
            return None
        try:
            number = numbers.whole_number(str(value))
            numbers.check_range(number, self.allowed)
        except RulesError as error:
            raise ValidationError(f"This {error.reason}.") from None
        except ValueError as error:
            raise ValidationError(f"{error}.") from None
        return number


class DiceField(forms.Field):
    """Real dice, as "1 5 9", "1,5,9" or "159". A d10's 0 is its 10."""

    def __init__(self, system: System[Any], **options: Any) -> None:
        super().__init__(**options)
        self.system = system
        self.widget.attrs |= {"autocomplete": "off", "inputmode": "numeric"}
        self.widget.attrs["placeholder"] = system.dice_name

    def prepare_value(self, value: Any) -> Any:
        return " ".join(map(str, value)) if isinstance(value, tuple) else value

    def to_python(self, value: Any) -> tuple[int, ...]:
        system = self.system
        words = re.findall(r"[^\s,;.]+", value or "")
        if len(words) == 1 and system.dice_count > 1 and system.die_sides <= 10:
            # A number pad has no space bar. "10" is one die, unless that leaves too few.
            run = words[0]
            words = list(run) if len(run) == system.dice_count else re.findall(r"10|.", run)
        try:
            faces = [numbers.whole_number(word) for word in words]
            dice = tuple(10 if face == 0 and system.die_sides == 10 else face for face in faces)
            if dice:
                system.check_dice(dice)
        except RulesError as error:
            raise ValidationError(f"Check the dice: {error.reason}.") from None
        except ValueError as error:
            raise ValidationError(f"{error}.") from None
        return dice


def first_error(form: forms.BaseForm) -> str:
    """For a form that has no room to show its errors."""
    name, errors = next(iter(form.errors.items()))
    label = form[name].label if name in form.fields else ""
    return f"{label}: {errors[0]}" if label else str(errors[0])
