"""The front page: a GM's tables, and for a player the way back to theirs."""

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST, require_safe

from contests import limits
from contests.actions import accounts, archives, demo, tables
from contests.actions.change import Refusal
from contests.forms.tables import ArchiveForm, NewTableForm
from contests.models import Seat, Table
from contests.models.codes import digest

from . import throttle
from .access import seat_key
from .rendering import link, render

# These take only a POST, so the log-in must not lead back to them.
gm_required = login_required(redirect_field_name=None)


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    return _show(request)


@gm_required
@require_POST
def new_table(request: HttpRequest) -> HttpResponse:
    form = NewTableForm(request.POST)
    if form.is_valid():
        try:
            return redirect(tables.create(gm_of(request), form.cleaned_data["name"]))
        except Refusal as refusal:
            form.add_error("name", str(refusal))
    return _show(request, new_table=form)


@gm_required
@require_POST
def demo_table(request: HttpRequest) -> HttpResponse:
    try:
        return redirect(demo.create(gm_of(request)))
    except Refusal as refusal:
        messages.error(request, str(refusal))
        return redirect("home")


@gm_required
@require_POST
def import_table(request: HttpRequest) -> HttpResponse:
    form, gm = ArchiveForm(request.POST, request.FILES), gm_of(request)
    if form.is_valid():
        try:
            throttle.count(limits.UPLOADS_PER_GM, str(gm.pk))
            return redirect(archives.restore(form.cleaned_data["file"].read(), gm))
        except Refusal as refusal:
            form.add_error("file", str(refusal))
    return _show(request, archive=form)


@gm_required
@require_POST
def invite(request: HttpRequest) -> HttpResponse:
    return show_invitation(request)


def show_invitation(request: HttpRequest, table: Table | None = None) -> HttpResponse:
    try:
        address = link(request, accounts.invite(gm_of(request), table))
    except Refusal as refusal:
        messages.error(request, str(refusal))
        return redirect("home")
    return render(request, "accounts/invited.html", address=address, table=table)


def gm_of(request: HttpRequest) -> User:
    assert isinstance(request.user, User)
    return request.user


def _show(request: HttpRequest, **forms: object) -> HttpResponse:
    key, user = seat_key(request), request.user
    seats = Seat.objects.filter(key_hash=digest(key)).select_related("table") if key else ()
    return render(
        request,
        "home.html",
        seats=seats,
        tables=user.tables.all() if isinstance(user, User) else None,
        open_signup=settings.OPEN_SIGNUP,
        **{"new_table": NewTableForm(), "archive": ArchiveForm()} | forms,
    )
