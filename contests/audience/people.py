"""Seats, sheets, and the requests that wait for a GM."""

from dataclasses import dataclass
from datetime import datetime

from django.db.models import QuerySet
from django.utils import timezone

from contests import limits
from contests.models import Character, Claim, Condition, Lease, Proposal, Seat, Table, Trait
from contests.models.prepared import prepared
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
    played = _playable(table.pk)
    return [
        Person(pk, audience_of(pk), name, [each for _, each, seat_id in played if seat_id == pk])
        for pk, name in seat_names(table.pk)
    ]


@prepared
def seat_names(table_id: int) -> QuerySet[Seat, tuple[int, str]]:
    return Seat.objects.filter(table_id=table_id).values_list("pk", "name")


@prepared
def _playable(table_id: int) -> QuerySet[Character, tuple[int, str, int | None]]:
    playable = Character.objects.filter(table_id=table_id, playable=True)
    return playable.values_list("pk", "name", "seat_id")


def online_with(viewer: Viewer) -> set[str]:
    leased = _leased(viewer.table.pk, timezone.now())
    return {viewer.audience, *(person for (people,) in leased for person in people)}


@prepared
def _leased(table_id: int, now: datetime) -> QuerySet[Lease, tuple[tuple[str, ...]]]:
    return Lease.objects.filter(table_id=table_id, expires__gt=now).values_list("people")


def online_at(table_ids: list[int]) -> dict[int, set[str]]:
    online: dict[int, set[str]] = {table_id: set() for table_id in table_ids}
    for lease in Lease.objects.filter(table_id__in=table_ids, expires__gt=timezone.now()):
        online[lease.table_id].update(lease.people)
    return online


def sheets_view(seat: Seat) -> list[SheetView]:
    own_traits, conditions = _traits_of(seat.pk), _conditions_of(seat.pk)
    return [
        SheetView(
            pk,
            name,
            [(each.pk, each.label, each.shown) for each in own_traits if each.character_id == pk],
            [str(each) for each in conditions if each.character_id == pk],
        )
        for pk, name, seat_id in _playable(seat.table_id)
        if seat_id == seat.pk
    ]


@prepared
def _traits_of(seat_id: int) -> QuerySet[Trait]:
    return Trait.objects.filter(character__seat_id=seat_id)


@prepared
def _conditions_of(seat_id: int) -> QuerySet[Condition]:
    return Condition.objects.filter(character__seat_id=seat_id)


def free_characters(table: Table) -> list[tuple[int, str]]:
    return [(pk, name) for pk, name, seat_id in _playable(table.pk) if seat_id is None]


def live_claims(table: Table) -> list[Claim]:
    return _claims(table.pk, timezone.now() - limits.CLAIM_LIFE)


@prepared
def _claims(table_id: int, since: datetime) -> QuerySet[Claim]:
    return Claim.objects.filter(seat__table_id=table_id, created__gt=since).select_related("seat")


def proposals_view(viewer: Viewer) -> list[ProposalView]:
    proposals = _proposals(viewer.table.pk)
    if not viewer.is_gm:
        seat = viewer.seat
        proposals = [each for each in proposals if seat and each.character.seat_id == seat.pk]
    suggested = _suggested(viewer.table, proposals) if viewer.is_gm and proposals else {}
    return [
        ProposalView(
            proposal.pk,
            proposal.character.name,
            proposal.trait,
            PRESETS[proposal.preset].name,
            proposal.opponent,
            suggested.get(proposal.pk),
        )
        for proposal in proposals
    ]


@prepared
def _proposals(table_id: int) -> QuerySet[Proposal]:
    return Proposal.objects.filter(table_id=table_id).select_related("character")


def opponent_of(proposal: Proposal) -> Character | None:
    others = Character.objects.filter(table_id=proposal.table_id).exclude(pk=proposal.character_id)
    return others.filter(key=traits.key(proposal.opponent)).first()


def _suggested(table: Table, proposals: list[Proposal]) -> dict[int, int]:
    pairs = {each: (each.character.key, traits.key(each.opponent)) for each in proposals}
    named = table.characters.filter(key__in={key for pair in pairs.values() for key in pair})
    sheets = {each.key: each.sheet() for each in named.prefetch_related("traits")}
    suggested = {}
    for proposal, (own, other) in pairs.items():
        parts = {key: sheets[key].part(proposal.trait) for key in (own, other) if key in sheets}
        if other == own or not parts.get(other):
            suggested[proposal.pk] = part.value if (part := parts.get(own)) else 0
    return suggested
