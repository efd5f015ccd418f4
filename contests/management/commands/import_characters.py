import json
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from contests import sheets


class Command(BaseCommand):
    help = "Read characters from a CSV or xlsx file."
    requires_system_checks = ()

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, help="a Name column, and a column for each trait")
        parser.add_argument("--preview", action="store_true", help="show them and write nothing")
        parser.add_argument("--json", action="store_true", help="print the preview as JSON")

    def handle(self, *args: Any, **options: Any) -> None:
        if not options["preview"]:
            raise CommandError("This command needs --preview.")
        party = read_party(Path(options["file"]))
        for notice in party.skipped:
            self.stderr.write(notice, self.style.WARNING)
        self.stdout.write(as_json(party) if options["json"] else as_table(party))


def read_party(path: Path) -> sheets.Party:
    try:
        with path.open("rb") as file:
            return sheets.read(file.read(sheets.MAX_FILE_SIZE + 1))
    except OSError as error:
        raise CommandError(f"Cannot read {path}: {error.strerror}.") from error
    except sheets.SheetError as error:
        raise CommandError(str(error)) from error


def as_json(party: sheets.Party) -> str:
    return json.dumps(
        [
            {"name": row.name, "traits": {trait.label: trait.value for trait in row.traits}}
            for row in party.rows
        ]
    )


def as_table(party: sheets.Party) -> str:
    if not party.rows:
        return "The file has a header but no characters."
    table = [("Name", "Traits")]
    for row in party.rows:
        name = f"{row.name} (playable)" if row.playable else row.name
        table.append((name, ", ".join(map(describe, row.traits))))
    width = max(len(name) for name, _ in table)
    return "\n".join(printable(f"{name:{width}}  {traits}".rstrip()) for name, traits in table)


def describe(trait: sheets.SheetTrait) -> str:
    value = f"{trait.word} ({trait.value})" if trait.word else trait.value
    return f"{trait.label}: {value}"


def printable(text: str) -> str:
    """Keep a file's control characters from driving the terminal."""
    return "".join(character if character.isprintable() else " " for character in text)
