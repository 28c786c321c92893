"""QR codes in the terminal. An address that works only on this computer never gets one."""

import ipaddress
import sys
from urllib.parse import urlsplit

import segno


def is_public(url: str) -> bool:
    try:
        parts = urlsplit(url)
    except ValueError:
        return False
    host = (parts.hostname or "localhost").rstrip(".")
    if parts.scheme not in ("http", "https") or host.rpartition(".")[2] == "localhost":
        return False
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        return not host.replace(".", "").isdecimal()  # 127.1 is loopback to a browser
    return not (address.is_loopback or address.is_unspecified)


def print_code(url: str) -> None:
    # The compact form is drawn in block characters, which most other encodings lack.
    segno.make_qr(url, error="l").terminal(compact=sys.stdout.encoding == "utf-8", border=2)
