"""What the figures share: a bare plot measured in pixels, with named layers that the page fills.

A change to an ordinary layer repaints the whole plot, so whatever moves goes on the overlay.
"""

from typing import Any, Literal

from bokeh.core.properties import value
from bokeh.models import (
    BasicTicker,
    ColumnDataSource,
    LinearAxis,
    MultiLine,
    Plot,
    PrintfTickFormatter,
    Quad,
    Range1d,
    Text,
)
from bokeh.models.glyph import Glyph
from bokeh.models.renderers.glyph_renderer import GlyphRenderer

from widgets.theme import SANS

_AXIS_HEIGHT = 20


class Layers:
    """Builds one figure. Layers paint in the order in which they are added."""

    def __init__(self) -> None:
        self.plot = Plot(
            x_range=Range1d(start=0, end=1),
            y_range=Range1d(start=1, end=0),
            sizing_mode="stretch_both",
            toolbar_location=None,
            context_menu=None,
            min_border=0,
            background_fill_color=None,
            border_fill_color=None,
            outline_line_color=None,
        )

    def boxes(self, name: str, *, radius: int = 0, moving: bool = False) -> None:
        self._add(name, _quad(fill_color="color", fill_alpha="alpha", border_radius=radius), moving)

    def hatched_boxes(self, name: str) -> None:
        hatch = {
            "hatch_pattern": "/",
            "hatch_color": "color",
            "hatch_scale": 16,
            "hatch_weight": 1.3,
        }
        self._add(name, _quad(fill_color="color", fill_alpha=0.2, **hatch), moving=False)

    def lines(self, name: str, *, width: float, dashed: bool = False) -> None:
        glyph = MultiLine(
            xs="xs",
            ys="ys",
            line_color="color",
            line_alpha="alpha",
            line_width=width,
            line_dash=[4, 4] if dashed else [],
        )
        self._add(name, glyph, moving=False)

    def labels(
        self,
        name: str,
        *,
        size: int,
        font: str = SANS,
        style: Literal["normal", "bold"] = "normal",
        moving: bool = False,
    ) -> None:
        glyph = Text(
            x="x",
            y="y",
            text="text",
            text_color="color",
            text_font=value(font),
            text_font_size=value(f"{size}px"),
            text_font_style=style,
            text_baseline="middle",
        )
        self._add(name, glyph, moving)

    def seconds_axis(self) -> None:
        self.plot.extra_x_ranges = {"seconds": Range1d(start=0, end=1)}
        self.plot.min_border_bottom = _AXIS_HEIGHT
        axis = LinearAxis(
            x_range_name="seconds",
            ticker=BasicTicker(num_minor_ticks=0),
            formatter=PrintfTickFormatter(format="%.9g s"),  # type: ignore[arg-type]
            major_label_text_font=SANS,
            major_label_text_font_size="11px",
            major_label_standoff=2,
            minor_tick_line_color=None,
            major_tick_in=0,
            major_tick_out=3,
        )
        self.plot.add_layout(axis, "below")

    def _add(self, name: str, glyph: Glyph, moving: bool) -> None:
        specs = (getattr(glyph, spec) for spec in sorted(glyph.dataspecs()))
        columns: dict[str, Any] = {spec: [] for spec in specs if spec in _COLUMNS}
        self.plot.renderers.append(
            GlyphRenderer(
                name=name,
                glyph=glyph,
                data_source=ColumnDataSource(data=columns),
                level="overlay" if moving else "glyph",
            )
        )


_COLUMNS = ("left", "right", "top", "bottom", "x", "y", "xs", "ys", "text", "color", "alpha")


def _quad(**look: Any) -> Quad:
    return Quad(left="left", right="right", top="top", bottom="bottom", line_color=None, **look)
