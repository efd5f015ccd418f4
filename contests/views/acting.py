"""What every action's view does around its one action: authorise, lock, and answer."""

from collections.abc import Callable
from functools import wraps
from typing import TypeVar

from django.contrib import messages
from django.db.models import Model, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST
from django_htmx.http import trigger_client_event

from contests import limits
from contests.actions import guards
from contests.actions.change import Change, Refusal, changing
from contests.audience.viewer import Viewer
from contests.live import frames
from contests.rules.numbers import whole_number

from . import throttle
from .access import Role, viewer_for

FRAME = "text/x-tabletop-frame; charset=utf-8"

View = Callable[..., HttpResponse]
Act = Callable[..., None]
M = TypeVar("M", bound=Model)


def action(role: Role) -> Callable[[Act], View]:
    """Make a view of `act(request, change, **ids)`."""

    def decorate(act: Act) -> View:
        @require_POST
        @wraps(act)
        def view(request: HttpRequest, table_id: int, **ids: int) -> HttpResponse:
            viewer = viewer_for(request, table_id, role)
            try:
                count_tap(viewer)
                with changing(viewer) as change:
                    act(request, change, **ids)
            except Refusal as refusal:
                return refused(request, viewer, refusal)
            return answer(request, change)

        return view

    return decorate


def round_action(role: Role) -> Callable[[Act], View]:
    """Make a view of `act(request, change, contest)`, never run for another round's form."""

    def decorate(act: Act) -> View:
        @action(role)
        @wraps(act)
        def with_contest(request: HttpRequest, change: Change, contest_id: int) -> None:
            act(request, change, guards.contest_of(change, contest_id, number(request, "turn")))

        return with_contest

    return decorate


def count_tap(viewer: Viewer) -> None:
    rate = limits.ACTIONS_PER_GM if viewer.is_gm else limits.ACTIONS_PER_SEAT
    throttle.count(rate, f"{viewer.table.pk} {viewer.person}")


def answer(request: HttpRequest, change: Change) -> HttpResponse:
    """The frame that the viewer's socket gets too, so that an action needs no socket."""
    if not is_htmx(request):
        return redirect(change.table)
    if change.update is None:
        return frame(frames.beat(change.table.version))
    return frame(frames.frame_for(change.viewer.audience, change.update))


def refused(request: HttpRequest, viewer: Viewer, refusal: Refusal) -> HttpResponse:
    if not is_htmx(request):
        messages.error(request, str(refusal))
        return redirect(viewer.table)
    if isinstance(refusal, guards.Stale):
        response = frame(frames.whole(viewer_for(request, viewer.table.pk)), status=409)
    else:
        response = frame(frames.beat(viewer.table.version), throttle.status_of(refusal))
    return trigger_client_event(response, "notice", {"text": str(refusal)})


def frame(text: str, status: int = 200) -> HttpResponse:
    return HttpResponse(text, FRAME, status, headers={"Cache-Control": "no-store"})


def is_htmx(request: HttpRequest) -> bool:
    return bool(request.htmx)  # type: ignore[attr-defined]


def number(request: HttpRequest, name: str) -> int:
    if (value := optional_number(request, name)) is None:
        raise Refusal(f"Give a number for the {name}.")
    return value


def optional_number(request: HttpRequest, name: str) -> int | None:
    text = request.POST.get(name, "")
    try:
        return whole_number(text) if text.strip() else None
    except ValueError as error:
        raise Refusal(f"{error}.") from None


def found(query: QuerySet[M], what: str) -> M:
    """The one row that a query of this table's things finds."""
    if (row := query.first()) is None:
        raise Refusal(f"That {what} is no longer here.")
    return row
