"""Making, archiving, deleting, exporting and importing a table."""

import re

import pytest
from django.contrib.auth.models import User
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from contests.models import Character, Contest, LogEntry, Seat, Table
from tests.sitting import Gm, Player, notice_of, text_of, values_of


def upload(gm, content):
    file = SimpleUploadedFile("table.json", content)
    return gm.client.post(reverse("import_table"), {"file": file})


def test_a_new_table_opens_and_is_listed(client, gm):
    client.force_login(gm)
    assert "required" in text_of(client.post(reverse("new_table"), {"name": " "}))
    assert "Камелот" in text_of(client.post(reverse("new_table"), {"name": "Камелот"}, follow=True))
    assert "Камелот" in text_of(client.get("/"))


def test_refused_settings_keep_what_was_typed_and_change_nothing(table):
    gm = Gm(table)
    form = values_of(gm.get("table_settings")) | {"name": "Camelot", "secrecy": "murky"}
    response = gm.post("table_settings", **form)
    assert 'value="Camelot"' in response.text
    assert Table.objects.get().name == "Demo table"
    gm.post("table_settings", **form | {"secrecy": "veiled"})
    assert gm.start("duel", "Berthomeu", "Felicia").secrecy == "veiled"


def test_an_archived_table_can_only_be_read_until_it_is_reopened(table):
    gm, ana = Gm(table), Player(table, "Ana")
    gm.post("manage_table", do="archive")
    assert "Archived tables Demo table" in text_of(gm.client.get("/"))
    assert "can only be read" in ana.sees()
    assert "archived" in notice_of(ana.post("say", text="Hello"))
    assert gm.get("export_table").status_code == 200
    gm.post("manage_table", do="reopen")
    assert ana.post("say", text="Hello").status_code == 200


def test_deleting_takes_the_tables_name_and_leaves_nothing(table):
    gm, ana = Gm(table), Player(table, "Ana", "Gawain")
    gm.tap("fast_forward", gm.start("chase", "Gawain", "Mordred"), rounds=1)
    gm.post("manage_table", do="delete", name="Demo")
    assert "type its name" in text_of(gm.get("table_settings"))
    assert gm.post("manage_table", do="delete", name="demo table").url == "/"
    assert not any(model.objects.exists() for model in (Table, Seat, Character, Contest, LogEntry))
    assert ana.get("table").status_code == 403


def test_a_table_moves_to_another_gm_as_one_file_with_no_credential(table, gm):
    gm.username = "m" * User._meta.get_field("username").max_length
    gm.save()
    owner, ana = Gm(table), Player(table, "Ana", "Gawain")
    chase = owner.start("chase", "Gawain", "Mordred")
    owner.tap("typed_dice", chase, dice0="1 5 9", now=1)
    owner.post("say", text="Psst", to=ana.seat.pk)
    export = owner.get("export_table")
    assert export["Content-Disposition"] == 'attachment; filename="demo-table.tabletop.json"'
    for secret in (table.join_code, table.screen_code, ana.seat.key_hash, gm.password):
        assert secret not in export.text

    lot = User.objects.create_user("lot", is_staff=True)
    response = upload(Gm(table, lot), export.content)
    assert response.status_code == 302, text_of(response)
    copy = lot.tables.get()
    assert response.url == copy.get_absolute_url()
    assert text_of(Gm(copy).get("log")) == text_of(owner.get("log"))
    assert text_of(Gm(copy).get("recap", copy.contests.get())) == text_of(owner.get("recap", chase))
    assert ana.client.get(response.url).status_code == 403
    assert "That’s me: Ana" in text_of(ana.client.get(f"/join/{copy.join_code}/"))


@pytest.mark.parametrize("content", [b"", b"\0\xff", b"{}", b'{"format": "\\ud800"}'])
def test_a_damaged_file_is_refused_with_the_reason_in_sight(table, content):
    response = upload(Gm(table), content)
    assert re.search(
        r'<details[^>]* open>((?!</details>).)*class="error"', response.text, re.DOTALL
    )
    assert Table.objects.count() == 1
