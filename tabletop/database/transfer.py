"""Copying every row between PostgreSQL and a SQLite file, in either direction."""

import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path

from django.apps import apps
from django.conf import settings
from django.core.management.color import no_style
from django.db import DEFAULT_DB_ALIAS, connections, transaction
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.models import AutoField, Model

from tabletop import datadir
from tabletop.config import SetupError
from tabletop.database import connection, files

FILE_ALIAS = "file"
BATCH = 1000


def save(target: Path) -> None:
    """Write PostgreSQL's rows, as they stood at one instant, to a SQLite file."""
    with scratch_database(None) as path:
        with attached(path) as file, transaction.atomic():
            postgres = connections[DEFAULT_DB_ALIAS]
            with postgres.cursor() as cursor:
                cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
            replace_rows(postgres, file)
        files.snapshot(path, target)


def load(source: Path) -> int:
    """Replace PostgreSQL's rows with a SQLite file's, all or none. Returns how many."""
    with scratch_database(source) as path, attached(path) as file:
        return replace_rows(file, connections[DEFAULT_DB_ALIAS])


@contextmanager
def scratch_database(source: Path | None) -> Iterator[Path]:
    """A new database, or a copy of an old one, with this release's tables."""
    datadir.prepare(settings.DATA_DIR)
    with tempfile.TemporaryDirectory(dir=settings.DATA_DIR) as folder:
        path = Path(folder) / datadir.DATABASE
        if source is not None:
            files.snapshot(source, path)
        # In a process of its own, no data migration can reach the real database by mistake.
        result = subprocess.run(
            [sys.executable, "-m", "tabletop", "migrate", "--data", folder],
            cwd=Path(datadir.__file__).parent.parent,
            env=os.environ | {"DATABASE_URL": ""},
            capture_output=True,
            text=True,
            check=False,
        )
        if result.returncode:
            raise SetupError(f"Can't prepare a working copy: {result.stderr.strip()}")
        yield path


@contextmanager
def attached(path: Path) -> Iterator[BaseDatabaseWrapper]:
    configured = connections.configure_settings({DEFAULT_DB_ALIAS: connection.sqlite(path)})
    connections.settings[FILE_ALIAS] = configured[DEFAULT_DB_ALIAS]
    try:
        yield connections[FILE_ALIAS]
    finally:
        connections[FILE_ALIAS].close()
        del connections[FILE_ALIAS], connections.settings[FILE_ALIAS]


def replace_rows(source: BaseDatabaseWrapper, target: BaseDatabaseWrapper) -> int:
    models = [model for model in apps.get_models(include_auto_created=True) if has_table(model)]
    tables = [model._meta.db_table for model in models]
    # Foreign keys are checked at the commit, so the order of the tables doesn't matter.
    with transaction.atomic(using=target.alias):
        target.ops.execute_sql_flush(target.ops.sql_flush(no_style(), tables))
        copied = sum(copy_table(model, source, target) for model in models)
        for model in models:
            if isinstance(model._meta.pk, AutoField):
                set_last_id(target, model, last_id(source, model))
    return copied


def has_table(model: type[Model]) -> bool:
    return model._meta.managed and not model._meta.proxy


def copy_table(model: type[Model], source: BaseDatabaseWrapper, target: BaseDatabaseWrapper) -> int:
    """Plain inserts: saving through the ORM would stamp each row with the present time."""
    fields = [field for field in model._meta.local_concrete_fields if not field.generated]
    quote = target.ops.quote_name
    columns = ", ".join(quote(str(field.column)) for field in fields)
    slots = ", ".join(["%s"] * len(fields))
    insert = f"INSERT INTO {quote(model._meta.db_table)} ({columns}) VALUES ({slots})"
    everything = model._base_manager.using(source.alias).order_by("pk")
    rows = (
        [field.get_db_prep_save(value, target) for field, value in zip(fields, row, strict=True)]
        for row in everything.values_list(*(field.attname for field in fields)).iterator(BATCH)
    )
    copied = 0
    with target.cursor() as cursor:
        while batch := list(islice(rows, BATCH)):
            cursor.executemany(insert, batch)
            copied += len(batch)
    return copied


def last_id(database: BaseDatabaseWrapper, model: type[Model]) -> int:
    """The last id given out, even if its row is gone: a stale form must never match a new row."""
    table, column = model._meta.db_table, model._meta.pk.column
    with database.cursor() as cursor:
        if database.vendor == "sqlite":
            cursor.execute("SELECT max(seq) FROM sqlite_sequence WHERE name = %s", [table])
        else:
            cursor.execute(
                "SELECT pg_sequence_last_value(pg_get_serial_sequence(%s, %s))", [table, column]
            )
        return int(cursor.fetchone()[0] or 0)


def set_last_id(database: BaseDatabaseWrapper, model: type[Model], last: int) -> None:
    table, column = model._meta.db_table, model._meta.pk.column
    # PostgreSQL's sequences ignore a rollback, so one is never wound back.
    if last <= last_id(database, model):
        return
    with database.cursor() as cursor:
        if database.vendor == "sqlite":
            cursor.execute("DELETE FROM sqlite_sequence WHERE name = %s", [table])
            cursor.execute("INSERT INTO sqlite_sequence VALUES (%s, %s)", [table, last])
        else:
            cursor.execute(
                "SELECT setval(pg_get_serial_sequence(%s, %s), %s)", [table, column, last]
            )
