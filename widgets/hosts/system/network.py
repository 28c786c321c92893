"""Ports and addresses for the commands that serve."""

import errno
import ipaddress
import re
import socket
from collections.abc import Callable
from typing import TypeVar

import ifaddr
from tornado.web import Application, RequestHandler

from sim import InputError
from widgets.embed.qr import is_public

Listener = TypeVar("Listener")

_FIRST_PORT = 5006
_PORTS_TRIED = 100
EVERY_ADDRESS = ("0.0.0.0", "::", "")
_VIRTUAL = re.compile(r"^(docker|br-|bridge|veth|vir|vm|vbox|u?tun|tap|wg|tailscale)|virtual", re.I)


def listen(bind: Callable[[int], Listener], address: str, port: int | None) -> Listener:
    """Binds the port that was asked for or, if none was, the first free one."""
    ports = range(_FIRST_PORT, _FIRST_PORT + _PORTS_TRIED) if port is None else [port]
    for candidate in ports:
        try:
            return bind(candidate)
        except PermissionError:
            raise InputError(
                f"port cannot be {candidate}: it must be one that you may open, such as 8000."
            ) from None
        except (OSError, UnicodeError) as error:
            if getattr(error, "errno", None) != errno.EADDRINUSE:
                raise InputError(
                    f"address cannot be {address!r}: it must be a name or an address of this"
                    " computer, such as 127.0.0.1."
                ) from None
    raise InputError(f"port cannot be {ports[-1]}: it is in use. Choose a free one with --port.")


def own_addresses() -> list[str]:
    """This computer's IPv4 addresses that others may reach, the likeliest first."""
    adapters = sorted(ifaddr.get_adapters(), key=lambda each: bool(_VIRTUAL.search(each.nice_name)))
    found = (ip.ip for adapter in adapters for ip in adapter.ips)
    addresses = (ipaddress.ip_address(ip) for ip in found if isinstance(ip, str))
    return [str(ip) for ip in addresses if not (ip.is_loopback or ip.is_link_local)]


def host_names(address: str) -> list[str]:
    """The names by which a browser reaches a server at `address`; the first works from here."""
    if address in EVERY_ADDRESS:
        name = socket.gethostname().lower()
        return ["localhost", "127.0.0.1", name, f"{name}.local", *own_addresses()]
    return [f"[{address}]" if ":" in address else address.lower(), "localhost", "127.0.0.1"]


class _OtherHost(RequestHandler):
    def prepare(self) -> None:
        self.set_status(403)
        self.set_header("Content-Type", "text/plain; charset=utf-8")
        self.finish("Token Lanes was not started for this host name. Name it with --address.\n")


def refuse_other_hosts(site: Application, address: str) -> None:
    """A page elsewhere can point a name of its own at this computer, and read what answers."""
    allowed = [re.escape(name) for name in host_names(address)]
    if address in EVERY_ADDRESS:  # a router or a container may forward from any bare address
        allowed += [r"[0-9.]+", r"\[[0-9a-f:]+\]"]
    site.add_handlers(rf"(?!(?:{'|'.join(allowed)})$).*", [(r".*", _OtherHost)])


def public_host(address: str) -> str | None:
    """Where other devices reach a server at `address`, if they can."""
    hosts = own_addresses() if address in EVERY_ADDRESS else host_names(address)[:1]
    return next((host for host in hosts if is_public(f"http://{host}/")), None)
