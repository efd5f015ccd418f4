"""Characters as a spreadsheet to download."""

from collections.abc import Iterable

from django.http import Http404, HttpRequest, HttpResponse

from contests import sheets
from contests.models import Character, Table
from contests.views.rendering import download

from .scope import chosen_table

KINDS = {
    "csv": (sheets.write_csv, "text/csv; charset=utf-8"),
    "xlsx": (
        sheets.write_xlsx,
        "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    ),
}


def export_view(request: HttpRequest) -> HttpResponse:
    table, kind = chosen_table(request, request.GET.get("table")), request.GET.get("as", "csv")
    if table is None or kind not in KINDS:
        raise Http404
    return spreadsheet(table, table.characters.prefetch_related("traits"), kind)


def spreadsheet(table: Table, characters: Iterable[Character], kind: str) -> HttpResponse:
    write, content_type = KINDS[kind]
    response = download(write(map(_row, characters)), f"{table.name} characters", f".{kind}")
    response["Content-Type"] = content_type
    return response


def _row(character: Character) -> sheets.SheetRow:
    traits = tuple(
        sheets.SheetTrait(trait.name, trait.speciality, trait.value, trait.word)
        for trait in character.traits.all()
    )
    return sheets.SheetRow(character.name, traits, character.playable, character.notes)
