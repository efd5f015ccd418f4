"""From a table's rows to its archive."""

from collections.abc import Iterable, Mapping
from typing import Any, TypeVar

import msgspec

from contests.audience.viewer import Viewer
from contests.models import Contest, Round, SavedPreset, Secrecy, Table
from contests.models.records import record_of
from contests.models.values import Mark, Offer
from contests.rules import record
from contests.rules.lineup import Lineup, Member

from ..change import Refusal, changing
from . import shape

T = TypeVar("T")
Positions = Mapping[int | None, int]


def export(table: Table) -> bytes:
    # Reading a long log under the lock would hold up play, so try without it first.
    rows = _Rows(table.pk)
    if not Table.objects.filter(pk=table.pk, version=rows.table.version).exists():
        with changing(Viewer(table), even_if_archived=True):
            rows = _Rows(table.pk)
    return _encode(_archive(rows))


class _Rows:
    def __init__(self, table_id: int) -> None:
        table = Table.objects.filter(pk=table_id).first()
        if table is None:
            raise Refusal("This table has been deleted.")
        self.table = table
        self.presets = list(table.presets.all())
        self.seats = list(table.seats.all())
        self.characters = list(table.characters.all().with_sheets())
        self.contests = list(table.contests.order_by("pk").prefetch_related("rounds"))
        self.log: list[Any] = list(table.log.order_by("pk").values_list(named=True))


def _archive(rows: _Rows) -> shape.Archive:
    table = rows.table
    seats, characters, contests = (
        _positions(each.pk for each in some)
        for some in (rows.seats, rows.characters, rows.contests)
    )
    batches = _positions(dict.fromkeys(each.token for each in rows.contests if each.in_batch))
    return shape.Archive(
        format=shape.FORMAT,
        name=table.name,
        settings=_as(shape.Settings, table),
        recipes={
            key: _as(tuple[shape.Term, ...], recipe)
            for key, recipe in sorted(table.recipes.items())
            if not key.startswith(SavedPreset.KEY_PREFIX)
        },
        presets=tuple(
            msgspec.structs.replace(
                _as(shape.Preset, saved.preset),
                remembered_recipe=_as(tuple[shape.Term, ...], table.recipes.get(saved.key, ())),
            )
            for saved in rows.presets
        ),
        seats=tuple(shape.Seat(seat.name) for seat in rows.seats),
        characters=tuple(
            shape.Character(
                each.name,
                each.playable,
                seats.get(each.seat_id),
                each.notes,
                tuple(
                    shape.Trait(t.name, t.value, t.word, t.speciality) for t in each.traits.all()
                ),
                tuple(shape.Condition(c.name, c.amount) for c in each.conditions.all()),
            )
            for each in rows.characters
        ),
        contests=tuple(
            _contest(each, characters, batches[each.token] if each.in_batch else None)
            for each in rows.contests
        ),
        log=tuple(_entry(row, contests, seats) for row in rows.log),
    )


def _contest(contest: Contest, characters: Positions, batch: int | None) -> shape.Contest:
    def unless_expected(lineup: Lineup) -> shape.Lineup | None:
        return None if lineup == expected else _lineup(lineup, characters)

    expected, rounds = contest.opening, []
    for stored, mark in zip(contest.rounds.all(), contest.marks, strict=False):
        rounds.append(_round(stored, unless_expected(stored.lineup), mark))
        expected = tuple(party.after_round() for party in stored.lineup)
    now = shape.Now(
        unless_expected(contest.lineup),
        _offers(contest.offers),
        _odds(contest.marks[-1]),
        contest.open_round.caption,
        tuple(
            shape.SheetEdit(characters[pk], text)
            for pk, text in contest.edited_sheets.items()
            if pk in characters
        ),
    )
    return shape.Contest(
        record=msgspec.Raw(msgspec.json.encode(record.write(record_of(contest)))),
        started=contest.created,
        secrecy=Secrecy(contest.secrecy),
        opening=_lineup(contest.opening, characters),
        stances=contest.stances,
        rounds=tuple(rounds),
        now=now,
        kind=contest.kind,
        hazard_name=contest.hazard_name,
        automatic=contest.automatic,
        on_stage=contest.on_stage,
        batch=batch,
    )


def _round(stored: Round, lineup: shape.Lineup | None, mark: Mark) -> shape.Round:
    by = tuple(entry.by if entry else "" for entry in stored.entries)
    typed_by = tuple(entry.typed_by if entry else "" for entry in stored.entries)
    return shape.Round(
        lineup,
        _offers(stored.offers),
        _odds(mark),
        by if any(by) else (),
        typed_by if any(typed_by) else (),
        stored.hazard_typed_by,
    )


def _lineup(lineup: Lineup, characters: Positions) -> shape.Lineup:
    def member_of(member: Member) -> shape.Member:
        position = characters.get(member.character_id)
        return msgspec.structs.replace(_as(shape.Member, member), character=position)

    return tuple(
        msgspec.structs.replace(
            _as(shape.Party, party), members=tuple(map(member_of, party.members))
        )
        for party in lineup
    )


def _offers(offers: tuple[Offer, ...]) -> tuple[shape.Offer, ...]:
    return _as(tuple[shape.Offer, ...], msgspec.to_builtins(offers))


def _odds(mark: Mark) -> tuple[float, ...] | None:
    # A sum of chances can miss 0 or 1 by a rounding error.
    return tuple(min(1.0, max(0.0, chance)) for chance in mark.win) if mark.win else None


def _entry(row: Any, contests: Positions, seats: Positions) -> shape.Entry:
    veiled = row.contest_id is not None and row.veiled_text != row.text
    return shape.Entry(
        row.created,
        row.kind,
        row.text,
        row.author,
        contests.get(row.contest_id),
        row.played,
        row.veiled_text if veiled else None,
        row.undone_by,
        row.private,
        seats.get(row.seat_id),
    )


def _positions(keys: Iterable[Any]) -> dict[Any, int]:
    return {key: position for position, key in enumerate(keys)}


def _as(kind: type[T], value: object) -> T:
    return msgspec.convert(value, kind, from_attributes=True)


def _encode(archive: shape.Archive) -> bytes:
    """A line for each character, contest and log entry, so that text tools can work on it."""
    encode = msgspec.json.Encoder().encode
    parts = []
    for key, value in msgspec.structs.asdict(archive).items():
        if value and isinstance(value, tuple):
            parts.append(b'"%s":[\n%s\n]' % (key.encode(), b",\n".join(map(encode, value))))
        else:
            parts.append(b'"%s":%s' % (key.encode(), encode(value)))
    return b"{%s}\n" % b",\n".join(parts)
