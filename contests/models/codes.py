"""Secrets that travel in links and cookies."""

import hashlib
import secrets


def new_code() -> str:
    return secrets.token_urlsafe(16)


def digest(code: str) -> str:
    """What is stored in place of a secret that need never be shown again."""
    return hashlib.sha256(code.encode(errors="replace")).hexdigest()
