"""The cells of a workbook. Changing the zipped bytes would only ever break a checksum."""

import io
import zipfile

from contests.sheets import SheetRow, SheetTrait, write_xlsx
from tests.fuzz.targets import sheet

WORDS = ['t="e"', 't="b"', 't="d"', 't="s"', 't="str"', "<f>1</f>", "_x0000_", "_xD800_", "1e999"]

PART = "xl/worksheets/sheet1.xml"
ROW = SheetRow("Al", (SheetTrait("A", "B", 1, ""), SheetTrait("C", "", 2, "Good")), True, "x")
with zipfile.ZipFile(io.BytesIO(write_xlsx([ROW]))) as original:
    PARTS = {name: original.read(name) for name in original.namelist()}


def seeds():
    return [PARTS[PART]]


def check(data):
    output = io.BytesIO()
    with zipfile.ZipFile(output, "w") as archive:
        for name, content in (PARTS | {PART: data}).items():
            archive.writestr(name, content)
    sheet.check(output.getvalue())
