import json

import pytest
from django.core.management import CommandError, call_command

from contests.actions import archives, tables


def test_by_id_to_standard_output(table, capsysbinary):
    call_command("export_table", table.pk)
    assert capsysbinary.readouterr().out == archives.export(table)


def test_by_name_to_a_file(table, tmp_path):
    call_command("export_table", "demo  TABLE", "-o", tmp_path / "demo.json")
    assert json.loads((tmp_path / "demo.json").read_bytes())["name"] == "Demo table"


@pytest.mark.parametrize("wanted", ["Camelot", "9" * 40])
def test_a_miss_lists_the_tables(table, wanted):
    with pytest.raises(CommandError, match=rf"No table.*\n +{table.pk}  Demo table \(morgan\)"):
        call_command("export_table", wanted)


def test_a_name_that_two_tables_have(table, gm):
    tables.create(gm, "Demo table")
    with pytest.raises(CommandError, match="Several tables"):
        call_command("export_table", "Demo table")


def test_with_no_tables(db):
    with pytest.raises(CommandError, match="There are no tables here"):
        call_command("export_table", "1")


def test_a_file_that_cannot_be_written(table, tmp_path):
    with pytest.raises(CommandError, match=r"Cannot write .*No such file"):
        call_command("export_table", table.pk, "-o", tmp_path / "gone" / "demo.json")
