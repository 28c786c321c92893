"""The live host: a Panel session that answers the scene's requests from Python."""

import asyncio
import json
from collections.abc import Callable
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any

import panel as pn
from panel.custom import JSComponent

from sim import InputError
from sim.text.presets import Preset
from widgets.hosts import page
from widgets.hosts.services import Request, Services
from widgets.state.page_state import FILE, PageState

TITLE = "Token Lanes"
_PANEL_SLOT = "<!-- panel -->"


def _send_without_delay() -> None:
    """Bokeh writes a message in three pieces, and Nagle's algorithm holds the last for 40 ms."""
    document: Any = pn.state.curdoc
    for connection in document.session_context.session._subscribed_connections:
        connection._socket.set_nodelay(True)


def _answer(service: Callable[[Request], Any], message: dict[str, Any]) -> str:
    try:
        answer = {"result": service(message["request"])}
    except InputError as error:
        answer = {"error": str(error)}
    # One string: Bokeh's serialiser is slow over long lists.
    return json.dumps({"id": message["id"], **answer}, separators=(",", ":"))


class Bridge(JSComponent):
    """Draws nothing. A session that builds no figure and no widget is cheap to open."""

    _esm = Path(__file__).with_name("bridge.js").read_text("utf-8")
    _services = Services()

    def _handle_msg(self, data: Any) -> None:
        _send_without_delay()
        message = json.loads(data)
        if quick := self._services.quick().get(message["service"]):
            self._send_msg(_answer(quick, message))
            return

        async def answer_later() -> None:
            slow = self._services.slow()[message["service"]]
            self._send_msg(await asyncio.to_thread(_answer, slow, message))

        pn.state.execute(answer_later)


@cache
def _page_around_panel(file: Preset | None) -> list[str]:
    state = PageState(user_texts={FILE: file} if file else {})
    return page.render("live", state).split(_PANEL_SLOT)


def open_session(services: Services) -> Bridge:
    document = pn.state.curdoc
    assert document is not None
    document.template = page.TEMPLATES.get_template("hosts/session.html")
    document.template_variables["around"] = _page_around_panel(services.file)
    bridge = Bridge()  # type: ignore[no-untyped-call]
    bridge._services = replace(services)
    return bridge
