from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandParser

from tabletop import config
from tabletop.database import backups


class Command(BaseCommand):
    help = "Copy the whole database to one file, even while games run, and print its path."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "target",
            nargs="?",
            type=Path,
            metavar="PATH",
            help="A new file, or a folder. Default: backups/ in the data folder.",
        )
        config.add_data_flag(parser)

    def handle(self, *args: Any, target: Path | None, **options: Any) -> None:
        self.stdout.write(str(backups.back_up(target)))
