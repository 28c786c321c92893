"""The static host: the whole demo as one HTML file.

It is used while it arrives, so its parts stand in the order of need. BokehJS travels as inert
text, which only a plot runs.
"""

from functools import cache
from typing import Any

from widgets.embed import qr
from widgets.hosts.static import bokeh_js
from widgets.hosts.system import files
from widgets.page import page, page_data
from widgets.state.page_state import PageState


@cache
def _odds_in_two() -> dict[str, Any]:
    """What drawing a token needs comes before BokehJS. The rest arrives while that starts up."""
    odds = page_data.odds()
    drawn = {str(t) for tree in odds["trees"] for step in tree["steps"].values() for t in step[0]}
    drawn.add(str(odds["end_token"]))
    first = {token: text for token, text in odds["texts"].items() if token in drawn}
    later = {token: text for token, text in odds["texts"].items() if token not in drawn}
    return {
        "odds_to_draw": odds | {"replies": {}, "texts": first},
        "reply_odds": {"replies": odds["replies"], "texts": later},
    }


def brought(state: PageState) -> dict[str, list[str]]:
    """What a later export to the same folder must not drop unawares."""
    lessons = state.course.own_lessons
    language = state.course.own_language
    return {"lessons": list(lessons), "lang": [language.code] if language else []}


def static_page(
    state: PageState,
    url: str | None = None,
    *,
    has_essay: bool = False,
    keeps_defaults: bool = False,
    host: str = "static",
    **extras: object,
) -> bytes:
    """`url` is where others open the page. `keeps_defaults` tells a later export that pasted
    snippets rely on this file's defaults."""
    others = (lang for lang in state.course.languages if lang != state.display.lang)
    html = page.render(
        host,
        state,
        None,
        has_essay=has_essay,
        published=url if url and qr.is_public(url) else None,
        export={"keeps_defaults": keeps_defaults, "brought": brought(state)},
        translations={
            lang: page.translation(host, state, lang, has_essay=has_essay) for lang in others
        },
        bokeh_js=bokeh_js.trimmed(),
        **_odds_in_two(),
        **extras,
    )
    return files.sealed(html)
