import pytest

from contests.sheets import read
from tests.sheets.files import problems

PARTY = "Name,Wit,Luck\nAl,600,Good (13)\nBo,500,2\n"


@pytest.mark.parametrize("totals", ["Total,1100,2", "TOTAL:,1100,15", "Sum,,15"])
def test_a_row_of_totals_is_left_out(totals):
    party = read((PARTY + totals).encode())
    assert party.rows == read(PARTY.encode()).rows
    assert party.skipped == ("Row 4 is left out: it adds up the rows above it.",)


@pytest.mark.parametrize("row", ["Total,7,2", "Total", "Cy,,15"])
def test_a_character_is_not_taken_for_totals(row):
    party = read((PARTY + row).encode())
    assert (len(party.rows), party.skipped) == (3, ())


def test_a_column_that_describes_is_left_out():
    party = read(b"Name,Player,Wit,Class\nAl,Sam,3,2\nBo,,4,")
    assert party.columns == ("Wit", "Class")
    assert party.skipped == ("Column B (Player) is left out: it holds only text.",)


@pytest.mark.parametrize("text", ["Name,Wit\nAl,high", "Name,Class\nAl,high\nBo,2"])
def test_text_where_a_number_may_be_meant_is_a_bad_cell(text):
    assert problems(text)[0].startswith("Row 2, column B")
