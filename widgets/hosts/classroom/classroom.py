"""Serves the static page to a room, and holds its votes."""

import asyncio
import gzip
import hashlib
import json
import signal
import webbrowser
from dataclasses import dataclass, replace

from tornado.httpserver import HTTPServer
from tornado.netutil import bind_sockets
from tornado.web import Application, RequestHandler

from widgets.embed import qr
from widgets.hosts.classroom.room import HEARTBEAT_S, MOST_MESSAGE_BYTES, Page, Room
from widgets.hosts.classroom.tally_file import TallyFile
from widgets.hosts.static import static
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
# Closing the terminal sends SIGHUP. Each of these ends the class as Ctrl-C does.
_STOPPING = [each for each in signal.Signals if each.name in ("SIGTERM", "SIGHUP", "SIGBREAK")]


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
    page = static.static_page(state, url, host="classroom", content_hash=room.content_hash)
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
    here = host_names(address)[0]
    port = sockets[0].getsockname()[1]
    url = f"http://{public_host(address) or here}:{port}/"
    # The projector is the teacher's own screen: students get the plain page.
    query = "?projector=on" if state.display.projector else ""
    state = replace(state, display=state.display.but(projector=False))
    # A phone that kept the page of an earlier class could show other lessons, so it is told.
    content_hash = Version.of(json.dumps(page_data.scene_data(state)).encode()).etag
    tallies = TallyFile()
    room = Room(content_hash, seats - _SEATS_FOR_DOWNLOADS, tallies.save)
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
    serving = asyncio.gather(room.keep_in_touch(), *(admit(server, each, free) for each in sockets))
    for each in _STOPPING:
        # An exception from the handler itself could break into the writing of the tallies.
        signal.signal(each, lambda *_: serving.get_loop().call_soon_threadsafe(serving.cancel))
    try:
        await serving
    except asyncio.CancelledError:
        raise KeyboardInterrupt from None
    finally:
        room.save()
        tallies.report()
