"""The waterfall: a bar for each phase and a tick for each packet, against time in seconds.

Along y, each row is one unit, counted from the top. Its notes stand above its marks.
"""

import html
from typing import Any

from bokeh.core.properties import field
from bokeh.models import CategoricalColorMapper, HBar, HoverTool, Plot, Range1d, Rect
from bokeh.models.renderers.glyph_renderer import GlyphRenderer
from bokeh.transform import dodge

from sim.words import sentence
from widgets.plots.style import add_labels, bare_plot, colour, empty_source
from widgets.plots.time.tables import ROW

_BAR = ("start", "end", "y", "height", "colour", "alpha")
_NAMED_BAR = (*_BAR, "hatch", "title", "meaning", "start_ms", "end_ms", "length_ms")
_BAR_TIMES = ("length", "start", "end")
_TICK = ("landed", "y", "height", "width", "reach", "colour", "alpha")
_NAMED_TICK = (*_TICK, "token", "title", "carries", "ready", "departed", "landed_ms", "landed_text")


def _tip(key: str, **holes: str) -> str:
    """A tooltip's markup, with the names of columns in its holes."""
    parts = sentence(key, **holes)
    texts = ((html.escape(text), mark) for text, mark in parts)
    return "".join(f"<b>{text}</b>" if mark else text for text, mark in texts).replace("\n", "<br>")


def _bar_tip() -> str:
    times = {name: f"@{name}_text" for name in _BAR_TIMES}
    return _tip("plot.bar_tip", title="@title", meaning="@meaning", **times)


def _tick_tip() -> str:
    columns = {name: f"@{name}" for name in ("title", "carries", "ready", "departed")}
    return _tip("plot.tick_tip", landed="@landed_text", **columns)


def _hover(tooltips: str, renderer: "GlyphRenderer[Any]") -> HoverTool:
    return HoverTool(
        tooltips=tooltips,
        renderers=[renderer],
        limit=1,
        point_policy="follow_mouse",
        attachment="above",
        visible=False,
    )


def plot(roles: CategoricalColorMapper, **frame: Any) -> Plot:
    waterfall = bare_plot("waterfall", y_range=Range1d(), min_border_bottom=20, **frame)
    by_role = field("colour", roles)
    paint: dict[str, Any] = {"fill_color": by_role, "fill_alpha": "alpha"}
    bar: dict[str, Any] = {"left": "start", "right": "end", "y": "y", "height": "height", **paint}
    hatch: dict[str, Any] = {"hatch_color": colour("card"), "hatch_alpha": 0.18, "hatch_scale": 8}
    tick: dict[str, Any] = {
        "y": "y",
        "height": "height",
        "width_units": "screen",
        "line_color": None,
    }
    phases = empty_source("phases", *_NAMED_BAR, *(f"{name}_text" for name in _BAR_TIMES))
    packets = empty_source("packets", *_NAMED_TICK)
    waterfall.add_glyph(phases, HBar(hatch_pattern="hatch", line_color=None, **hatch, **bar))
    # A sliver at its start keeps the briefest bar in sight.
    waterfall.add_glyph(phases, Rect(x="start", width=1.5, **tick, **paint))
    # With its outline, a bar of no length or of no height is a line.
    waterfall.add_glyph(
        empty_source("marks", *_BAR), HBar(line_color=by_role, line_alpha="alpha", **bar)
    )
    waterfall.add_glyph(packets, Rect(x="landed", width="width", **tick, **paint))

    # The marks are too small for a finger, so unseen ones, as tall as the row, answer for them.
    unseen: dict[str, Any] = {"y": dodge("y", 0.5 - ROW["marks"]), "height": 1, "fill_color": None}
    bars = waterfall.add_glyph(phases, HBar(left="start", right="end", line_color=None, **unseen))
    ticks = waterfall.add_glyph(packets, Rect(x="landed", width="reach", **tick | unseen))
    waterfall.add_tools(_hover(_bar_tip(), bars), _hover(_tick_tip(), ticks))
    add_labels(waterfall, "notes", roles)
    # The names stand left of the frame, so they are on a level that is not clipped to it.
    add_labels(waterfall, "row_names", roles, bold=True, level="annotation")
    return waterfall
