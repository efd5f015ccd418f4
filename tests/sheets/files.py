"""Spreadsheets for tests to read."""

import io
import zipfile
from pathlib import Path

import pytest
from openpyxl import Workbook

from contests.sheets import SheetError, read

PARTY_FILE = Path(__file__).parents[1] / "examples" / "party.csv"
PARTY_TEXT = PARTY_FILE.read_text()
PARTY_ROWS = [line.split(",") for line in PARTY_TEXT.splitlines()]
FIRST_SHEET = "xl/worksheets/sheet1.xml"


def workbook(rows, adjust=None):
    book = Workbook()
    for row in rows:
        book.active.append(row)
    if adjust:
        adjust(book)
    output = io.BytesIO()
    book.save(output)
    return output.getvalue()


def zipped(parts):
    output = io.BytesIO()
    with zipfile.ZipFile(output, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return output.getvalue()


def edited(data, old, new, part=FIRST_SHEET):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        parts = {name: archive.read(name).decode() for name in archive.namelist()}
    assert old in parts[part]
    return zipped(parts | {part: parts[part].replace(old, new)})


def problems(data):
    with pytest.raises(SheetError) as refusal:
        read(data.encode(errors="surrogatepass") if isinstance(data, str) else data)
    return refusal.value.problems
