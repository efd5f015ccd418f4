"""Write characters as a spreadsheet that reads back the same."""

from collections.abc import Callable, Iterable

from contests.rules import traits
from contests.sheets import csv_file, xlsx_file
from contests.sheets.cells import guard
from contests.sheets.headings import NAME, NOTES, PLAYABLE, write_heading
from contests.sheets.party import SheetRow, SheetTrait


def write_csv(rows: Iterable[SheetRow]) -> bytes:
    return csv_file.write(_grid(list(rows), guard))


def write_xlsx(rows: Iterable[SheetRow]) -> bytes:
    # A workbook marks text as text. Only an apostrophe that reading would remove needs another.
    return xlsx_file.write(_grid(list(rows), lambda text: guard(text) if text[:1] == "'" else text))


def _grid(rows: list[SheetRow], protect: Callable[[str], str]) -> list[list[str | int]]:
    labels: dict[str, str] = {}
    for row in rows:
        for trait in row.traits:
            labels.setdefault(traits.key(trait.label), trait.label)
    with_playable = any(row.playable is not None for row in rows)
    with_notes = any(row.notes is not None for row in rows)

    grid: list[list[str | int]] = [[NAME, *map(write_heading, labels.values())]]
    if with_playable:
        grid[0].append(PLAYABLE)
    if with_notes:
        grid[0].append(NOTES)
    for row in rows:
        values = {traits.key(trait.label): _value(trait) for trait in row.traits}
        line: list[str | int] = [row.name, *(values.get(key, "") for key in labels)]
        if with_playable:
            line.append({True: "yes", False: "no", None: ""}[row.playable])
        if with_notes:
            line.append(row.notes or "")
        grid.append(line)
    return [
        [protect(cell.strip()) if isinstance(cell, str) else cell for cell in line] for line in grid
    ]


def _value(trait: SheetTrait) -> str | int:
    return f"{trait.word} ({trait.value})" if trait.word else trait.value
