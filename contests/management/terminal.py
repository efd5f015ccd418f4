"""Files in and text out, for the commands."""

import sys
from pathlib import Path

from django.core.management import CommandError

from contests.rules import record
from contests.rules.errors import RulesError

LARGEST_RECORD = 32 * 2**20


def read_file(path: str, largest: int) -> bytes:
    """Read a file, or standard input if the path is "-". It stops one byte past `largest`."""
    try:
        if path == "-":
            return sys.stdin.buffer.read(largest + 1)
        with Path(path).open("rb") as file:
            return file.read(largest + 1)
    except OSError as error:
        raise CommandError(f"Cannot read {printable(path)}: {error.strerror}") from None


def read_record(path: str) -> record.Record:
    data = read_file(path, LARGEST_RECORD)
    if len(data) > LARGEST_RECORD:
        raise CommandError(f"{printable(path)} is over 32 MB, which no contest record is")
    try:
        return record.loads(data)
    except RulesError as error:
        raise CommandError(printable(str(error))) from None


def printable(text: str) -> str:
    """Users' text with its control characters spelt out, so that it cannot drive a terminal."""
    return "".join(letter if letter.isprintable() else ascii(letter)[1:-1] for letter in text)
