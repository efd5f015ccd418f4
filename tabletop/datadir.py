"""The data folder: the SQLite database, the secret key, backups and collected static files."""

import os
import secrets
import tempfile
from pathlib import Path

from tabletop.config import BadSetting

DATABASE = "tabletop.sqlite3"
SECRET_KEY = "secret-key"


def prepare(folder: Path) -> None:
    """Make the folder and its secret key if they are missing, and check that it can be written."""
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        handle, draft = tempfile.mkstemp(dir=folder)
        try:
            with os.fdopen(handle, "w") as file:
                if read_secret_key(folder):
                    return
                file.write(new_secret_key())
            Path(draft).replace(folder / SECRET_KEY)
        finally:
            Path(draft).unlink(missing_ok=True)
    except OSError as error:
        reason = "It is a file" if folder.is_file() else error.strerror
        raise BadSetting(
            f"Can't write to the data folder {folder}: {reason}. Choose another with --data."
        ) from None


def read_secret_key(folder: Path) -> str:
    try:
        return (folder / SECRET_KEY).read_text().strip()
    except (FileNotFoundError, NotADirectoryError):
        return ""


def new_secret_key() -> str:
    return secrets.token_urlsafe(48)
