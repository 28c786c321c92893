"""Panels of two curves over one x axis, for sweeps and conversations. `curves.js` fills them."""

from html import escape
from typing import Any

from bokeh.models import (
    FixedTicker,
    Grid,
    HoverTool,
    Line,
    LinearScale,
    LogScale,
    NoOverlap,
    Plot,
    Range1d,
    Scatter,
    VSpan,
    VStrip,
)

from widgets.plots.style import bare_plot, colour, empty_source, quiet_axis

# The curve behind is wide and pale, so that both show where they coincide.
_BEHIND: dict[str, Any] = {"line_width": 5, "line_alpha": 0.55}
_IN_FRONT: dict[str, Any] = {"line_width": 2}


def _panel(x_range: Range1d, curves: dict[str, str], is_last: bool) -> Plot:
    borders = {"min_border_left": 58, "min_border_right": 22, "min_border_top": 8}
    panel = bare_plot("panel", x_range=x_range, y_range=Range1d(), min_border_bottom=8, **borders)
    x_axis = quiet_axis("%.6g", 4, visible=is_last)
    y_axis = quiet_axis("%.6g", 3)
    x_axis.ticker.update(min_interval=1)
    x_axis.axis_label = " "
    panel.add_layout(x_axis, "below")
    panel.add_layout(y_axis, "left")
    panel.add_layout(Grid(dimension=1, axis=y_axis, grid_line_color=colour("chip")))
    for axis in (x_axis, y_axis):
        # Whether an axis goes by ratio depends on what is swept, so the page picks one of these.
        by_ratio = FixedTicker(ticks=[10.0**power for power in range(-4, 10)])
        axis.major_label_policy = NoOverlap()
        axis.tags = [{"linear": [LinearScale(), axis.ticker], "log": [LogScale(), by_ratio]}]

    points = empty_source(
        "points", "x", "x0", "x1", "front", "behind", "x_text", "front_text", "behind_text"
    )
    now = empty_source("now", "x", "front", "behind")
    panel.add_glyph(now, VSpan(x="x", line_color=colour("muted")))
    (front, front_name), (behind, behind_name) = curves.items()
    for y, role, look, dot in (("behind", behind, _BEHIND, 11), ("front", front, _IN_FRONT, 7)):
        panel.add_glyph(points, Line(x="x", y=y, line_color=colour(role), **look))
        panel.add_glyph(
            now, Scatter(x="x", y=y, size=dot, fill_color=colour(role), line_color=None)
        )
    # Each point answers for the strip that is nearer to it than to its neighbours.
    places = panel.add_glyph(points, VStrip(x0="x0", x1="x1", fill_color=None, line_color=None))
    tip = (
        f"<b>@x_text</b><br>{escape(front_name)}: @front_text"
        f"<br>{escape(behind_name)}: @behind_text"
    )
    panel.add_tools(
        HoverTool(tooltips=tip, renderers=[places], limit=1, point_policy="follow_mouse")
    )
    return panel


def panels(count: int, curves: dict[str, str]) -> list[Plot]:
    """`curves` maps the colour of each of the two to its name."""
    x_range = Range1d()
    return [_panel(x_range, curves, is_last=index == count - 1) for index in range(count)]
