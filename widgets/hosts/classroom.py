"""Serves the static page, and nothing else, to a room."""

import asyncio
import gzip
import hashlib
import webbrowser
from dataclasses import dataclass, replace

from tornado.httpserver import HTTPServer
from tornado.netutil import bind_sockets
from tornado.web import Application, RequestHandler

from widgets.hosts import qr, static
from widgets.hosts.network import (
    EVERY_ADDRESS,
    host_names,
    listen,
    own_addresses,
    public_host,
    refuse_other_hosts,
)
from widgets.state.page_state import PageState

_ARRIVING_AT_ONCE = 2048


@dataclass(frozen=True)
class Version:
    body: bytes
    etag: str

    @classmethod
    def of(cls, body: bytes) -> "Version":
        return cls(body, f'"{hashlib.sha256(body).hexdigest()[:20]}"')


class PageHandler(RequestHandler):
    def initialize(self, plain: Version, zipped: Version) -> None:
        zips = "gzip" in self.request.headers.get("Accept-Encoding", "")
        self.version = zipped if zips else plain
        self.zips = zips

    def compute_etag(self) -> str:
        return self.version.etag

    def get(self) -> None:
        # Ten minutes: a reload needs no Wi-Fi, and the next lecture's settings still get through.
        self.set_header("Cache-Control", "public, max-age=600")
        self.set_header("Vary", "Accept-Encoding")
        if self.zips:
            self.set_header("Content-Encoding", "gzip")
        self.write(self.version.body)

    head = get


async def serve(address: str, port: int | None, state: PageState, open_browser: bool) -> None:
    sockets = listen(lambda p: bind_sockets(p, address, backlog=_ARRIVING_AT_ONCE), address, port)
    port = sockets[0].getsockname()[1]
    host = public_host(address)
    url = f"http://{host or host_names(address)[0]}:{port}/"
    # The projector is the lecturer's own screen: students get the plain page.
    own_screen = f"{url}?projector=on" if state.display.projector else url
    page = static.static_page(replace(state, display=state.display.but(projector=False)), url)
    versions = {"plain": Version.of(page), "zipped": Version.of(gzip.compress(page, mtime=0))}
    site = Application([(r"/(?:index\.html)?", PageHandler, versions)], log_function=lambda _: None)
    refuse_other_hosts(site, address)
    HTTPServer(site, max_body_size=1024, idle_connection_timeout=30).add_sockets(sockets)

    if host:
        print(f"Students open {url}\n")
        qr.print_code(url)
        for other in own_addresses()[1:] if address in EVERY_ADDRESS else []:
            print(f"If the room is on another network, start again with --address {other}")
    else:
        print(f"Token Lanes is at {url}\nOnly this computer can open that, so there is no QR code.")
    print("Press Ctrl-C to stop.", flush=True)
    if open_browser:
        asyncio.get_running_loop().run_in_executor(None, webbrowser.open, own_screen)
    await asyncio.Event().wait()
