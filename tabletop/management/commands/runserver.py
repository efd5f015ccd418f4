from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser


class Command(BaseCommand):
    help = "Not used: Django's development server has no sockets. Use serve."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("addrport", nargs="?")

    def handle(self, *args: Any, **options: Any) -> None:
        raise CommandError("runserver has no sockets. Use serve, with TABLETOP_DEBUG=1 to debug.")
