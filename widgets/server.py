"""Serves the live app."""

import webbrowser
from typing import Any
from urllib.parse import urlencode

from bokeh.server.server import Server
from panel.io.server import get_server

from widgets import live
from widgets.network import host_names, listen


def serve(address: str, port: int | None, link_keys: dict[str, Any], open_browser: bool) -> None:
    hosts = host_names(address)

    def bind(port: int) -> Server:
        return get_server(
            {"/": live.open_session},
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
    url = f"http://{hosts[0]}:{server.port}/" + (f"?{urlencode(link_keys)}" if link_keys else "")
    server.start()
    print(f"Token Lanes is at {url}\nPress Ctrl-C to stop.", flush=True)
    if open_browser:
        server.io_loop.run_in_executor(None, webbrowser.open, url)
    server.io_loop.start()
