"""The arrival curves: tokens written, and tokens on each screen, against time in seconds."""

from typing import Any, NamedTuple

from bokeh.models import (
    BasicTicker,
    CategoricalColorMapper,
    ColumnDataSource,
    Grid,
    Plot,
    Range1d,
    Step,
    VAreaStep,
    VStrip,
)

from widgets.plots.style import add_labels, bare_plot, colour, empty_source, quiet_axis

# In painting order. The buffered curve is wide and pale, so that it shows beneath the other.
_CURVES: dict[str, dict[str, Any]] = {
    "pinned": {"line_color": colour("muted"), "line_width": 1.5, "line_dash": [4, 3]},
    "written": {"line_color": colour("writing"), "line_width": 1},
    "buffered": {"line_color": colour("buffered"), "line_width": 3, "line_alpha": 0.8},
    "streaming": {"line_color": colour("streaming"), "line_width": 2},
}


class CurveName(NamedTuple):
    name: str
    colour: str
    height: float
    """The share of the height at which it stands, so that the names keep apart."""


CURVE_NAMES = [
    CurveName("written", "writing", 0.8),
    CurveName("streaming", "streaming", 0.39),
    CurveName("buffered", "buffered", 0.19),
    CurveName("pinned", "muted", 0.8),
]


def plot(roles: CategoricalColorMapper, **frame: Any) -> Plot:
    arrivals = bare_plot(
        "arrivals", y_range=Range1d(), min_border_top=7, min_border_bottom=7, **frame
    )
    ticker = BasicTicker(desired_num_ticks=2, num_minor_ticks=0, min_interval=1)
    arrivals.add_layout(quiet_axis("%d", 2, ticker=ticker), "left")
    arrivals.add_layout(Grid(dimension=1, ticker=ticker, grid_line_color=colour("chip")))

    band = VStrip(x0="start", x1="end", fill_color=colour("stall"), fill_alpha=0.1, line_color=None)
    arrivals.add_glyph(empty_source("stall_band", "start", "end"), band)
    # A curve always has its first row: BokehJS hangs on a stepped area that has none.
    curves = {
        name: ColumnDataSource({"seconds": [0], "tokens": [0]}, name=f"{name}_curve")
        for name in _CURVES
    }
    head_start = VAreaStep(
        x="seconds",
        y1=0,
        y2="tokens",
        step_mode="after",
        fill_color=colour("streaming"),
        fill_alpha=0.1,
    )
    arrivals.add_glyph(curves["streaming"], head_start)
    for name, look in _CURVES.items():
        arrivals.add_glyph(curves[name], Step(x="seconds", y="tokens", mode="after", **look))
    add_labels(arrivals, "curve_names", roles, bold=True)
    return arrivals
