"""An uploaded spreadsheet: its form, and where it waits between the preview and the import."""

from dataclasses import dataclass
from datetime import timedelta
from typing import Any

import msgspec
from django import forms
from django.contrib.sessions.backends.db import SessionStore
from django.core.exceptions import ValidationError
from django.http import HttpRequest

from contests import sheets
from contests.forms.fields import Form

from .scope import tables_of

PREVIEW_LIFE = timedelta(hours=1)
_KEY = "upload"


class UploadForm(Form):
    table: Any = forms.ModelChoiceField(None, empty_label="Choose a table")
    file = forms.FileField(
        label="CSV or xlsx file",
        allow_empty_file=True,  # Reading it gives the reason.
        error_messages={"required": "Choose a file."},
        widget=forms.FileInput({"accept": ".csv,.tsv,.txt,.xlsx"}),
    )
    playable = forms.BooleanField(
        label="New characters are playable",
        required=False,
        help_text="Otherwise they are your NPCs. A Playable column has the last word.",
    )

    def __init__(self, request: HttpRequest, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        field: Any = self.fields["table"]
        field.queryset = tables_of(request).filter(archived=False)

    def clean_file(self) -> sheets.Party:
        try:
            party = sheets.read(self.cleaned_data["file"].read(sheets.MAX_FILE_SIZE + 1))
        except sheets.SheetError as error:
            raise ValidationError(error.problems) from None
        if not party.rows:
            raise ValidationError("The file has a header but no characters.")
        return party


@dataclass(frozen=True)
class Upload:
    table_id: int
    party: sheets.Party
    playable: bool


def keep(request: HttpRequest, upload: Upload) -> str:
    """Return its ticket. It takes the place of the browser's last upload.

    It gets a session row to itself: every worker can read that, it expires, and the GM's own
    session, which each tap loads, stays small.
    """
    SessionStore.clear_expired()
    SessionStore().delete(request.session.get(_KEY))
    store = SessionStore()
    store["content"] = msgspec.to_builtins(upload)
    store.set_expiry(PREVIEW_LIFE)
    store.create()
    request.session[_KEY] = store.session_key
    return str(store.session_key)


def fetch(request: HttpRequest, ticket: str) -> Upload | None:
    if ticket != request.session.get(_KEY):
        return None
    content = SessionStore(ticket).get("content")
    return msgspec.convert(content, Upload) if content else None
