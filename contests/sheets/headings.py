"""What the headings of a spreadsheet's columns mean."""

import re
from dataclasses import dataclass

from contests.rules import traits
from contests.sheets.cells import quoted, within
from contests.sheets.party import MAX_NAME

NAME, PLAYABLE, NOTES = "Name", "Playable", "Notes"
RESERVED = {heading.casefold(): heading for heading in (NAME, PLAYABLE, NOTES)}

# "Trait: Notes" heads a trait that is really called Notes.
TRAIT_PREFIX = re.compile(r"trait: *(?=.)", re.IGNORECASE)

WORD = re.compile(r"[^\s()/-]+")
SMALL_WORDS = {"a", "an", "and", "at", "by", "for", "in", "of", "on", "or", "the", "to", "with"}


@dataclass(frozen=True)
class TraitHeading:
    name: str
    speciality: str

    def __str__(self) -> str:
        return traits.label(self.name, self.speciality)


Heading = str | TraitHeading


def read_heading(text: str) -> Heading:
    text = within(traits.tidy(text), 3 * MAX_NAME, "A heading")
    if text.casefold() in RESERVED:
        return RESERVED[text.casefold()]
    if prefix := TRAIT_PREFIX.match(text):
        text = text[prefix.end() :]
    name, speciality = traits.split_label(text.replace("（", "(").replace("）", ")"))
    if not name:
        raise ValueError(f"{quoted(text)} does not name a trait.")
    return TraitHeading(
        within(name, MAX_NAME, "A trait's name"), within(speciality, MAX_NAME, "A speciality")
    )


def write_heading(label: str) -> str:
    mistakable = label.casefold() in RESERVED or TRAIT_PREFIX.match(label)
    return f"Trait: {label}" if mistakable else label


def title_case(text: str) -> str:
    """Make "Got a Nerve!" of "GOT A NERVE!". Abbreviations such as STR stay as they are."""
    if text.isupper() and len(text) <= 3:
        return text

    def recase(match: re.Match[str]) -> str:
        word = match[0].lower()
        inside = text[: match.start()].endswith(" ") and match.end() < len(text)
        return word if inside and word in SMALL_WORDS else word.capitalize()

    return WORD.sub(recase, text)
