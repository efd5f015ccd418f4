"""What a host can set, read from the environment. docs/commands.md describes each variable."""

import ipaddress
import os
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

import platformdirs
from django.core.exceptions import ImproperlyConfigured

from tabletop.addresses import PublicUrl

T = TypeVar("T")
Network = ipaddress.IPv4Network | ipaddress.IPv6Network


class BadSetting(ImproperlyConfigured):
    """Something that the host must put right. The command line shows it as one line."""


def read(variable: str, parse: Callable[[str], T], default: T, *, flag: str = "") -> T:
    text = os.environ.get(variable, "").strip()
    if not text:
        return default
    try:
        return parse(text)
    except ValueError as error:
        name = f"{flag} (or {variable})" if flag else variable
        raise BadSetting(f"{name} can't be used: {error}.") from None


def switch(text: str) -> bool:
    if text.lower() in {"1", "true", "yes", "on"}:
        return True
    if text.lower() in {"0", "false", "no", "off"}:
        return False
    raise ValueError("it must be 1 or 0")


def whole_number(lowest: int, highest: int) -> Callable[[str], int]:
    def parse(text: str) -> int:
        if not (text.isdecimal() and lowest <= int(text) <= highest):
            raise ValueError(f"it must be a whole number from {lowest} to {highest}")
        return int(text)

    return parse


def networks(text: str) -> list[Network]:
    return [ipaddress.ip_network(part, strict=False) for part in text.replace(",", " ").split()]


def redis_url(text: str) -> str:
    if not text.startswith(("redis://", "rediss://", "unix://")):
        raise ValueError("it must start with redis://, rediss:// or unix://")
    return text


def data_dir() -> Path:
    default = platformdirs.user_data_path("tabletop", appauthor=False)
    return read("TABLETOP_DATA", Path, default).expanduser().absolute()


def public_url() -> PublicUrl | None:
    return read("TABLETOP_PUBLIC_URL", PublicUrl.parse, None, flag="--public-url")
