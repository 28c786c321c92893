"""Serves the live app."""

import asyncio
import re
import webbrowser
from collections.abc import Callable
from functools import cache
from typing import Any

from bokeh.server.server import Server
from panel.io.server import get_server
from tornado.web import RequestHandler

from widgets.hosts.export import essay, exporting
from widgets.hosts.live import live, workers
from widgets.hosts.live.services import Offer
from widgets.hosts.static import static
from widgets.hosts.system.admission import room_for_connections
from widgets.hosts.system.network import host_names, listen, refuse_other_hosts
from widgets.state.page_state import PageState


class _PageHandler(RequestHandler):
    def initialize(self, make: Callable[[], str | bytes]) -> None:
        self._make = make

    async def get(self) -> None:
        self.write(await asyncio.to_thread(self._make))


def _essay_routes(css: str) -> list[Any]:
    """The essay, and the export that its figures come from. Each is made on first use."""
    makers: dict[str, Callable[[], str | bytes]] = {
        essay.PAGE: lambda: essay.page(exporting.PAGE, "./", css),
        exporting.PAGE: lambda: static.static_page(PageState(css=css)),
    }
    return [
        (f"/{re.escape(name)}", _PageHandler, {"make": cache(make)})
        for name, make in makers.items()
    ]


def serve(
    address: str, port: int | None, link_ending: str, offer: Offer, open_browser: bool
) -> None:
    hosts = host_names(address)
    room_for_connections()

    def bind(port: int) -> Server:
        return get_server(
            {"/": lambda: live.open_session(offer, has_essay=True)},
            extra_patterns=_essay_routes(offer.css),
            port=port,
            address=address,
            websocket_origin=[f"{host}:{port}" for host in hosts],
            title=live.TITLE,
            location=False,
            compress_response=True,
            # On a slow network a page takes a while to connect, and its session must wait.
            unused_session_lifetime_milliseconds=30_000,
            check_unused_sessions_milliseconds=5_000,
        )

    server = listen(bind, address, port)
    refuse_other_hosts(server._tornado, address)
    url = f"http://{hosts[0]}:{server.port}/{link_ending}"
    server.start()
    workers.start()
    print(f"Token Lanes is at {url}\nPress Ctrl-C to stop.", flush=True)
    if open_browser:
        server.io_loop.run_in_executor(None, webbrowser.open, url)
    server.io_loop.start()
