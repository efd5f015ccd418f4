"""The addresses at which people reach this server."""

import ipaddress
import re
import socket
from dataclasses import dataclass
from urllib.parse import urlsplit

import ifaddr

LOOPBACK_HOSTS = ("localhost", "127.0.0.1", "[::1]")
EVERY_INTERFACE = ("0.0.0.0", "::")
DEFAULT_PORTS = {"http": 80, "https": 443}
# Containers, virtual machines and VPNs: a phone on the same Wi-Fi reaches none of these.
VIRTUAL_ADAPTER = re.compile(
    r"docker|br-|bridge|veth|virbr|vmnet|vbox|tun|tap|wg|tailscale|zt|virtual|vmware", re.IGNORECASE
)


@dataclass(frozen=True)
class PublicUrl:
    """An address in the form that browsers send it: lower case, with no default port."""

    scheme: str
    host: str
    port: int
    prefix: str

    @classmethod
    def parse(cls, text: str) -> "PublicUrl":
        """Raise ValueError, with the reason, for anything but a plain http(s) address."""
        parts = urlsplit(text.strip())
        if parts.scheme not in DEFAULT_PORTS or not parts.hostname:
            raise ValueError("it must start with https:// or http:// and name a host")
        if parts.query or parts.fragment or parts.username is not None:
            raise ValueError("it can have no ?, # or user name")
        prefix = parts.path.rstrip("/")
        if not re.fullmatch(r"(/[\w~-][\w.~-]*)*", prefix, re.ASCII):
            raise ValueError("its path can have only letters, digits, dots, - and _")
        host = bracketed(parts.hostname.rstrip(".").encode("idna").decode())
        if not re.fullmatch(r"[a-z0-9.-]+|\[[a-f0-9:.]+\]", host):
            raise ValueError("its host can have only letters, digits, dots and -")
        return cls(parts.scheme, host, parts.port or DEFAULT_PORTS[parts.scheme], prefix)

    @property
    def netloc(self) -> str:
        return self.host if self.port == DEFAULT_PORTS[self.scheme] else f"{self.host}:{self.port}"

    @property
    def origin(self) -> str:
        return f"{self.scheme}://{self.netloc}"

    def __str__(self) -> str:
        return self.origin + self.prefix


def bracketed(host: str) -> str:
    return f"[{host}]" if ":" in host else host


def interface_addresses() -> list[str]:
    """This machine's IPv4 addresses, the likeliest to be its home network first."""
    ranked = []
    for adapter in ifaddr.get_adapters():
        for entry in adapter.ips:
            if not isinstance(entry.ip, str):
                continue
            address = ipaddress.IPv4Address(entry.ip)
            if address.is_loopback or address.is_link_local:
                continue
            virtual = bool(VIRTUAL_ADAPTER.search(adapter.nice_name))
            rank = (virtual, not address.is_private, not entry.ip.startswith("192.168."))
            ranked.append((rank, entry.ip))
    return [ip for _, ip in sorted(ranked)]


def local_hosts(listen_host: str) -> list[str]:
    """The names by which this machine's own network knows it."""
    name = socket.gethostname().lower()
    hosts = [*interface_addresses(), name, f"{name.partition('.')[0]}.local"]
    return [*hosts, bracketed(listen_host)]


def lan_url(listen_host: str, port: int) -> str:
    """The address for phones on the same network, or "" if they can't reach the server."""
    if listen_host in EVERY_INTERFACE:
        return next((f"http://{ip}:{port}" for ip in interface_addresses()), "")
    if bracketed(listen_host) in LOOPBACK_HOSTS or listen_host.startswith("127."):
        return ""
    return f"http://{bracketed(listen_host)}:{port}"
