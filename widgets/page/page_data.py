"""All that Python tells the page's scripts. `widgets/types.d.ts` gives its shape."""

import json
import re
import tomllib
from collections.abc import Sequence
from functools import cache
from typing import Any

from bokeh.document import Document
from bokeh.models import Plot

from sim import ASSETS, cost, sweeps, wire
from sim.phases import PHASES
from sim.scenario import STALL_SWITCH_MS, Scenario
from sim.settings import NUMBER_PATTERN
from sim.text.presets import PRESETS, Preset
from sim.timeline import LANES
from sim.words import once_for_each_language, say, speaking, spoken
from widgets.course import lesson_words
from widgets.course.course import Course
from widgets.course.lessons import MOST_CHOICES
from widgets.embed import snippet
from widgets.plots import curves
from widgets.plots.grid import grid
from widgets.plots.lanes import lanes
from widgets.plots.time import arrivals, tables, time_plots
from widgets.state.display import COMPANIONS, FIRST, MECHANISMS, MORE, Display
from widgets.state.page_state import OWN, PageState
from widgets.theme import COLOURS, MONO, SANS

ODDS = ASSETS / "odds.json"
# No plot here sets these, so BokehJS may make its own. `defs` would hold Panel's models.
_DEFAULTED = ("view", "selected", "selection_policy", "defs")


def curve_names() -> dict[str, dict[str, str]]:
    """For each view of curves, the colour and the name of its two."""
    return {
        "sweep": {lane: say(f"explore.sweep.{lane}") for lane in LANES},
        "conversation": {
            "queue": say("explore.conversation.cached"),
            "prefill": say("explore.conversation.uncached"),
        },
    }


def plots() -> dict[str, Sequence[Plot]]:
    """The plots of each group share a range, and so a document."""
    return {
        "grid": [grid.plot()],
        "lanes": [lanes.plot()],
        "time": time_plots.time_plots(marks_on_hover=False),
        "sweep": curves.panels(3, curve_names()["sweep"]),
        "conversation": curves.panels(2, curve_names()["conversation"]),
    }


def _without_defaults(fields: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in fields.items() if name not in _DEFAULTED}


def _document(roots: Sequence[Plot]) -> Any:
    document = Document()
    document.config.notifications = None
    for root in roots:
        document.add_root(root)
    return json.loads(json.dumps(document.to_json(deferred=False)), object_hook=_without_defaults)


@once_for_each_language
def documents() -> Any:
    """Bokeh's ids count all that the process has made, so they are numbered afresh."""
    text = json.dumps({name: _document(roots) for name, roots in plots().items()})
    ids: dict[str, str] = {}
    renumbered = re.sub(r'"p\d+"', lambda old: ids.setdefault(old[0], f'"tl{len(ids)}"'), text)
    return json.loads(renumbered)


@cache
def odds() -> Any:
    return json.loads(ODDS.read_bytes())


@once_for_each_language
def _fixed_data() -> dict[str, Any]:
    return {
        "plots": documents(),
        "light_colours": {role: pair[0] for role, pair in COLOURS.items()},
        "fonts": {"font": SANS, "mono": MONO},
        "row": tables.ROW,
        "curve_names": [name._asdict() for name in arrivals.CURVE_NAMES],
        "words": {k: v for k, v in spoken.get().entries.items() if not k.startswith("markup.")},
        "phases": {name: vars(kind) for name, kind in PHASES.items()},
        "menus": tomllib.loads((ASSETS / "menus.toml").read_text("utf-8")),
        "tiers": {"first": FIRST, "more": MORE, "mechanisms": MECHANISMS, "companions": COMPANIONS},
        "columns": sweeps.COLUMNS,
        "rates": {"prices": cost.PRICES, "kv_kib_per_token": cost.KV_KIB_PER_TOKEN},
        "wire": {"forms": wire.FORMS, "bare_bytes": wire.BARE_BYTES},
        "embed": snippet.as_data(),
        "most_choices": MOST_CHOICES,
        "number_pattern": NUMBER_PATTERN,
        "stall_switch_ms": STALL_SWITCH_MS,
    }


def own_words_data(own: Preset, course: Course, lang: str) -> dict[str, Any]:
    told = lesson_words.with_own_words(own, course, lang)
    return own.as_data() | {"title": say("markup.text.own"), "brought": True, "explanations": told}


def _presets(state: PageState) -> dict[str, Any]:
    presets = {
        name: preset.as_data() | ({} if name in PRESETS else {"brought": True})
        for name, preset in state.presets.items()
    }
    own = state.own and {OWN: own_words_data(state.own, state.course, state.display.lang)}
    return presets | (own or {})


def scene_data(opening: PageState, lang: str | None = None) -> dict[str, Any]:
    """With `lang`, it is for a link that asks for another language than the page's own."""
    state = opening.in_language(lang or opening.display.lang)
    values = state.values() | {"lang": opening.display.lang}
    settings, display = (
        {key: s.describe() | {"page_default": values[key]} for key, s in group.declared().items()}
        for group in (Scenario, Display)
    )
    lessons = lesson_words.as_data(state.course, state.display.lang)
    settings["preset"] |= {"choices": list(state.texts), "default": state.language.preset}
    display["lang"]["choices"] = list(state.course.languages)
    display["lesson"]["choices"] = ["none", *lessons["lesson"]]
    display["plan"]["names"] = list(lessons["lesson"])
    with speaking(state.language.catalogue):
        return {
            **_fixed_data(),
            "settings": settings,
            "display": display,
            "lessons": lessons,
            "presets": _presets(state),
            "recordings": {name: replay.as_data() for name, replay in state.recordings.items()},
        }
