"""What a host can set, read from the environment. docs/commands.md describes each variable."""

import argparse
import importlib.util
import ipaddress
import os
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import platformdirs

from tabletop.addresses import PublicUrl

T = TypeVar("T")
Network = ipaddress.IPv4Network | ipaddress.IPv6Network


class SetupError(Exception):
    """Something that the host must put right. The command line shows it as one line."""


def read(variable: str, parse: Callable[[str], T], default: T, *, flag: str = "") -> T:
    text = os.environ.get(variable, "").strip()
    if not text:
        return default
    try:
        return parse(text)
    except ValueError as error:
        name = f"{flag} (or {variable})" if flag else variable
        raise SetupError(f"{name} can't be used: {error}.") from None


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
    require_driver("channels_redis")
    return text


def require_driver(module: str) -> None:
    if importlib.util.find_spec(module) is None:
        raise ValueError(f'{module} is missing; in the checkout, run pip install ".[server]"')


def data_dir() -> Path:
    default = platformdirs.user_data_path("tabletop", appauthor=False)
    return read("TABLETOP_DATA", Path, default).expanduser().absolute()


def public_url() -> PublicUrl | None:
    return read("TABLETOP_PUBLIC_URL", PublicUrl.parse, None, flag="--public-url")


def add_data_flag(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--data",
        dest="TABLETOP_DATA",
        metavar="DIR",
        help="The folder for the database, its backups and the secret key.",
    )


def add_serve_flags(parser: argparse.ArgumentParser) -> None:
    """Each flag stands for the variable of the same name: --port for TABLETOP_PORT."""

    def add(flag: str, **options: Any) -> None:
        parser.add_argument(flag, dest="TABLETOP" + flag[1:].replace("-", "_").upper(), **options)

    add("--host", metavar="ADDRESS", help="Where to listen. Default: 0.0.0.0, every interface.")
    add("--port", metavar="PORT", help="Default: 8000.")
    add("--public-url", metavar="URL", help="The address people open through a tunnel or proxy.")
    add(
        "--trusted-proxy",
        action="append",
        metavar="ADDRESS",
        help="An address or network whose X-Forwarded headers count. Default: this machine.",
    )
    add("--workers", metavar="N", help="Server processes. More than one needs REDIS_URL.")
    add("--open-signup", action="store_const", const="1", help="Let anyone become a GM.")
    add("--access-log", action="store_const", const="1", help="Log every request and socket.")
