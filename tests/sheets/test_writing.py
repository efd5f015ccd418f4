import csv
import io

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl import load_workbook

from contests.rules.traits import key, label, split_label, tidy
from contests.sheets import SheetRow, SheetTrait, read, write_csv, write_xlsx
from tests.sheets.files import PARTY_TEXT

AWKWARD = [
    *"=+-@'\",;|()\t\n\x1b\x1a\ufeff\u200b\uffff 9aéß名🎲",
    *["Name", "notes", "Playable", "Trait:", "sep=", "#N/A", "_x0041_", "_x005F_", "(3)"],
]
texts = st.lists(st.sampled_from(AWKWARD), max_size=3).map("".join)
names = texts.map(tidy).filter(key)
labels = st.builds(label, names, texts.map(tidy)).map(split_label)
values = st.tuples(st.integers(-999, 999), texts.map(tidy))


@st.composite
def parties(draw):
    columns = draw(st.lists(labels, max_size=3, unique_by=lambda pair: key(label(*pair))))
    return [
        SheetRow(
            name,
            tuple(SheetTrait(*pair, *draw(values)) for pair in columns if draw(st.booleans())),
            draw(st.sampled_from([True, False, None])),
            draw(texts).strip(),
        )
        for name in draw(st.lists(names, max_size=3, unique_by=key))
    ]


def summary(rows):
    return [(row.name, set(row.traits), row.playable, row.notes) for row in rows]


@pytest.mark.parametrize("write", [write_csv, write_xlsx])
@settings(derandomize=True, max_examples=60, deadline=None)
@given(rows=parties())
def test_an_export_imports_back_the_same(write, rows):
    assert summary(read(write(rows)).rows) == summary(rows)


def test_the_example_party_is_written_as_it_was_read():
    written = write_csv(read(PARTY_TEXT.encode()).rows)
    assert written == PARTY_TEXT.replace("\n", "\r\n").encode("utf-8-sig")


def test_one_trait_spelt_two_ways_gets_one_column():
    rows = [
        SheetRow("Al", (SheetTrait("Wit", "", 1, ""),)),
        SheetRow("Bo", (SheetTrait("WIT", "", 2, ""),)),
    ]
    assert read(write_csv(rows)).columns == ("Wit",)


@pytest.mark.parametrize("write", [write_csv, write_xlsx])
def test_traits_may_share_a_name_with_a_reserved_column(write):
    traits = tuple(SheetTrait(name, "", 1, "") for name in ("Name", "playable", "Notes"))
    rows = (SheetRow("Name", traits, True, "Notes"),)
    assert read(write(rows)).rows == rows


@pytest.mark.parametrize("text", ["=1+1", "+A1", "-A1", "@SUM"])
def test_formulas_stay_text(text):
    rows = [
        SheetRow(text, (SheetTrait(text, "", 1, text), SheetTrait("B", "", -2, "")), None, text)
    ]

    assert list(csv.reader(io.StringIO(write_csv(rows).decode("utf-8-sig")))) == [
        ["Name", f"'{text}", "B", "Notes"],
        [f"'{text}", f"'{text} (1)", "-2", f"'{text}"],
    ]
    sheet = load_workbook(io.BytesIO(write_xlsx(rows))).active
    assert [[(cell.value, cell.data_type) for cell in row] for row in sheet] == [
        [("Name", "s"), (text, "s"), ("B", "s"), ("Notes", "s")],
        [(text, "s"), (f"{text} (1)", "s"), (-2, "n"), (text, "s")],
    ]
