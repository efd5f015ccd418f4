"""Connection settings. Connections last as long as their thread, since opening one is slow."""

from pathlib import Path
from typing import Any

import dj_database_url
from django.db.backends.signals import connection_created
from django.dispatch import receiver

from tabletop import config

BUSY_SECONDS = 10


def sqlite(path: Path) -> dict[str, Any]:
    return {
        "ENGINE": "tabletop.database.sqlite",
        "NAME": path,
        "CONN_MAX_AGE": None,
        "OPTIONS": {
            # A transaction that began as a reader can't wait for the write lock: it fails.
            "transaction_mode": "IMMEDIATE",
            "timeout": BUSY_SECONDS,
            # FULL: an acknowledged tap survives a power cut, and not only a crash.
            # macOS keeps that promise only with fullfsync, which other systems ignore.
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA fullfsync=1",
        },
    }


def from_url(url: str) -> dict[str, Any]:
    if not url.startswith(("postgres://", "postgresql://")):
        raise ValueError("it must start with postgres://, or be unset to use SQLite")
    config.require_driver("psycopg")
    # The health check lets the first request after a database restart succeed.
    database = dict(dj_database_url.parse(url, conn_max_age=None, conn_health_checks=True))
    if not database.get("NAME"):
        raise ValueError("it must end with the database's name")
    limits = {"connect_timeout": 5, "tcp_user_timeout": BUSY_SECONDS * 1000}
    given: Any = database.get("OPTIONS", {})
    return {**database, "OPTIONS": limits | given}


@receiver(connection_created)
def limit_lock_waits(connection: Any, **_: Any) -> None:
    """PostgreSQL would wait for ever, so one stuck table would take up every thread."""
    # Not among the connection's options, which poolers such as PgBouncer refuse.
    if connection.vendor == "postgresql":
        connection.connection.execute(f"SET lock_timeout = '{BUSY_SECONDS}s'")
