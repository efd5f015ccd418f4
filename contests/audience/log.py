"""The table's log, as one viewer may read it."""

from dataclasses import dataclass
from datetime import datetime

from django.db.models import F, Q

from contests.models import LogEntry, Secrecy

from .viewer import Viewer

PAGE = 30
MOST_AT_ONCE = 300


@dataclass(frozen=True)
class Line:
    id: int
    kind: str
    created: datetime
    author: str
    text: str
    details: list[str]
    private: bool
    undone_by: str


@dataclass(frozen=True)
class LogPage:
    lines: list[Line]
    has_more: bool


def line_view(entry: LogEntry, secrecy: str | None, *, is_gm: bool) -> Line | None:
    """`secrecy` is that of the entry's contest now, so revealing one reveals its past too."""
    if is_gm or secrecy in {None, Secrecy.OPEN}:
        shown = entry.text
    else:
        shown = entry.veiled_text if secrecy == Secrecy.VEILED else ""
    if not shown:
        return None
    text, *details = shown.split("\n")
    return Line(
        entry.pk,
        entry.kind,
        entry.created,
        entry.author,
        text,
        details,
        entry.private,
        entry.undone_by,
    )


def log_page(
    viewer: Viewer, *, before: int | None = None, count: int = PAGE, contest_id: int | None = None
) -> LogPage:
    entries = LogEntry.objects.filter(table_id=viewer.table.pk)
    if before:
        entries = entries.filter(pk__lt=before)
    if contest_id:
        entries = entries.filter(contest_id=contest_id)
    if not viewer.is_gm:
        entries = entries.filter(
            Q(private=False) | Q(seat=viewer.seat) if viewer.seat else Q(private=False),
            Q(contest=None)
            | Q(contest__secrecy=Secrecy.OPEN)
            | Q(contest__secrecy=Secrecy.VEILED, veiled_text__gt=""),
        )
    count = max(PAGE, min(count, MOST_AT_ONCE))
    found = list(entries.annotate(secrecy=F("contest__secrecy"))[: count + 1])
    lines = (line_view(entry, entry.secrecy, is_gm=viewer.is_gm) for entry in found[:count])
    return LogPage([line for line in lines if line], has_more=len(found) > count)
