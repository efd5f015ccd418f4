"""Seats, sheets, and the requests that wait for a GM."""

from dataclasses import dataclass

from django.utils import timezone

from contests import limits
from contests.models import Character, Claim, Lease, Proposal, Seat, Table
from contests.rules import traits
from contests.rules.presets import PRESETS

from .viewer import Viewer, audience_of


@dataclass(frozen=True)
class Person:
    id: int
    audience: str
    name: str
    characters: list[str]


@dataclass(frozen=True)
class SheetView:
    """A player's own character, without the GM's notes."""

    id: int
    name: str
    traits: list[tuple[int, str, str]]  # Each one's id, label and value as shown.
    conditions: list[str]


@dataclass(frozen=True)
class ProposalView:
    id: int
    character: str
    trait: str
    kind: str
    opponent: str
    # For the GM alone: a number to start from, if the opponent has no sheet with the trait.
    suggested: int | None = None


def people_view(table: Table) -> list[Person]:
    seated = Character.objects.filter(table=table, seat__isnull=False)
    played = list(seated.values_list("seat_id", "name"))
    return [
        Person(pk, audience_of(pk), name, [each for seat_id, each in played if seat_id == pk])
        for pk, name in table.seats.values_list("pk", "name")
    ]


def online_at(table_ids: list[int]) -> dict[int, set[str]]:
    online: dict[int, set[str]] = {table_id: set() for table_id in table_ids}
    for lease in Lease.objects.filter(table_id__in=table_ids, expires__gt=timezone.now()):
        online[lease.table_id].update(lease.people)
    return online


def sheets_view(seat: Seat) -> list[SheetView]:
    return [
        SheetView(
            character.pk,
            character.name,
            [(trait.pk, trait.label, trait.shown) for trait in character.traits.all()],
            [str(condition) for condition in character.conditions.all()],
        )
        for character in Character.objects.filter(seat=seat).with_sheets()
    ]


def free_characters(table: Table) -> list[tuple[int, str]]:
    return list(table.characters.filter(playable=True, seat=None).values_list("pk", "name"))


def live_claims(table: Table) -> list[Claim]:
    since = timezone.now() - limits.CLAIM_LIFE
    return list(Claim.objects.filter(seat__table=table, created__gt=since).select_related("seat"))


def proposals_view(viewer: Viewer) -> list[ProposalView]:
    proposals = viewer.table.proposals.select_related("character")
    if not viewer.is_gm:
        proposals = proposals.filter(character__seat=viewer.seat)
    return [
        ProposalView(
            proposal.pk,
            proposal.character.name,
            proposal.trait,
            PRESETS[proposal.preset].name,
            proposal.opponent,
            _suggested(proposal) if viewer.is_gm else None,
        )
        for proposal in proposals
    ]


def opponent_of(proposal: Proposal) -> Character | None:
    others = Character.objects.filter(table_id=proposal.table_id).exclude(pk=proposal.character_id)
    return others.filter(key=traits.key(proposal.opponent)).first()


def _suggested(proposal: Proposal) -> int | None:
    opponent = opponent_of(proposal)
    if opponent and opponent.sheet().part(proposal.trait):
        return None
    own = proposal.character.sheet().part(proposal.trait)
    return own.value if own else 0
