"""The scene's markup, the same for every host."""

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

# In the order of the cascade. The deferred ones come after the first screen's markup.
_FIRST_STYLES = (
    *(
        "views/base",
        "views/scene",
        "views/stage/stage",
        "views/stage/pane",
        "views/transport/transport",
    ),
    *("plots/time/time_plots", "views/controls/controls", "views/narrow"),
)
_DEFERRED_STYLES = (
    *(
        "views/layout",
        "views/accents",
        "views/notices",
        "views/stage/question",
        "views/stage/reply",
        "views/fitting",
    ),
    *(
        "views/stage/hud",
        "views/transport/playback",
        "views/controls/inputs",
        "views/banner/banner",
        "views/recording",
        "views/dialogs",
    ),
    *("explore/drawer", "explore/odds/odds", "explore/lessons/lessons", "views/projector"),
    *("plots/painting", "plots/grid/grid", "plots/lanes/lanes", "plots/time/overlays"),
    *("views/figure", "explore/figure", "views/picture"),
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
    ours, theirs = page_data.scene_data(opening), page_data.scene_data(opening, lang)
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
    with speaking(state.language.catalogue):
        return TEMPLATES.get_template(f"hosts/{host}/{host}.html").render(
            _for_the_scene(host, state, page_data.scene_data(opening, lang)),
            needs_reading=isinstance(state.text, Replay)
            or not _ARRANGED_BY.isdisjoint(state.display.changed()),
            own_fragment=snippet.figure_src("", state),
            site_css=state.css,
            shades=site_style.to_go_with(state.css),
            css=theme.css_variables() + bundle.css(_FIRST_STYLES),
            deferred_css=bundle.css(_DEFERRED_STYLES + _HOST_STYLES.get(host, ())),
            import_map=bundle.import_map(f"#widgets/hosts/{host}/{host}.js"),
            **extras,
        )
