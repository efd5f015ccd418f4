from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandParser

from tabletop import config, datadir
from tabletop.database import backups


class Command(BaseCommand):
    help = "Replace the database with a backup, and keep the one that it replaces."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("backup", type=Path, metavar="FILE", help="A file made by backup.")
        config.add_data_flag(parser)

    def handle(self, *args: Any, backup: Path, **options: Any) -> None:
        with datadir.alone(settings.DATA_DIR):
            backups.restore(backup, report=self.stdout.write)
        self.stdout.write(f"Restored {backup}")
