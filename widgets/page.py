"""The scene's markup and data, the same for every host."""

import json
import re
from dataclasses import asdict
from functools import cache
from itertools import cycle, islice
from typing import Any

import jinja2
from bokeh.embed import json_item

from sim import ASSETS
from sim.presets import MOST_CHARACTERS
from sim.scenario import STALL_SWITCH_MS, Scenario
from sim.settings import NUMBER_PATTERN
from sim.simulator import simulate
from widgets import bundle, embed, grid, lanes, theme, waterfall
from widgets.display import FIRST_SLIDERS, SLIDERS, Display
from widgets.opening import Opening

TEMPLATES = jinja2.Environment(
    loader=jinja2.FileSystemLoader(ASSETS / "page"),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
TEMPLATES.policies["json.dumps_kwargs"] = {"ensure_ascii": False, "separators": (",", ":")}

_FIGURES = {"grid": grid, "lanes": lanes, "waterfall": waterfall}


@cache
def _figures() -> Any:
    """Bokeh's ids count all that the process has made, so they are numbered afresh."""
    items = json.dumps({name: json_item(module.figure()) for name, module in _FIGURES.items()})
    ids: dict[str, str] = {}
    return json.loads(
        re.sub(r'"p\d+"', lambda old: ids.setdefault(old[0], f'"tl{len(ids)}"'), items)
    )


def _poster(opening: Opening) -> dict[str, Any]:
    """The finished run, which shows before any script has run, and without scripts."""
    timeline = simulate(opening.to_simulate())
    pieces = islice(cycle(opening.preset.pieces), len(timeline.written))
    figures = {name: lane.figures() for name, lane in timeline.lanes.items()}
    return {
        "prompt": opening.preset.prompt,
        "text": "".join(pieces),
        "written": len(timeline.written),
        **figures,
    }


def render(host: str, opening: Opening, **extras: object) -> str:
    """The whole page, with its host's part from `assets/page/HOST.html`."""
    values = opening.values()
    settings, display = (
        {name: s.describe() | {"default": values[name]} for name, s in group.declared().items()}
        for group in (Scenario, Display)
    )
    settings["preset"]["choices"] = {name: p.title for name, p in opening.presets.items()}
    return TEMPLATES.get_template(f"{host}.html").render(
        live=host == "live",
        css=theme.css_variables() + bundle.css("css"),
        late_css=bundle.css("css/late"),
        import_map=bundle.import_map(f"tl/hosts/{host}.js"),
        values=values,
        sliders=SLIDERS,
        first_sliders=FIRST_SLIDERS,
        most_characters=MOST_CHARACTERS,
        poster=None if host == "live" else _poster(opening),
        data={
            "figures": _figures(),
            "settings": settings,
            "display": display,
            "presets": {name: asdict(preset) for name, preset in opening.presets.items()},
            "embed": embed.as_data(),
            "number_pattern": NUMBER_PATTERN,
            "stall_switch_ms": STALL_SWITCH_MS,
        },
        **extras,
    )
