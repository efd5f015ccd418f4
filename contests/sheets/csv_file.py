"""CSV as people save it: any common encoding, separator and line end."""

import codecs
import csv
import io
import re
from collections.abc import Iterator
from itertools import chain

from contests.sheets.grid import Line, filled, find_header, name_column
from contests.sheets.party import SheetError

# UTF-32 comes first because its little-endian mark begins with that of UTF-16.
BYTE_ORDER_MARKS = {
    codecs.BOM_UTF32_LE: "UTF-32",
    codecs.BOM_UTF32_BE: "UTF-32",
    codecs.BOM_UTF16_LE: "UTF-16",
    codecs.BOM_UTF16_BE: "UTF-16",
    codecs.BOM_UTF8: "UTF-8",
}
SEPARATORS = ",;\t|"
SEPARATOR_LINE = re.compile(r'"?sep=([^"\r\n ])"?[,;\t ]*(?:\r\n|\r|\n)', re.IGNORECASE)
CODE_FENCE = re.compile(r"\s*```")


def read_lines(data: bytes) -> Iterator[Line]:
    text = _decode(data).lstrip("\ufeff").rstrip("\x1a")
    if CODE_FENCE.match(text):  # Copied from a chat. The opening fence passes as a title.
        text = text.rstrip().removesuffix("```")
    if declared := SEPARATOR_LINE.match(text):
        # Spreadsheets hide this line, so it does not count as a row.
        return _lines(text[declared.end() :], declared[1])
    return _lines(text, _separator(text))


def write(rows: list[list[str | int]]) -> bytes:
    output = io.StringIO()
    csv.writer(output).writerows(rows)
    # Without the byte order mark, Excel takes the file for the computer's legacy encoding.
    return output.getvalue().encode("utf-8-sig")


def _decode(data: bytes) -> str:
    encoding = _unicode_encoding(data)
    try:
        # Lone surrogates pass here so that they can be reported with their row and column.
        return data.decode(encoding or "UTF-8", "surrogatepass")
    except UnicodeDecodeError as error:
        if encoding:
            raise SheetError(
                f"The file begins as {encoding} text but is damaged at byte {error.start + 1}. "
                "Save it again as CSV UTF-8."
            ) from error
    return _decode_legacy(data)


def _unicode_encoding(data: bytes) -> str | None:
    for mark, encoding in BYTE_ORDER_MARKS.items():
        if data.startswith(mark):
            return encoding
    start = data[:200]
    if start[1::2].count(0) > len(start) / 4:
        return "UTF-16LE"
    if start[0::2].count(0) > len(start) / 4:
        return "UTF-16BE"
    return None


def _decode_legacy(data: bytes) -> str:
    readings = [data.decode("cp1252", "replace")]
    if b"\n" not in data:
        readings.append(data.decode("mac_roman"))
    # Each of the two turns the other's small accented letters into capitals and symbols.
    return max(readings, key=lambda text: sum(map(str.islower, text)))


def _separator(text: str) -> str:
    """The separator that shows a Name cell soonest."""
    found = []
    for preference, separator in enumerate(SEPARATORS):
        try:
            header = find_header(_lines(text, separator))
        except SheetError:
            continue
        if header:
            found.append((header.number, name_column(header), preference, separator))
    return min(found)[-1] if found else ","


def _lines(text: str, separator: str) -> Iterator[Line]:
    ended = False

    def end() -> Iterator[str]:
        nonlocal ended
        ended = True
        yield from ()

    source = chain(io.StringIO(text, newline=""), end())
    number = 0
    try:
        for number, row in enumerate(
            csv.reader(source, delimiter=separator, skipinitialspace=True), 1
        ):
            # The reader only looks past the last line for a row when a quote is still open.
            if ended:
                raise SheetError(f'Row {number}: a quotation mark (") is opened and never closed.')
            if row and (cells := filled(row)):
                yield Line(number, cells)
    except csv.Error as error:
        raise SheetError(
            f'Row {number + 1}: a cell is far too long. Is a quotation mark (") left open?'
        ) from error
