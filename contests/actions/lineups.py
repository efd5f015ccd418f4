"""Bringing a lineup into step with the sheets that it was made from."""

from collections.abc import Iterable
from dataclasses import replace

from contests.models import Character
from contests.rules.lineup import Lineup, Member, Party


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


def _refreshed_member(member: Member, character: Character) -> Member:
    sheet = character.sheet()
    # A trait that was given on the spot, or has been deleted since, keeps its number.
    parts = tuple(sheet.part(part.trait, part.times) or part for part in member.parts)
    conditions = character.as_member(parts).modifiers
    others = tuple(modifier for modifier in member.modifiers if not modifier.condition)
    return replace(member, parts=parts, modifiers=conditions + others)
