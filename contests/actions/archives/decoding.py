"""From a file's bytes to an archive of the right shape. A fault is a RulesError with its place."""

import gzip
import io
import json
import re
import zlib

import msgspec

from contests.rules import record
from contests.rules.errors import RulesError

from . import shape

LARGEST_ARCHIVE = 128 * 2**20  # Once unpacked.

_GZIP = b"\x1f\x8b"
_AT_PLACE = re.compile(r"(.*) - at (?:`key` in )?`\$\.?(.*)`", re.DOTALL)
_AT_BYTE = re.compile(r"JSON is malformed: (.*) \(byte (\d+)\)")
_PLAIN_WORDS = {
    r"Expected `str` matching regex .*": "has a NUL character, which cannot be stored",
    r"Expected `str` of length <= (\d+)": r"is longer than \1 characters",
    r"Expected `(?:array|object)` of length <= (\d+)": r"has more than \1 entries",
    r"Expected `array` of length >= (\d+)": r"has fewer than \1 entries",
    r"Expected `\w+` <= (.*)": r"must be at most \1",
    r"Expected `\w+` >= (.*)": r"must be at least \1",
    r"Object contains unknown field `(.*)`": r"has the unknown key “\1”",
    r"Object missing required field `(.*)`": r"lacks the key “\1”",
    r"Invalid enum value (.*)": r"cannot be \1",
    r"Expected (.*), got (.*)": r"must be \1, not \2",
}


class _Head(msgspec.Struct):
    format: str = ""


def decode(data: bytes) -> shape.Archive:
    text = _as_utf8(_unpacked(data))
    try:
        _check_format(text)
        return msgspec.json.decode(text, type=shape.Archive)
    except msgspec.ValidationError as error:
        raise in_plain_words(error) from None
    except msgspec.DecodeError as error:
        raise _not_json(text, str(error)) from None
    except RecursionError:
        raise RulesError("it is nested too deeply") from None


def in_plain_words(error: msgspec.ValidationError, place: str = "") -> RulesError:
    reason = str(error)
    if found := _AT_PLACE.fullmatch(reason):
        reason, place = found.groups()
    for pattern, words in _PLAIN_WORDS.items():
        if found := re.fullmatch(pattern, reason, re.DOTALL):
            reason = found.expand(words).replace("`", "")
            break
    # The reason may quote the file.
    reason = "".join(letter if letter.isprintable() else " " for letter in reason[:200])
    return RulesError(reason if place else f"it {reason}", place[:200])


def _unpacked(data: bytes) -> bytes:
    if data.startswith(_GZIP):
        try:
            data = gzip.GzipFile(fileobj=io.BytesIO(data)).read(LARGEST_ARCHIVE + 1)
        except (OSError, EOFError, zlib.error):
            raise RulesError("it is a gzip file that is damaged or cut short") from None
    if len(data) > LARGEST_ARCHIVE:
        raise RulesError(f"it holds more than {LARGEST_ARCHIVE // 2**20} MB")
    if not data.strip():
        raise RulesError("it is empty")
    return data


def _as_utf8(data: bytes) -> bytes:
    """Notepad adds a byte order mark, and PowerShell's > writes UTF-16."""
    try:
        return data.decode(json.detect_encoding(data)).encode()
    except UnicodeError as error:
        where = f" (byte {error.start})" if isinstance(error, UnicodeDecodeError) else ""
        raise RulesError(f"it is not UTF-8 text{where}") from None


def _check_format(text: bytes) -> None:
    """Before anything else, since a later format may well have keys that this one lacks."""
    try:
        found = msgspec.json.decode(text, type=_Head).format
    except msgspec.ValidationError:
        found = ""
    if found == record.FORMAT:
        raise RulesError("it is the record of one contest, not the archive of a table")
    if not re.fullmatch(r"tabletop-table/[1-9][0-9]{0,8}", found):
        raise RulesError(f"it is not a table’s archive, whose “format” is {shape.FORMAT}")
    if found != shape.FORMAT:
        raise RulesError(f"its format, {found}, needs a newer Tabletop than this server runs")


def _not_json(text: bytes, complaint: str) -> RulesError:
    if not (found := _AT_BYTE.fullmatch(complaint)):
        return RulesError("it is cut short")
    line = text.count(b"\n", 0, int(found[2])) + 1
    if "surrogate" in complaint or "end of hex escape" in complaint:
        return RulesError(f"line {line} has half of a surrogate pair, which is no character")
    return RulesError(f"it is not valid JSON: {found[1]} (line {line})")
