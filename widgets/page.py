"""The scene's markup and data, the same for every host."""

import json
import re
import tomllib
from functools import cache
from itertools import cycle, islice
from typing import Any

import jinja2
from bokeh.embed import json_item

from sim import ASSETS, sweeps, usage, wire
from sim.basics import STALL_SWITCH_MS
from sim.presets import MOST_CHARACTERS
from sim.report import LANE_FIGURES, duration
from sim.scenario import Scenario
from sim.settings import NUMBER_PATTERN
from sim.simulator import simulate
from widgets import bundle, curves, embed, grid, lanes, stories, theme, waterfall
from widgets.display import COMPANIONS, FIRST, MECHANISMS, MORE, VIEWS, Display
from widgets.opening import Opening

TEMPLATES = jinja2.Environment(
    loader=jinja2.FileSystemLoader(ASSETS / "page"),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
TEMPLATES.policies["json.dumps_kwargs"] = {"ensure_ascii": False, "separators": (",", ":")}
TEMPLATES.filters["time"] = lambda ms: "–" if ms is None else duration(ms)

CANDIDATES = ASSETS / "candidates.json"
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


def _poster(opening: Opening) -> dict[str, Any] | None:
    """The finished run, which shows before any script has run, and without scripts."""
    if opening.display.predict:
        return None
    prompt, real = opening.preset.prompt, opening.preset.recording
    if real:
        texts = {"streaming": "".join(opening.preset.pieces), "buffered": real["buffered_text"]}
        return {"prompt": prompt, "texts": texts, "finding": real["finding"]}
    figures = simulate(opening.to_simulate(), opening.own).figures()
    texts = {
        lane: "".join(islice(cycle(opening.preset.pieces), figures[lane]["tokens_displayed"]))
        for lane in ("streaming", "buffered")
    }
    return {"prompt": prompt, "texts": texts, "figures": figures}


@cache
def _fixed_data() -> dict[str, Any]:
    return {
        "figures": _figures(),
        "stories": stories.as_data(),
        "menus": tomllib.loads((ASSETS / "menus.toml").read_text("utf-8")),
        "same_idea": json.loads((ASSETS / "presets" / "same-idea.json").read_bytes()),
        "tiers": {"more": MORE, "mechanisms": MECHANISMS, "companions": COMPANIONS},
        "lane_figures": LANE_FIGURES,
        "columns": sweeps.COLUMNS,
        "rates": {"prices": usage.PRICES, "kv_kib_per_token": usage.KV_KIB_PER_TOKEN},
        "wire": {"forms": wire.FORMS, "bare_bytes": wire.BARE_BYTES},
        "embed": embed.as_data(),
        "number_pattern": NUMBER_PATTERN,
        "stall_switch_ms": STALL_SWITCH_MS,
    }


def scene_data(opening: Opening) -> dict[str, Any]:
    values = opening.values()
    settings, display = (
        {name: s.describe() | {"opening": values[name]} for name, s in group.declared().items()}
        for group in (Scenario, Display)
    )
    settings["preset"]["choices"] = {name: p.title for name, p in opening.presets.items()}
    presets = {name: preset.as_data() for name, preset in opening.presets.items()}
    return {**_fixed_data(), "settings": settings, "display": display, "presets": presets}


def render(host: str, opening: Opening, **extras: object) -> str:
    """The whole page, with its host's part from `assets/page/HOST.html`."""
    return TEMPLATES.get_template(f"{host}.html").render(
        live=host == "live",
        css=theme.css_variables() + bundle.css("css"),
        late_css=bundle.css("css/late"),
        import_map=bundle.import_map(f"tl/hosts/{host}.js"),
        values=opening.values(),
        first_controls=FIRST,
        views=VIEWS,
        most_characters=MOST_CHARACTERS,
        poster=None if host == "live" else _poster(opening),
        data=scene_data(opening),
        **extras,
    )
