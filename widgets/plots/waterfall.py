"""The waterfall: a bar for each phase and a tick for each packet, against time in seconds.

Along y, each row is one unit, counted from the top. Its notes stand above its marks.
"""

from typing import Any

from bokeh.core.properties import field
from bokeh.models import CategoricalColorMapper, HBar, HoverTool, Plot, Range1d, Rect
from bokeh.models.renderers.glyph_renderer import GlyphRenderer
from bokeh.transform import dodge

from widgets.plots.style import add_labels, bare_plot, colour, empty_source

# Where things stand within a row.
ROW = {"notes": 0.31, "marks": 0.77, "mark_height": 0.42}

_BAR = ("start", "end", "y", "height", "colour", "alpha")
_NAMED_BAR = (*_BAR, "hatch", "title", "meaning", "start_ms", "end_ms", "length_ms")
_TICK = ("landed", "y", "height", "width", "reach", "colour", "alpha")
_NAMED_TICK = (*_TICK, "token", "title", "carries", "ready", "departed", "landed_ms")
_BAR_TIP = (
    "<b>@title, @length_ms{0,0.0} ms</b><br>@meaning"
    "<br>From @start_ms{0,0.0} ms to @end_ms{0,0.0} ms"
)
_TICK_TIP = (
    "<b>@title</b>: @carries<br>Ready: @ready<br>Left: @departed<br>Landed: @landed_ms{0,0.0} ms"
)


def _hover(tooltips: str, renderer: "GlyphRenderer[Any]") -> HoverTool:
    return HoverTool(
        tooltips=tooltips,
        renderers=[renderer],
        limit=1,
        point_policy="follow_mouse",
        attachment="vertical",
        visible=False,
    )


def plot(roles: CategoricalColorMapper, **frame: Any) -> Plot:
    waterfall = bare_plot("waterfall", y_range=Range1d(), min_border_bottom=20, **frame)
    by_role = field("colour", roles)
    paint: dict[str, Any] = {"fill_color": by_role, "fill_alpha": "alpha"}
    bar: dict[str, Any] = {"left": "start", "right": "end", "y": "y", "height": "height", **paint}
    hatch: dict[str, Any] = {"hatch_color": colour("card"), "hatch_alpha": 0.6, "hatch_scale": 8}
    tick: dict[str, Any] = {
        "y": "y",
        "height": "height",
        "width_units": "screen",
        "line_color": None,
    }
    phases, packets = empty_source("phases", *_NAMED_BAR), empty_source("packets", *_NAMED_TICK)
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
    waterfall.add_tools(_hover(_BAR_TIP, bars), _hover(_TICK_TIP, ticks))
    add_labels(waterfall, "notes", roles)
    # The names stand left of the frame, so they are on a level that is not clipped to it.
    add_labels(waterfall, "row_names", roles, bold=True, level="annotation")
    return waterfall
