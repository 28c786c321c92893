"""Serves the static page to a room, and holds its votes."""

import asyncio
import gzip
import hashlib
import json
import webbrowser
from dataclasses import dataclass, replace
from datetime import datetime
from pathlib import Path

from tornado.httpserver import HTTPServer
from tornado.netutil import bind_sockets
from tornado.web import Application, RequestHandler

from sim import InputError
from widgets.embed import qr
from widgets.hosts.classroom.room import HEARTBEAT_S, MOST_MESSAGE_BYTES, Page, Room
from widgets.hosts.static import static
from widgets.hosts.system import files
from widgets.hosts.system.admission import admit, room_for_connections
from widgets.hosts.system.network import (
    EVERY_ADDRESS,
    host_names,
    listen,
    own_addresses,
    public_host,
    refuse_other_hosts,
)
from widgets.page import page_data
from widgets.state.page_state import PageState

_ARRIVING_AT_ONCE = 2048
_SEATS_FOR_DOWNLOADS = 16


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
        self.set_header("Connection", "close")  # the page is all there is, so free its seat
        self.set_header("Vary", "Accept-Encoding")
        if self.zips:
            self.set_header("Content-Encoding", "gzip")
        self.write(self.version.body)

    head = get


class TallyFile:
    """Kept up to date, so that no way of stopping loses a vote."""

    def __init__(self) -> None:
        self._path = Path(f"votes-{datetime.now():%Y-%m-%d-%H%M%S}.csv").absolute()
        self._latest = self._saved = ""

    def save(self, tallies: str) -> None:
        if tallies == self._latest:
            return
        was_up_to_date, self._latest = self._saved == self._latest, tallies
        try:
            files.write(self._path, tallies.encode())
            self._saved = tallies
        except InputError as error:
            if was_up_to_date:
                print(f"{error} The tallies will be printed here when you stop.", flush=True)

    def report(self) -> None:
        if self._saved != self._latest:
            print(self._latest.lstrip("\ufeff"), flush=True)
        elif self._saved:
            print(f"\nThe tallies are in {self._path}", flush=True)


def _announce(address: str, url: str, teachers_url: str) -> None:
    if public_host(address):
        print(f"Students open {url}\n")
        qr.print_code(url)
        for other in own_addresses()[1:] if address in EVERY_ADDRESS else []:
            print(f"If the room is on another network, start again with --address {other}")
    else:
        print(f"Token Lanes is at {url}\nOnly this computer can open that, so there is no QR code.")
    print(f"Teacher: {teachers_url}")
    print("That address controls the room, so keep this window off the projector.")
    print("Press Ctrl-C to stop.", flush=True)


def _site(address: str, url: str, state: PageState, room: Room) -> Application:
    page = static.static_page(state, url, host="classroom", edition=room.edition)
    versions = {"plain": Version.of(page), "zipped": Version.of(gzip.compress(page, mtime=0))}
    site = Application(
        [(r"/(?:index\.html)?", PageHandler, versions), ("/room", Page, {"room": room})],
        log_function=lambda _: None,
        websocket_max_message_size=MOST_MESSAGE_BYTES,
        websocket_ping_interval=4 * HEARTBEAT_S,
    )
    refuse_other_hosts(site, address)
    return site


async def serve(address: str, port: int | None, state: PageState, open_browser: bool) -> None:
    seats = room_for_connections()
    sockets = listen(lambda p: bind_sockets(p, address, backlog=_ARRIVING_AT_ONCE), address, port)
    here, port = host_names(address)[0], sockets[0].getsockname()[1]
    url = f"http://{public_host(address) or here}:{port}/"
    # The projector is the teacher's own screen: students get the plain page.
    query = "?projector=on" if state.display.projector else ""
    state = replace(state, display=state.display.but(projector=False))
    # A phone that kept the page of an earlier class could show other lessons, so it is told.
    edition = Version.of(json.dumps(page_data.scene_data(state)).encode()).etag
    tallies = TallyFile()
    room = Room(edition, seats - _SEATS_FOR_DOWNLOADS, tallies.save)
    server = HTTPServer(
        _site(address, url, state, room),
        max_body_size=1024,
        idle_connection_timeout=10,
    )
    # By this computer's own name, so that the key does not cross the Wi-Fi.
    teachers_url = f"http://{here}:{port}/{query}#teacher={room.key}"
    _announce(address, url, teachers_url)
    if open_browser:
        asyncio.get_running_loop().run_in_executor(None, webbrowser.open, teachers_url)
    free = asyncio.Semaphore(seats)
    try:
        await asyncio.gather(room.keep_in_touch(), *(admit(server, each, free) for each in sockets))
    finally:
        room.save()
        tallies.report()
