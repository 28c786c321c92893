"""The scene's markup and data, the same for every host."""

import json
import re
import tomllib
from functools import cache
from itertools import cycle, islice
from typing import Any

import jinja2
from bokeh.embed import json_item

from sim import ASSETS, cost, sweeps, wire
from sim.engine import simulate
from sim.report import LANE_FIGURES, duration
from sim.scenario import STALL_SWITCH_MS, Scenario
from sim.settings import NUMBER_PATTERN
from sim.text.presets import MOST_CHARACTERS
from widgets import theme
from widgets.hosts import bundle, embedding
from widgets.plots import curves, grid, lanes, waterfall
from widgets.state import lessons
from widgets.state.display import COMPANIONS, FIRST, MECHANISMS, MORE, VIEWS, Display
from widgets.state.page_state import PageState

TEMPLATES = jinja2.Environment(
    loader=jinja2.FileSystemLoader(bundle.ROOT / "widgets"),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
TEMPLATES.policies["json.dumps_kwargs"] = {"ensure_ascii": False, "separators": (",", ":")}
TEMPLATES.filters["time"] = lambda ms: "–" if ms is None else duration(ms)

CANDIDATES = ASSETS / "odds.json"
# In the order of the cascade. The deferred ones come after the first screen's markup.
_FIRST_STYLES = (
    *("views/base", "views/scene", "views/stage", "views/transport", "views/controls"),
    *("views/narrow", "views/layout"),
)
_DEFERRED_STYLES = (
    *("views/banner", "views/dialogs", "explore/drawer", "explore/odds"),
    *("views/projector", "views/token_card"),
)
_FIGURES = {"grid": grid, "lanes": lanes, "waterfall": waterfall, "curves": curves}


@cache
def _figures() -> Any:
    """Bokeh's ids count all that the process has made, so they are numbered afresh."""
    items = json.dumps({name: json_item(module.figure()) for name, module in _FIGURES.items()})
    ids: dict[str, str] = {}
    return json.loads(
        re.sub(r'"p\d+"', lambda old: ids.setdefault(old[0], f'"tl{len(ids)}"'), items)
    )


@cache
def candidates() -> Any:
    return json.loads(CANDIDATES.read_bytes())


def _poster(state: PageState) -> dict[str, Any] | None:
    """The finished run, which shows before any script has run, and without scripts."""
    if state.display.predict:
        return None
    prompt, real = state.preset.prompt, state.preset.recording
    if real:
        texts = {"streaming": "".join(state.preset.pieces), "buffered": real["buffered_text"]}
        return {"prompt": prompt, "texts": texts, "finding": real["finding"]}
    figures = simulate(state.to_simulate(), state.own).figures()
    texts = {
        lane: "".join(islice(cycle(state.preset.pieces), figures[lane]["tokens_displayed"]))
        for lane in ("streaming", "buffered")
    }
    return {"prompt": prompt, "texts": texts, "figures": figures}


@cache
def _fixed_data() -> dict[str, Any]:
    return {
        "figures": _figures(),
        "lessons": lessons.as_data(),
        "menus": tomllib.loads((ASSETS / "menus.toml").read_text("utf-8")),
        "same_idea": json.loads((ASSETS / "presets" / "same-idea.json").read_bytes()),
        "tiers": {"more": MORE, "mechanisms": MECHANISMS, "companions": COMPANIONS},
        "lane_figures": LANE_FIGURES,
        "columns": sweeps.COLUMNS,
        "rates": {"prices": cost.PRICES, "kv_kib_per_token": cost.KV_KIB_PER_TOKEN},
        "wire": {"forms": wire.FORMS, "bare_bytes": wire.BARE_BYTES},
        "embed": embedding.as_data(),
        "number_pattern": NUMBER_PATTERN,
        "stall_switch_ms": STALL_SWITCH_MS,
    }


def scene_data(state: PageState) -> dict[str, Any]:
    values = state.values()
    settings, display = (
        {
            name: s.describe() | {"page_default": values[name]}
            for name, s in group.declared().items()
        }
        for group in (Scenario, Display)
    )
    settings["preset"]["choices"] = {name: p.title for name, p in state.presets.items()}
    presets = {name: preset.as_data() for name, preset in state.presets.items()}
    return {**_fixed_data(), "settings": settings, "display": display, "presets": presets}


def render(host: str, state: PageState, **extras: object) -> str:
    """The whole page, with its host's part from `HOST.html`."""
    return TEMPLATES.get_template(f"hosts/{host}.html").render(
        live=host == "live",
        css=theme.css_variables() + bundle.css(_FIRST_STYLES),
        deferred_css=bundle.css(_DEFERRED_STYLES),
        import_map=bundle.import_map(f"#widgets/hosts/{host}.js"),
        values=state.values(),
        first_controls=FIRST,
        views=VIEWS,
        most_characters=MOST_CHARACTERS,
        poster=None if host == "live" else _poster(state),
        data=scene_data(state),
        **extras,
    )
