"""The scene in a notebook's cell: the static page, carried inside its own frame."""

from dataclasses import replace

from widgets.embed import snippet
from widgets.hosts.static import static
from widgets.state.page_state import PageState


def frame(state: PageState) -> str:
    # Such a frame has no address, so there is nothing to share.
    controls = tuple(name for name in state.display.controls if name != "share")
    state = replace(state, display=state.display.but(controls=controls))
    markup = snippet.snippet(static.static_page(state).decode(), state)
    return markup.replace("<iframe src=", "<iframe srcdoc=", 1)
