from datetime import timedelta

import pytest
from django.db import connection, transaction
from django.db.models import F
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from contests.models import Character, Contest, LogEntry, Table, rows
from contests.models.character import entering
from contests.models.prepared import prepared
from tests.benchmarks.seeding import Seeded

pytestmark = pytest.mark.django_db


def fields_of(row):
    return {name: value for name, value in vars(row).items() if not name.startswith("_")}


def contests_of(table_id):
    found = Contest.objects.filter(table_id=table_id).select_related("last_round")
    return found.annotate(table_name=F("table__name"))


def test_a_prepared_query_gives_the_models_that_the_orm_does():
    played, unplayed = Seeded(), Seeded()
    played.start()
    played.play(1)
    unplayed.start()
    query = prepared(contests_of)
    for table in (played.table, unplayed.table):
        [ours], [theirs] = query(table.pk), contests_of(table.pk)
        assert fields_of(ours) == fields_of(theirs)
        with CaptureQueriesContext(connection) as queries:
            last = [each.last_round and fields_of(each.last_round) for each in (ours, theirs)]
        assert (last[0], len(queries)) == (last[1], 0)


def test_arguments_are_parameters_and_keywords_shape_the_query(table):
    @prepared
    def names(after, table_id, *, playable):
        found = Character.objects.filter(table_id=table_id, playable=playable, key__gt=after)
        return found.values_list("name", "playable")

    assert names("felicia", table.pk, playable=False) == [
        ("Mordred", False),
        ("The incumbent", False),
    ]
    assert names("q", table.pk, playable=True) == [("The challenger", True)]
    assert names("z' OR 1=1 --", table.pk, playable=True) == []


def test_a_time_is_compared_as_the_orm_compares_it(table):
    made_after = prepared(lambda moment: Table.objects.filter(created__gt=moment))
    local = table.created.astimezone(timezone.get_fixed_timezone(120))
    assert made_after(local - timedelta(microseconds=1)) == [table]
    assert made_after(local) == []


def test_a_prepared_query_can_lock(table):
    locked = prepared(lambda pk: Table.objects.select_for_update().filter(pk=pk))
    with transaction.atomic(), CaptureQueriesContext(connection) as queries:
        assert locked(table.pk) == [table]
    assert ("FOR UPDATE" in queries[0]["sql"]) == (connection.vendor == "postgresql")


def test_rows_are_written_as_save_writes_them(table):
    entry = LogEntry(table=table, kind=LogEntry.Kind.CHAT, text="100% 'sure'", private=True)
    rows.insert(entry)
    assert fields_of(LogEntry.objects.get()) == fields_of(entry)

    entry.text, entry.author = "Changed", "Not saved"
    rows.update(entry, ["text"])
    assert LogEntry.objects.values_list("text", "author").get() == ("Changed", "")


def test_updating_a_deleted_row_fails(table):
    Table.objects.all().delete()
    with pytest.raises(Table.DoesNotExist):
        rows.update(table, ["version"])


def test_characters_enter_a_contest_as_their_sheets_have_them(table):
    ids = [*table.characters.values_list("pk", flat=True), Seeded().characters[0].pk]
    ours, theirs = entering(table.pk, ids), table.characters.with_sheets()
    members = [
        [(each.as_member(()), each.sheet().part("Strength")) for each in some]
        for some in (ours, theirs)
    ]
    assert members[0] == members[1]
