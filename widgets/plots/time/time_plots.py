"""The arrival curves and the waterfall, linked by one time axis and one marked token."""

from typing import Any, NamedTuple

from bokeh.models import ColumnDataSource, Plot, Range1d, Scatter, WheelZoomTool

from sim.words import say
from widgets.plots.style import colour, colour_mapper, empty_source, quiet_axis
from widgets.plots.time import arrivals, waterfall

INSTANTS = ("written", "streaming", "buffered")
_SHORTEST_VIEW_S = 0.001


class TimePlots(NamedTuple):
    arrivals: Plot
    waterfall: Plot


def _mark_token(plot: Plot, tokens: ColumnDataSource, y: str, on_hover: bool) -> None:
    for instant in INSTANTS:
        place: dict[str, Any] = {"x": instant, "y": y.format(instant), "size": 10}
        lit = Scatter(fill_color=colour("picked"), line_color=colour("ink"), **place)
        if on_hover:
            unseen = Scatter(fill_color=None, line_color=None, **place)
            plot.add_glyph(tokens, unseen, hover_glyph=lit, name=f"{instant}_marks")
        else:
            plot.add_glyph(tokens, lit, level="overlay")


def time_plots(*, marks_on_hover: bool) -> TimePlots:
    """With every source empty. The page marks a token itself, since it has more views to link."""
    roles = colour_mapper()
    frame: dict[str, Any] = {
        "x_range": Range1d(name="time", min_interval=_SHORTEST_VIEW_S),
        "min_border_left": 84,
        "min_border_right": 18,
    }
    plots = TimePlots(arrivals.plot(roles, **frame), waterfall.plot(roles, **frame))
    places = (f"{instant}_row" for instant in INSTANTS)
    tokens = empty_source("tokens", "number", *INSTANTS, *places)
    for plot, y in zip(plots, ("number", "{}_row"), strict=True):
        ruled: dict[str, Any] = {"major_tick_out": 3, "major_label_standoff": 2}
        ruled |= dict.fromkeys(("axis_line_color", "major_tick_line_color"), colour("line"))
        plot.add_layout(
            quiet_axis(
                say("format.seconds", number="%.9g"), 6, visible=plot is plots.waterfall, **ruled
            ),
            "below",
        )
        _mark_token(plot, tokens, y, marks_on_hover)
        # With Ctrl alone, so that a plain wheel scrolls the page.
        zoom = WheelZoomTool(dimensions="width", modifiers="ctrl", maintain_focus=False)
        zoom.update(speed=1 / 300, visible=False)
        plot.add_tools(zoom)
        plot.toolbar.active_scroll = zoom
    return plots
