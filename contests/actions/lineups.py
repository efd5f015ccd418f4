"""Bringing a lineup into step with the sheets that it was made from."""

from collections.abc import Iterable
from dataclasses import replace

from contests.models import Character, Contest
from contests.rules.lineup import Lineup, Member, Party
from contests.rules.numbers import plain


def with_party(lineup: Lineup, side: int, party: Party) -> Lineup:
    return (*lineup[:side], party, *lineup[side + 1 :])


def character_ids(lineup: Lineup) -> set[int]:
    return {m.character_id for party in lineup for m in party.members if m.character_id}


def refreshed(party: Party, characters: Iterable[Character]) -> Party:
    """The party with these characters' traits and conditions as their sheets now have them."""
    by_id = {character.pk: character for character in characters}
    members = (
        _refreshed_member(member, by_id[member.character_id])
        if member.character_id in by_id
        else member
        for member in party.members
    )
    return replace(party, members=tuple(members))


def offer_sheet_edits(contest: Contest, edited: Iterable[int]) -> None:
    """Ask the GM about each of these characters whose sheet differs from the contest's numbers."""
    edited = set(edited)
    offers = {pk: text for pk, text in contest.edited_sheets.items() if pk not in edited}
    for character in Character.objects.filter(pk__in=edited).with_sheets():
        for party in contest.lineup:
            if (new := refreshed(party, [character])).working() != party.working():
                ratings = f"{plain(party.rating)} would become {plain(new.rating)}"
                offers[character.pk] = f"{character.name}’s sheet has changed: {ratings}."
    contest.edited_sheets = offers


def taken_up_between(earlier: Lineup, later: Lineup) -> set[int]:
    """The characters whose traits or conditions differ between two lineups of one contest."""
    return {
        old.character_id
        for old_party, new_party in zip(earlier, later, strict=True)
        for old, new in zip(old_party.members, new_party.members, strict=True)
        if old.character_id and _from_sheet(old) != _from_sheet(new)
    }


def _from_sheet(member: Member) -> object:
    return member.parts, [modifier for modifier in member.modifiers if modifier.condition]


def _refreshed_member(member: Member, character: Character) -> Member:
    sheet = character.sheet()
    # A trait that was given on the spot, or has been deleted since, keeps its number.
    parts = tuple(sheet.part(part.trait, part.times) or part for part in member.parts)
    conditions = character.as_member(parts).modifiers
    others = tuple(modifier for modifier in member.modifiers if not modifier.condition)
    return replace(member, parts=parts, modifiers=conditions + others)
