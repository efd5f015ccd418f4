"""How the admin writes: under each table's lock, and all or nothing."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from django.contrib import messages
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from contests.actions.change import Change, Refusal, changing
from contests.models import Character, Table

from .scope import as_gm, tables_of


def or_refusal(request: HttpRequest, view: Callable[[], HttpResponse]) -> HttpResponse:
    """Run a view. If an action refuses, undo it all and show the same page with the reason."""
    if request.method != "POST":
        return view()
    try:
        with transaction.atomic():
            return view()
    except Refusal as refusal:
        messages.error(request, f"{refusal} Nothing has changed.")
        return redirect(request.get_full_path())


@contextmanager
def locked(request: HttpRequest, table: Table | None) -> Iterator[None]:
    """Hold a table's lock while a form is checked, so that what it found is still so."""
    if table is None:
        yield
        return
    with changing(as_gm(request, table), even_if_archived=True):
        yield


def change_each_table(
    request: HttpRequest,
    selected: QuerySet[Character],
    act: Callable[[Change, list[Character]], object],
) -> None:
    """Tables are locked in one order, and their characters are read again under the lock."""
    ids = list(selected.values_list("pk", flat=True))
    table_ids = set(selected.values_list("table_id", flat=True))
    for table in tables_of(request).filter(pk__in=table_ids).order_by("pk"):
        with changing(as_gm(request, table)) as change:
            act(change, list(table.characters.filter(pk__in=ids).select_related("seat")))
