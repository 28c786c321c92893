"""The scene's markup, the same for every host."""

import json
import re
from itertools import cycle, islice
from typing import Any

import jinja2
import jinja2.ext
from markupsafe import Markup

from sim import ASSETS
from sim.engine import simulate
from sim.formats import duration
from sim.metrics import metrics_of
from sim.recordings.replay import Replay
from sim.text.presets import MOST_CHARACTERS
from sim.timeline import LANES
from widgets import theme
from widgets.hosts import bundle, page_data
from widgets.state.display import FIRST, VIEWS
from widgets.state.page_state import KEYS, PageState


class _Unindented(jinja2.ext.Extension):
    def preprocess(self, source: str, name: str | None, filename: str | None = None) -> str:
        return re.sub(r"\n +", "\n", source) if str(name).endswith(".html") else source


TEMPLATES = jinja2.Environment(
    loader=jinja2.FileSystemLoader(bundle.ROOT / "widgets"),
    extensions=[_Unindented],
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
# Inside a script element only "<" can end the text. Jinja's own filter escapes more, at a cost.
TEMPLATES.filters["tojson"] = lambda value: Markup(
    json.dumps(value, ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c")
)
TEMPLATES.filters["time"] = lambda ms: "–" if ms is None else duration(ms)

# In the order of the cascade. The deferred ones come after the first screen's markup.
_FIRST_STYLES = (
    *("views/base", "views/scene", "views/stage", "views/transport"),
    *("plots/time_plots", "views/controls", "views/narrow", "views/layout"),
)
_DEFERRED_STYLES = (
    *("views/banner", "views/dialogs", "explore/drawer", "explore/odds"),
    *("views/projector", "views/token_card", "plots/overlays"),
)


def _poster(state: PageState) -> dict[str, Any] | None:
    """The finished run, which shows before any script has run, and without scripts."""
    if state.display.predict:
        return None
    text = state.text
    if isinstance(text, Replay):
        texts = {"streaming": "".join(text.pieces), "buffered": text.buffered_text}
        return {"prompt": text.prompt, "texts": texts, "finding": text.finding}
    metrics = metrics_of(simulate(state.scenario, text))
    texts = {
        lane: "".join(islice(cycle(text.pieces), metrics[lane]["tokens_displayed"]))
        for lane in LANES
    }
    return {"prompt": text.prompt, "texts": texts, "metrics": metrics}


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
        odds=page_data.odds(),
        curves=page_data.CURVES,
        same_idea=json.loads((ASSETS / "presets" / "same-idea.json").read_bytes()),
        most_characters=MOST_CHARACTERS,
        poster=None if host == "live" else _poster(state),
        data=page_data.scene_data(state),
        helps={name: setting.doc for name, setting in KEYS.items()},
        **extras,
    )
