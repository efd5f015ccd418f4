"""Storing an archive as a new table."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from typing import Any

import msgspec
from django.contrib.auth.models import User
from django.db import connection, transaction

from contests.models import (
    Character,
    Condition,
    Contest,
    LogEntry,
    Round,
    SavedPreset,
    Seat,
    Table,
    Trait,
)
from contests.rules.errors import RulesError
from contests.rules.lineup import Lineup, Member
from contests.rules.recipes import Recipe

from .. import tables
from ..change import Refusal
from .rebuilding import Rebuilt
from .unpacking import Unpacked

BATCH = 500
LOG_COLUMNS = (
    *("table_id", "created", "kind", "author", "text", "contest_id", "played"),
    *("veiled_text", "undone_by", "private", "seat_id"),
)


def restore(data: bytes, owner: User) -> Table:
    """All or nothing. The checks come first, as SQLite has one write lock for every table."""
    try:
        unpacked = Unpacked(data)
    except RulesError as error:
        raise Refusal(f"This file cannot be imported: {error}.") from None
    with transaction.atomic():
        table = tables.create(owner, unpacked.name)
        _store_settings(table, unpacked)
        _store_people(table, unpacked)
        _store_contests(table, unpacked.contests, [each.character.pk for each in unpacked.sheets])
        _store_log(table, unpacked)
    return table


def _store_settings(table: Table, unpacked: Unpacked) -> None:
    archive = unpacked.archive
    for saved in unpacked.presets:
        saved.table = table
    SavedPreset.objects.bulk_create(unpacked.presets)
    recipes = archive.recipes | {
        saved.key: kept.remembered_recipe
        for saved, kept in zip(unpacked.presets, archive.presets, strict=True)
        if kept.remembered_recipe
    }
    table.recipes = msgspec.convert(recipes, dict[str, Recipe], from_attributes=True)
    for name, value in msgspec.to_builtins(archive.settings).items():
        setattr(table, name, value)
    table.save()


def _store_people(table: Table, unpacked: Unpacked) -> None:
    sheets = unpacked.sheets
    for seat in unpacked.seats:
        seat.table = table
    for sheet in sheets:
        sheet.character.table = table
    Seat.objects.bulk_create(unpacked.seats)
    Character.objects.bulk_create((sheet.character for sheet in sheets), BATCH)
    Trait.objects.bulk_create((each for sheet in sheets for each in sheet.traits), BATCH)
    Condition.objects.bulk_create((each for sheet in sheets for each in sheet.conditions), BATCH)


def _store_contests(table: Table, rebuilt: Sequence[Rebuilt], character_ids: Sequence[int]) -> None:
    def with_id(member: Member) -> Member:
        position = member.character_id
        return member if position is None else replace(member, character_id=character_ids[position])

    @cache
    def with_ids(lineup: Lineup) -> Lineup:
        return tuple(replace(party, members=tuple(map(with_id, party.members))) for party in lineup)

    contests = [each.contest for each in rebuilt]
    started = [contest.created for contest in contests]
    for each in rebuilt:
        contest = each.contest
        contest.table = table
        contest.opening, contest.lineup = with_ids(contest.opening), with_ids(contest.lineup)
        edits = contest.edited_sheets.items()
        contest.edited_sheets = {character_ids[position]: text for position, text in edits}
        for stored in each.rounds:
            stored.contest, stored.lineup = contest, with_ids(stored.lineup)
    Contest.objects.bulk_create(contests, BATCH)
    Round.objects.bulk_create((stored for each in rebuilt for stored in each.rounds), BATCH)
    for each, time in zip(rebuilt, started, strict=True):
        each.contest.created = time  # Inserting set it to now.
        each.contest.last_round = each.rounds[-1] if each.rounds else None
    Contest.objects.bulk_update(contests, ["created", "last_round"], BATCH)


def _store_log(table: Table, unpacked: Unpacked) -> None:
    """In plain SQL, because bulk_create would hold the write lock several times as long."""
    contests = dict(enumerate(each.contest.pk for each in unpacked.contests))
    seats = dict(enumerate(seat.pk for seat in unpacked.seats))
    as_stored = connection.ops.adapt_datetimefield_value
    rows: Any = (
        (
            table.pk,
            as_stored(entry.at),
            entry.kind.value,
            entry.author,
            entry.text,
            None if entry.contest is None else contests[entry.contest],
            entry.played,
            "" if entry.contest is None else entry.text if entry.veiled is None else entry.veiled,
            entry.undone_by,
            entry.private,
            None if entry.seat is None else seats[entry.seat],
        )
        for entry in unpacked.archive.log
    )
    columns = ", ".join(map(connection.ops.quote_name, LOG_COLUMNS))
    blanks = ", ".join(["%s"] * len(LOG_COLUMNS))
    with connection.cursor() as cursor:
        cursor.executemany(
            f"INSERT INTO {LogEntry._meta.db_table} ({columns}) VALUES ({blanks})", rows
        )
