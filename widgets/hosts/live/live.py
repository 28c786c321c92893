"""The live host: a Panel session that carries the page's requests and Python's answers."""

import tomllib
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any

import panel as pn
from panel.custom import JSComponent

from sim import ASSETS
from widgets.hosts.live.services import Offer, Visit
from widgets.page import page
from widgets.page.markup import TEMPLATES
from widgets.state.page_state import FILE, PageState

TITLE = "Token Lanes"
# As base64, a file of this size fits in one message on Bokeh's socket.
MOST_FILE_MEGABYTES = 10
_PANEL_SLOT = "<!-- panel -->"


def _connections(document: Any) -> Any:
    """The sockets of a session. Bokeh has no public way to them."""
    context = document.session_context
    return context.session._subscribed_connections if context and context.session else ()


class Bridge(JSComponent):
    """Draws nothing. A session that builds no plot and no widget is cheap to open."""

    _esm = Path(__file__).with_name("bridge.js").read_text("utf-8")
    _visit: Visit

    def _handle_msg(self, data: Any) -> None:
        # Bokeh writes a message in three pieces, and Nagle's algorithm holds the last for 40 ms.
        for connection in _connections(pn.state.curdoc):
            connection._socket.set_nodelay(True)
        self._visit.receive(data)


@cache
def _page_around_panel(offer: Offer, lang: str, has_essay: bool) -> list[str]:
    # A file that the command named is what the page starts from, and what Reset goes back to.
    opening = {"lang": offer.lang, "preset": FILE if offer.file else None}
    state = PageState.from_text(opening, file=offer.file, course=offer.course)
    html = page.render(
        "live",
        replace(state, css=offer.css),
        lang,
        public_host=offer.public_host,
        has_essay=has_essay,
        most_file_megabytes=MOST_FILE_MEGABYTES,
        figures=tomllib.loads((ASSETS / "figures.toml").read_text("utf-8")),
    )
    return html.split(_PANEL_SLOT)


def _language_asked_for(offer: Offer) -> str:
    """The page reads its link by the same rules, and names a language that there is not."""
    arguments = pn.state.session_args.items()
    typed = [text for name, texts in arguments if name.strip().lower() == "lang" for text in texts]
    asked = [text.decode(errors="replace").strip().lower() for text in typed]
    return [offer.lang, *(lang for lang in asked if lang in offer.course.languages)][-1]


def open_session(offer: Offer, *, has_essay: bool = False) -> Bridge:
    document = pn.state.curdoc
    assert document is not None
    # The page opens a new session by itself, which works after the old one has expired too.
    document.config.update(reconnect_session=False, notify_connection_status=False)
    document.template = TEMPLATES.get_template("hosts/live/session.html")
    lang = _language_asked_for(offer)
    document.template_variables["around"] = _page_around_panel(offer, lang, has_essay)
    bridge = Bridge()  # type: ignore[no-untyped-call]
    bridge._visit = Visit(offer, bridge._send_msg, lambda: bool(_connections(document)), lang)
    return bridge
