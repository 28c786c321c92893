"""The live host: a Panel session that answers the scene's requests from Python."""

import json
from collections.abc import Callable
from functools import cache
from typing import Any

import panel as pn
from panel.custom import JSComponent

from sim import InputError
from sim.scenario import Scenario
from sim.simulator import simulate
from widgets import page

TITLE = "Token Lanes"
_PANEL_SLOT = "<!-- panel -->"


def _simulate(settings: dict[str, Any]) -> dict[str, Any]:
    return simulate(Scenario.from_text(settings)).as_data()


_SERVICES: dict[str, Callable[[dict[str, Any]], Any]] = {"simulate": _simulate}


def _send_without_delay() -> None:
    """Bokeh writes a message in three pieces, and Nagle's algorithm holds the last for 40 ms."""
    document: Any = pn.state.curdoc
    for connection in document.session_context.session._subscribed_connections:
        connection._socket.set_nodelay(True)


class Bridge(JSComponent):
    """Draws nothing. A session that builds no figure and no widget is cheap to open."""

    _esm = (page.WEB / "hosts" / "bridge.js").read_text("utf-8")

    def _handle_msg(self, data: Any) -> None:
        _send_without_delay()
        try:
            answer = {"result": _SERVICES[data["service"]](data["request"])}
        except InputError as error:
            answer = {"error": str(error)}
        # One string: Bokeh's serialiser is slow over long lists.
        self._send_msg(json.dumps({"id": data["id"], **answer}, separators=(",", ":")))


@cache
def _page_around_panel() -> list[str]:
    return page.render("live").split(_PANEL_SLOT)


def open_session() -> Bridge:
    document = pn.state.curdoc
    assert document is not None
    document.template = page.TEMPLATES.get_template("session.html")
    document.template_variables["around"] = _page_around_panel()
    return Bridge()  # type: ignore[no-untyped-call]
