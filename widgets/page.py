"""The scene's markup, styles, modules and data, which every host sends as they are."""

from dataclasses import asdict
from functools import cache
from typing import Any
from urllib.parse import quote

import jinja2
from bokeh.embed import json_item

from sim import ASSETS
from sim.presets import PRESETS
from sim.scenario import STALL_SWITCH_MS, Scenario
from sim.settings import NUMBER_PATTERN
from widgets import grid, lanes, theme, waterfall
from widgets.display import Display

WEB = ASSETS / "web"
TEMPLATES = jinja2.Environment(
    loader=jinja2.FileSystemLoader(ASSETS / "page"),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
TEMPLATES.policies["json.dumps_kwargs"] = {"ensure_ascii": False, "separators": (",", ":")}

FIRST_CONTROLS = (
    "prompt_tokens",
    "reply_tokens",
    "tokens_per_second",
    "latency_ms",
    "chunk_tokens",
)
_FIGURES = {"grid": grid, "lanes": lanes, "waterfall": waterfall}
# Escaping as little as possible keeps the modules about as compressible as their source.
_UNESCAPED = " !$()*+,-./:;=?@[]^_`{|}~\"'<>&\\"


@cache
def _figures() -> dict[str, Any]:
    return {name: json_item(module.figure()) for name, module in _FIGURES.items()}


@cache
def _import_map() -> dict[str, dict[str, str]]:
    """Modules as `data:` URLs, which load from disk and in a sandbox, with no bundler."""
    imports = {}
    for path in sorted(WEB.rglob("*.js")):
        name = f"tl/{path.relative_to(WEB).as_posix()}"
        source = f"{path.read_text('utf-8')}//# sourceURL={name}"
        imports[name] = f"data:text/javascript;charset=utf-8,{quote(source, safe=_UNESCAPED)}"
    return {"imports": imports}


@cache
def _css() -> str:
    sheets = (path.read_text("utf-8") for path in sorted((WEB / "css").glob("*.css")))
    return theme.css_variables() + "".join(sheets)


def render(host: str) -> str:
    """The whole page, with its host's part from `assets/page/HOST.html`."""
    settings = {name: setting.describe() for name, setting in Scenario.declared().items()}
    display = {name: setting.describe() for name, setting in Display.declared().items()}
    return TEMPLATES.get_template(f"{host}.html").render(
        css=_css(),
        import_map=_import_map(),
        first_controls=FIRST_CONTROLS,
        data={
            "figures": _figures(),
            "settings": settings,
            "display": display,
            "presets": {name: asdict(preset) for name, preset in PRESETS.items()},
            "number_pattern": NUMBER_PATTERN,
            "stall_switch_ms": STALL_SWITCH_MS,
        },
    )
