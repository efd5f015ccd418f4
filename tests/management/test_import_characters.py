import json

import pytest
from django.core.management import CommandError, call_command

from tests.sheets.files import PARTY_FILE


def test_json_preview_needs_no_database(capsys):
    call_command("import_characters", PARTY_FILE, "--preview", "--json")
    party = json.loads(capsys.readouterr().out)
    assert len(party) == 6
    assert party[0] == {"name": "Joe el Oscuro", "traits": {"Strength": 9, "Cleverness": 5}}
    assert party[4] == {"name": "Gawain", "traits": {"Athletics(Pursuit)": 13}}


def test_readable_preview(tmp_path, capsys):
    file = tmp_path / "party.txt"
    file.write_text("Name,Wit,Luck,Playable\nAl,Good (13),2,yes\nB\x1bo,,-1,no")
    call_command("import_characters", file, "--preview")
    assert capsys.readouterr().out.splitlines() == [
        "Name           Traits",
        "Al (playable)  Wit: Good (13), Luck: 2",
        "B o            Luck: -1",
    ]


def test_every_bad_cell_is_reported_and_nothing_is_printed(tmp_path, capsys):
    file = tmp_path / "party.csv"
    file.write_text("Name,Wit\nAl,?\nBo,3\nCy,?")
    with pytest.raises(CommandError, match=r"Row 2, column B.*\nRow 4, column B"):
        call_command("import_characters", file, "--preview", "--json")
    assert capsys.readouterr().out == ""


def test_a_missing_file(tmp_path):
    with pytest.raises(CommandError, match=r"Cannot read .*gone\.csv: No such file"):
        call_command("import_characters", tmp_path / "gone.csv", "--preview")


def test_it_needs_preview():
    with pytest.raises(CommandError, match="needs --preview"):
        call_command("import_characters", PARTY_FILE)
