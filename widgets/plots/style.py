"""The look that all plots share. They are built in the light theme, and the page swaps colours."""

from typing import Any

from bokeh.core.properties import field, value
from bokeh.models import (
    BasicTicker,
    CategoricalColorMapper,
    ColumnDataSource,
    LinearAxis,
    Plot,
    PrintfTickFormatter,
    Text,
)

from widgets.theme import COLOURS, SANS

TEXT_SIZE = "12px"


def colour(role: str) -> str:
    return COLOURS[role][0]


def colour_mapper() -> CategoricalColorMapper:
    """Turns a column of the theme's roles into colours."""
    return CategoricalColorMapper(factors=list(COLOURS), palette=[*map(colour, COLOURS)])


def empty_source(name: str, *columns: str) -> ColumnDataSource:
    """Python and the page both fill a source by its name."""
    return ColumnDataSource(name=name, data={column: [] for column in columns})


def bare_plot(name: str, **options: Any) -> Plot:
    """No toolbar, logo, frame or background. It fills the space that it is given."""
    bare: dict[str, Any] = {
        "sizing_mode": "stretch_both",
        "toolbar_location": None,
        "context_menu": None,
        "lod_threshold": None,
        "min_border": 0,
        "background_fill_color": None,
        "border_fill_color": None,
        "outline_line_color": None,
    }
    return Plot(name=name, **bare | options)


def quiet_axis(pattern: str, ticks: int, **options: Any) -> LinearAxis:
    """`pattern` is as for printf. It is no script, so a content security policy allows it."""
    quiet: dict[str, Any] = {
        "ticker": BasicTicker(desired_num_ticks=ticks, num_minor_ticks=0),
        "formatter": PrintfTickFormatter(format=pattern),
        "major_label_text_font": SANS,
        "major_label_text_font_size": TEXT_SIZE,
        "major_label_text_color": colour("muted"),
        "major_label_standoff": 5,
        "axis_label_text_font": SANS,
        "axis_label_text_font_size": TEXT_SIZE,
        "axis_label_text_font_style": "normal",
        "axis_label_text_color": colour("muted"),
        "axis_line_color": None,
        "major_tick_line_color": None,
        "minor_tick_line_color": None,
        "major_tick_in": 0,
        "major_tick_out": 0,
    }
    return LinearAxis(**quiet | options)


def add_labels(
    plot: Plot, name: str, roles: CategoricalColorMapper, *, bold: bool = False, **placing: Any
) -> None:
    """Words beside their marks: each at a place in the data, and `shift` pixels along from it."""
    words = Text(
        x_offset="shift",
        text_color=field("colour", roles),
        text_font=value(SANS),
        text_font_size=value(TEXT_SIZE),
        text_font_style="bold" if bold else "normal",
        text_baseline="middle",
        text_align="align",
    )
    source = empty_source(name, "x", "y", "shift", "text", "colour", "align")
    plot.add_glyph(source, words, **placing)
