import sys
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from contests.actions import archives
from contests.actions.change import Refusal
from contests.management.tables import find_table
from contests.management.terminal import printable


class Command(BaseCommand):
    help = "Write a whole table as one JSON file. It is safe while the table is in play."
    requires_system_checks = ()

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("table", help="its id or its name")
        parser.add_argument("-o", "--output", metavar="FILE", help="default: standard output")

    def handle(self, *args: Any, **options: Any) -> None:
        table, path = find_table(options["table"]), options["output"]
        try:
            data = archives.export(table)
        except Refusal as refusal:
            raise CommandError(str(refusal)) from None
        if path in (None, "-"):
            sys.stdout.buffer.write(data)
            return
        try:
            Path(path).write_bytes(data)
        except OSError as error:
            raise CommandError(printable(f"Cannot write {path}: {error.strerror}.")) from None
        self.stdout.write(printable(f"Wrote {table.name} to {path}."))
