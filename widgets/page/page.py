"""The scene's markup, the same for every host.

Controls and dialogs are native elements, so they have accessible names and one look everywhere,
and a live session builds no widget.
"""

import json
from typing import Any

from sim import ASSETS
from sim.recordings.replay import Replay
from sim.text.presets import MOST_CHARACTERS, PRESETS
from sim.timeline import LANES
from sim.words import say, speaking
from widgets import theme
from widgets.embed import snippet
from widgets.page import bundle, page_data, site_style
from widgets.page.markup import TEMPLATES
from widgets.page.poster import poster
from widgets.state.display import BUTTONS, GROUPS, menus
from widgets.state.page_state import OWN, PageState

# One sheet for each component, in the order of the cascade.
_STYLES = (
    "views/base",
    "views/scene",
    "views/header",
    "views/footer",
    "views/notices",
    "views/banner/banner",
    "views/stage/stage",
    "views/stage/model",
    "views/stage/pane",
    "views/stage/hud",
    "views/transport/transport",
    "views/controls/controls",
    "views/dialogs",
    "plots/grid/grid",
    "plots/lanes/lanes",
    "plots/time/time_plots",
    "explore/drawer",
    "explore/odds/odds",
    "explore/lessons/lessons",
)
_HOST_STYLES = {"live": ("hosts/live/builder",), "classroom": ("hosts/classroom/vote",)}
# The markup is the plain page. With any of these it waits, unseen, for the scripts to arrange it.
_ARRANGED_BY = {"show", "view", "lesson", "situation", "tour", "predict", "question"}


def _titles(state: PageState) -> dict[str, str]:
    worded = (*PRESETS, OWN)
    return {
        name: say(f"markup.text.{name}") if name in worded else text.title
        for name, text in state.texts.items()
    }


def _for_the_scene(host: str, state: PageState, data: dict[str, Any]) -> dict[str, Any]:
    return {
        "host": host,
        "live": host == "live",
        "values": state.values(),
        "choices": menus() | {"preset": _titles(state)},
        "lengths": state.text.lengths,
        "lanes": LANES,
        "buttons": BUTTONS,
        "groups": GROUPS,
        "odds": page_data.odds(),
        "curves": page_data.curve_names(),
        "same_idea": json.loads((ASSETS / "presets" / "same-idea.json").read_bytes()),
        "most_characters": MOST_CHARACTERS,
        "poster": None if host == "live" else poster(state),
        "data": data,
    }


def translation(host: str, opening: PageState, lang: str, **extras: object) -> dict[str, Any]:
    """What a file needs in order to show itself in another language than its own."""
    state = opening.in_language(lang)
    ours = page_data.scene_data(opening)
    theirs = page_data.scene_data(opening, lang)
    with speaking(state.language.catalogue):
        scene = TEMPLATES.get_template("views/scene.html")
        return {
            "title": say("markup.page_title"),
            "markup": scene.render(_for_the_scene(host, state, theirs), deferred_css="", **extras),
            "data": {
                key: part
                for key, part in theirs.items()
                if json.dumps(part) != json.dumps(ours[key])
            },
        }


def render(host: str, opening: PageState, lang: str | None = None, **extras: object) -> str:
    """The whole page, with its host's part from `HOST.html`."""
    state = opening.in_language(lang or opening.display.lang)
    first_css, deferred_css = bundle.css(_STYLES + _HOST_STYLES.get(host, ()))
    with speaking(state.language.catalogue):
        return TEMPLATES.get_template(f"hosts/{host}/{host}.html").render(
            _for_the_scene(host, state, page_data.scene_data(opening, lang)),
            needs_reading=isinstance(state.text, Replay)
            or not _ARRANGED_BY.isdisjoint(state.display.changed()),
            own_fragment=snippet.figure_src("", state),
            site_css=state.css,
            shades=site_style.to_go_with(state.css),
            css=theme.css_variables() + first_css,
            deferred_css=deferred_css,
            import_map=bundle.import_map(f"#widgets/hosts/{host}/{host}.js"),
            **extras,
        )
