import pytest

from contests.sheets import read
from tests.sheets.files import PARTY_ROWS, PARTY_TEXT, problems

HEADER, BODY = PARTY_TEXT.split("\n", 1)
SEMICOLONS = PARTY_TEXT.replace(",", ";")
SAVED_AS = {
    "semicolons": SEMICOLONS,
    "decimal commas": SEMICOLONS.replace(";9", ";9,0"),
    "tabs": PARTY_TEXT.replace(",", "\t"),
    "sep line": "sep=;\r\n" + SEMICOLONS,
    "windows line ends": PARTY_TEXT.replace("\n", "\r\n"),
    "mac line ends": PARTY_TEXT.replace("\n", "\r"),
    "title": "Our party, by name, in 1923;;\n\n" + SEMICOLONS,
    "blank rows": PARTY_TEXT.replace("\n", "\n\n,,,\n"),
    "blank columns": "\n".join(",".join(["", *row, ""]) for row in PARTY_ROWS),
    "quotes and spaces": "\n".join(" , ".join(f'"{c}"' for c in row) for row in PARTY_ROWS),
    "non-breaking spaces": PARTY_TEXT.replace(" ", "\u00a0").replace(",", "\u00a0,"),
    "capitals": f"{HEADER.upper()}\n{BODY}",
    "small letters": f"{HEADER.lower()}\n{BODY}",
    "code fence": f"```csv\n{PARTY_TEXT}```\n",
    "full-width brackets": PARTY_TEXT.replace("(", "（").replace(")", "）"),
    "short rows": "\n".join(line.rstrip(",") for line in PARTY_TEXT.splitlines()),
}


@pytest.mark.parametrize("form", SAVED_AS)
def test_files_as_people_save_them(form):
    assert read(SAVED_AS[form].encode()) == read(PARTY_TEXT.encode())


@pytest.mark.parametrize("line_end", ["\r\n", "\r"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_encodings(encoding, line_end):
    party = read(f"Name;Stärke{line_end}Zoé d’Arc;9".encode(encoding))
    assert (party.columns, party.rows[0].name) == (("Stärke",), "Zoé d’Arc")


def test_excel_for_mac():
    assert read("Name,Stärke\rZoé,9".encode("mac_roman")).rows[0].name == "Zoé"


@pytest.mark.parametrize(
    ("data", "problem"),
    [
        ("sep=;\nName;Wit\nAl;?", "Row 2, column B"),
        ('Name,Notes,Wit\nAl,"a\nb\nc",1\nBo,,?', "Row 3, column C"),
        ('Name,Notes\nAl,"brave\nBo,shy\n', 'Row 2: a quotation mark (") is opened and never'),
        ('Name,Wit\n"Al,1\n"Bo",2', "Row 2, column A (Name): The name runs over several rows."),
        ("Name\n" + "a" * 200_000, "Row 2: a cell is far too long."),
        ("Name\nAl".encode("utf-16")[:-1], "begins as UTF-16 text but is damaged"),
    ],
    ids=lambda value: ascii(value[:25]),
)
def test_problems_count_rows_as_a_spreadsheet_does(data, problem):
    (found,) = problems(data)
    assert problem in found
