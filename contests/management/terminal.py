"""What the commands that read a contest record share."""

import sys
from pathlib import Path

from django.core.management import CommandError

from contests.rules import record
from contests.rules.errors import RulesError

LARGEST_RECORD = 32 * 2**20


def read_record(path: str) -> record.Record:
    """Read a record from a file, or from standard input if the path is "-"."""
    try:
        if path == "-":
            data = sys.stdin.buffer.read(LARGEST_RECORD + 1)
        else:
            with Path(path).open("rb") as file:
                data = file.read(LARGEST_RECORD + 1)
    except OSError as error:
        raise CommandError(f"Cannot read {printable(path)}: {error.strerror}") from None
    if len(data) > LARGEST_RECORD:
        raise CommandError(f"{printable(path)} is over 32 MB, which no contest record is")
    try:
        return record.loads(data)
    except RulesError as error:
        raise CommandError(printable(str(error))) from None


def printable(text: str) -> str:
    """Users' text with its control characters spelt out, so that it cannot drive a terminal."""
    return "".join(letter if letter.isprintable() else ascii(letter)[1:-1] for letter in text)
