"""Static files: hashed and compressed once, then served with a cache that lasts for good."""

import hashlib
from collections.abc import Iterable, Iterator
from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles import finders
from django.core.management import call_command
from whitenoise.storage import CompressedManifestStaticFilesStorage

STAMP = "collected-from"
# Large files that no page asks for, and that would make the first start slow.
UNUSED = [
    "admin/js/vendor/jquery/jquery.js",
    "admin/js/vendor/select2/i18n/[!e]*",
    "admin/js/vendor/select2/select2.full.js",
    "admin/js/vendor/xregexp/xregexp.js",
    "django_htmx/*-4.*",
    "django_htmx/htmx-2.js",
]


class Storage(CompressedManifestStaticFilesStorage):  # type: ignore[misc]
    def compress_files(self, paths: Iterable[str]) -> Iterator[tuple[str, str]]:
        """Pages name only hashed files, and one whose name hasn't changed is already done."""
        hashed = set(self.hashed_files.values())
        new = [path for path in paths if path in hashed and not self.exists(f"{path}.gz")]
        yield from super().compress_files(new)


def collect() -> None:
    """Run collectstatic, unless the same files were collected last time."""
    stamp = Path(settings.STATIC_ROOT) / STAMP
    sources = fingerprint()
    if stamp.exists() and stamp.read_text() == sources:
        return
    # Without the stamp, a run was interrupted and may have left half a file.
    clear = stamp.parent.exists() and not stamp.exists()
    stamp.unlink(missing_ok=True)
    for original in source_files():
        # collectstatic goes by dates, and would keep a newer copy of other content.
        (stamp.parent / original).unlink(missing_ok=True)
    call_command(
        "collectstatic", interactive=False, verbosity=0, ignore_patterns=UNUSED, clear=clear
    )
    stamp.write_text(sources)


def source_files() -> dict[str, Path]:
    found: dict[str, Path] = {}
    for finder in finders.get_finders():
        for name, storage in finder.list(UNUSED):
            found.setdefault(name, Path(storage.path(name)))
    return found


def fingerprint() -> str:
    digest = hashlib.sha256()
    for name, path in sorted(source_files().items()):
        digest.update(name.encode() + b"\0" + path.read_bytes())
    return digest.hexdigest()
