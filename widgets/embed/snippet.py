"""The snippet that a blogger pastes.

A figure's keys follow the `#`, so every figure has the same address before it, and the browser's
cache serves all but the first.
"""

import html
from dataclasses import asdict
from string import Template
from typing import Any

from sim.words import say, speaking
from widgets.embed import heights
from widgets.state.display import PARTS, VIEWS
from widgets.state.page_state import KEYS, PageState

DEFAULT_SRC = "/tokenlanes/index.html"
NARROW_UP_TO = 672  # px; 42rem, up to which the style sheets give the phone's layout
POLICY = (
    "default-src 'none'; script-src 'unsafe-inline' data:; style-src 'unsafe-inline';"
    " img-src data:; font-src data:"
)
# Even the plain page needs a key, to tell the file that its own defaults do not apply.
PLAIN_KEYS = f"preset={KEYS['preset'].default}"

# The height switches with the column's width, so a frame fits with no script. A browser keeps a
# frame transparent only if the element's colour scheme is that of the page inside it.
SNIPPET = (
    '<div style="container-type:inline-size"><iframe src="${src}"'
    ' title="${title}" loading="lazy" sandbox="allow-scripts" width="100%" height="${narrow}"'
    ' style="display:block;border:0;${scheme}'
    f'height:clamp(${{wide}}px,({NARROW_UP_TO + 1}px - 100cqw)*9999,${{narrow}}px)"></iframe></div>'
)
RESIZER = (
    '<script>addEventListener("message",e=>{for(const f of document.querySelectorAll("iframe"))'
    "if(f.contentWindow===e.source&&e.data?.tokenLanesHeight>0)"
    'f.style.height=e.data.tokenLanesHeight+"px"})</script>'
)


def figure_src(address: str, state: PageState) -> str:
    """A figure's keys follow the #, so that all of a post's figures share one download."""
    return f"{address.partition('#')[0]}#{state.link_keys() or PLAIN_KEYS}"


def _names() -> dict[str, str]:
    parts = {part: say(f"markup.builder.part.{part}") for part in PARTS}
    return parts | {view: say(f"markup.view.{view}") for view in VIEWS}


def _title(state: PageState) -> str:
    """A screen reader tells a post's frames apart by their titles."""
    show = state.display.show
    view = state.display.view
    with speaking(state.language.catalogue):
        title = say("markup.frame_title")
        names = _names()
    shown = [] if "title" in show else [names[name] for name in (*show, view) if name in names]
    return ": ".join(filter(None, (title, ", ".join(shown))))


def snippet(src: str, state: PageState, title: str = "") -> str:
    (wide, narrow) = heights.of_frame(state)
    theme = state.display.theme
    return Template(SNIPPET).substitute(
        src=html.escape(src),
        title=html.escape(title or _title(state)),
        scheme="" if theme == "auto" else f"color-scheme:{theme};",
        wide=wide,
        narrow=narrow,
    )


def as_data() -> dict[str, Any]:
    return {
        "snippet": SNIPPET,
        "title": say("markup.frame_title"),
        "names": _names(),
        "plain_keys": PLAIN_KEYS,
        "default_src": DEFAULT_SRC,
        "narrow_up_to": NARROW_UP_TO,
        "least": heights.LEAST,
        "bands": [asdict(band) for band in heights.BANDS],
    }
