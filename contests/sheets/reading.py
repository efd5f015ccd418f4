"""Read a whole file into a party, or refuse it whole with everything that is wrong in it."""

from collections.abc import Callable, Iterator
from typing import TypeVar

from contests.rules import traits
from contests.sheets import cells, csv_file, extras, xlsx_file
from contests.sheets.grid import Line, column_letters, find_header
from contests.sheets.headings import (
    NAME,
    NOTES,
    PLAYABLE,
    RESERVED,
    Heading,
    TraitHeading,
    read_heading,
    title_case,
)
from contests.sheets.party import (
    MAX_CHARACTERS,
    MAX_COLUMNS,
    MAX_FILE_SIZE,
    Party,
    SheetError,
    SheetRow,
    SheetTrait,
)

T = TypeVar("T")

MAX_PROBLEMS = 50
OTHER_FORMATS = {
    b"\xd0\xcf\x11\xe0": "an old Excel file (.xls), or a workbook with a password",
    b"%PDF-": "a PDF",
    b"{\\rtf": "a rich text document",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
    b"\x1f\x8b": "a compressed file",
    b"<?xml": "an XML file",
}


def read(data: bytes) -> Party:
    lines = _lines(data)
    header = find_header(lines)
    if not header:
        raise SheetError(
            "No column is headed Name. The file must be CSV or xlsx, "
            "with a header row such as: Name, Strength, Cleverness."
        )
    if len(header.cells) > MAX_COLUMNS + len(RESERVED):
        raise SheetError(f"Row {header.number}: the limit is {MAX_COLUMNS} trait columns.")
    body: list[Line] = []
    for line in lines:
        if len(body) == MAX_CHARACTERS:
            raise SheetError(f"Row {line.number}: the limit is {MAX_CHARACTERS:,} characters.")
        body.append(line)

    skipped = []
    if extras.ends_with_totals(header, body):
        skipped.append(f"Row {body.pop().number} is left out: it adds up the rows above it.")
    reader = _Reader(header)
    for column, heading in list(reader.traits.items()):
        if extras.is_description(str(heading), column, body):
            del reader.traits[column]
            skipped.append(
                f"Column {column_letters(column)} ({heading}) is left out: it holds only text."
            )
    for line in body:
        reader.add(line)
    if reader.problems:
        raise SheetError(*reader.problems)
    return Party(tuple(reader.rows), tuple(map(str, reader.traits.values())), tuple(skipped))


def _lines(data: bytes) -> Iterator[Line]:
    if len(data) > MAX_FILE_SIZE:
        raise SheetError(f"The file is larger than {MAX_FILE_SIZE // 1024**2} MB.")
    if not data.strip():
        raise SheetError("The file is empty.")
    for signature, kind in OTHER_FORMATS.items():
        if data.startswith(signature):
            raise SheetError(f"This is {kind}. Save the characters as plain xlsx or CSV.")
    if data.startswith(b"PK\x03\x04"):
        return xlsx_file.read_lines(data)
    return csv_file.read_lines(data)


class _Reader:
    def __init__(self, header: Line) -> None:
        self.header = header
        self.rows: list[SheetRow] = []
        self.problems: list[str] = []
        self.reserved: dict[str, int] = {}
        self.traits: dict[int, TraitHeading] = {}
        self._titles: dict[int, str] = {}
        self._rows_by_name: dict[str, int] = {}
        self._read_header()

    def add(self, line: Line) -> None:
        name = self._cell(line, self.reserved[NAME], cells.read_name)
        if name:
            first = self._rows_by_name.setdefault(traits.key(name), line.number)
            if first != line.number:
                message = f"{cells.quoted(name)} is also in row {first}."
                self._report(line, self.reserved[NAME], message)
        values = []
        for column in line.cells:
            if column not in self.header.cells:
                self._report(
                    line, column, f"This column has no heading in row {self.header.number}."
                )
            elif column in self.traits and (found := self._cell(line, column, cells.read_value)):
                heading = self.traits[column]
                values.append(SheetTrait(heading.name, heading.speciality, *found))
        playable = notes = None
        if PLAYABLE in self.reserved:
            playable = self._cell(line, self.reserved[PLAYABLE], cells.read_playable)
        if NOTES in self.reserved:
            notes = self._cell(line, self.reserved[NOTES], cells.read_notes)
        if name:
            self.rows.append(SheetRow(name, tuple(values), playable, notes))

    def _read_header(self) -> None:
        header = self.header
        # In a header that is all capitals or all small letters, case says nothing of a trait.
        whole = " ".join(cell for cell in header.cells.values() if isinstance(cell, str))
        one_case = whole.isupper() or whole.islower()

        def read_cell(text: str) -> Heading:
            return read_heading(title_case(text) if one_case else text)

        seen: dict[tuple[type, str], int] = {}
        for column in header.cells:
            heading = self._cell(header, column, read_cell)
            if heading is None:
                continue
            title = cells.quoted(str(heading))
            first = seen.setdefault((type(heading), traits.key(str(heading))), column)
            if first != column:
                self._report(header, column, f"{title} also heads column {column_letters(first)}.")
            elif isinstance(heading, TraitHeading):
                self.traits[column] = heading
            else:
                self.reserved[heading] = column
            self._titles[column] = title[1:-1]

    def _cell(self, line: Line, column: int, read_text: Callable[[str], T]) -> T | None:
        try:
            return read_text(cells.text_of(line.cells.get(column, "")))
        except ValueError as error:
            self._report(line, column, str(error))
            return None

    def _report(self, line: Line, column: int, message: str) -> None:
        if len(self.problems) == MAX_PROBLEMS:
            raise SheetError(*self.problems, f"More problems follow, from row {line.number} on.")
        title = f" ({self._titles[column]})" if column in self._titles else ""
        self.problems.append(
            f"Row {line.number}, column {column_letters(column)}{title}: {message}"
        )
