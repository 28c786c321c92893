"""The time plots filled from Python, for a notebook, a dashboard or a file.

With no script to keep labels apart, each phase has a row of its own.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np
from bokeh.models import (
    Column,
    ColumnDataSource,
    FixedTicker,
    HoverTool,
    HStrip,
    Plot,
    Range1d,
    ResetTool,
)
from bokeh.models.annotations.labels import Title

from sim.formats import duration
from sim.metrics import LaneMetrics, metrics_of
from sim.timeline import LaneName, Timeline, known
from sim.words import WORDS
from widgets.plots.style import quiet_axis
from widgets.plots.time import tables
from widgets.plots.time.arrivals import CURVE_NAMES
from widgets.plots.time.tables import ROW, Row
from widgets.plots.time.time_plots import INSTANTS, time_plots

Sources = dict[str, ColumnDataSource]
_ROW_PX = 32
_AXIS_PX = 24
_CURVES_PX = 220
_TOKEN_TIP = (
    "<b>Token @number</b>: “@text”<br>Written: @written_at"
    "<br>On screen, streaming: @streaming_at<br>On screen, buffered: @buffered_at"
)


def _fill(sources: Sources, name: str, rows: Sequence[Row]) -> None:
    source = sources[name]
    source.data = {column: [row[column] for row in rows] for column in map(str, source.data)}


def _label(x: float, y: float, text: str, colour: str, *, leftwards: bool = False) -> Row:
    side = {"shift": -6, "align": "right"} if leftwards else {"shift": 4, "align": "left"}
    return {"x": x, "y": y, "text": text, "colour": colour, **side}


def _fill_arrivals(sources: Sources, timeline: Timeline, end_ms: float) -> None:
    names = []
    count = len(timeline.tokens.written_ms)
    ends: dict[str, float] = {name: lane.ended_ms for name, lane in timeline.lanes.items()}
    for name, colour, height in (each for each in CURVE_NAMES if each.name in INSTANTS):
        text = WORDS[f"plot.curve.{name}"][0]
        instants = known(getattr(timeline.tokens, f"{name}_ms"))
        if len(instants) or timeline.phases:
            sources[f"{name}_curve"].data = dict(tables.curve(instants, ends.get(name, 0)))
        if len(instants):
            # A curve only rises, so there is space above it on the left, and below it on the right.
            reached = instants[min(len(instants) - 1, int(height * count))]
            leftwards = reached > end_ms * (0.75 if name == "streaming" else 0.25)
            level = count * (height + (0.04 if leftwards else -0.06))
            names.append(_label(reached / 1000, level, text, colour, leftwards=leftwards))
    if timeline.stall:
        start, end = (ms / 1000 for ms in timeline.stall)
        _fill(sources, "stall_band", [{"start": start, "end": end}])
        names.append(_label(start, count, "stall", "stall"))
    _fill(sources, "curve_names", names)


def _lane_note(metrics: LaneMetrics, simulated: bool) -> str:
    first = metrics["ttft_ms"]
    start = "no text" if first is None else f"first word (TTFT) {duration(first)}"
    is_cut = simulated and metrics["stop_reason"] != "end_turn"
    return (
        f"{start}, {metrics['stop_reason'] if is_cut else 'total'} {duration(metrics['total_ms'])}"
    )


def _fill_waterfall(
    sources: Sources, timeline: Timeline, rows: list[str], lanes: Sequence[LaneName]
) -> None:
    bars = [tables.phase_bar(phase, rows.index(phase.name)) for phase in timeline.phases]
    notes = [
        _label(
            bar["start"], int(bar["y"]) + ROW["notes"], duration(bar["length_ms"]), bar["colour"]
        )
        for bar in bars
    ]
    ticks = []
    metrics = metrics_of(timeline)
    for lane in lanes:
        row = rows.index(lane)
        ticks += tables.packet_ticks(timeline.lanes[lane].packets, lane, row)
        note = _lane_note(metrics[lane], simulated=bool(timeline.phases))
        notes.append(_label(0, row + ROW["notes"], note, lane))
        bars += [tables.stall_bar(timeline.stall, row)] if timeline.stall else []
    for name, filling in {"phases": bars, "packets": ticks, "notes": notes}.items():
        _fill(sources, name, filling)


def _fill_tokens(
    sources: Sources, timeline: Timeline, texts: Sequence[str], rows: list[str]
) -> None:
    data: dict[str, Any] = {"number": np.arange(len(texts)) + 1, "text": list(texts)}
    data["before"] = data["number"] - 1
    missing = "never" if timeline.phases else "not observed"
    for name, row in zip(INSTANTS, ("writing", "streaming", "buffered"), strict=True):
        instants = getattr(timeline.tokens, f"{name}_ms")
        y = rows.index(row) + ROW["marks"] if row in rows else np.nan
        data[name] = instants / 1000
        data[f"{name}_row"] = np.full(len(texts), y)
        data[f"{name}_at"] = [tables.instant_or(ms, missing) for ms in instants]
    sources["tokens"].data = data


def _link_tokens(arrivals: Plot, waterfall: Plot, tokens: ColumnDataSource) -> None:
    """One source serves both plots, so a token that is pointed at in one lights in both."""
    level = HStrip(y0="before", y1="number", fill_color=None, line_color=None, line_width=0)
    on_curves = HoverTool(tooltips=_TOKEN_TIP, limit=1, point_policy="follow_mouse", visible=False)
    on_curves.renderers = [arrivals.add_glyph(tokens, level)]
    arrivals.add_tools(on_curves)
    on_ticks: Any = [each for each in waterfall.renderers if each.name == "streaming_marks"]
    waterfall.add_tools(HoverTool(tooltips=None, renderers=on_ticks, visible=False))


def standalone(timeline: Timeline, texts: Sequence[str], lanes: Sequence[LaneName]) -> Column:
    """`lanes` are those whose times are known."""
    arrivals, waterfall = plots = time_plots(marks_on_hover=True)
    layout = Column(children=[*plots], sizing_mode="stretch_width")
    sources = {
        str(each.name): each for each in layout.references() if isinstance(each, ColumnDataSource)
    }
    rows = [*dict.fromkeys(phase.name for phase in timeline.phases), *lanes]
    ends = [timeline.lanes[lane].ended_ms for lane in lanes]
    end_ms = max(
        [1, *ends, *known(timeline.tokens.written_ms)[-1:], *(p.end_ms for p in timeline.phases)]
    )
    _fill_arrivals(sources, timeline, end_ms)
    _fill_waterfall(sources, timeline, rows, lanes)
    _fill_tokens(sources, timeline, texts, rows)

    whole = end_ms / 1000 * 1.03
    arrivals.x_range.update(start=0, end=whole, bounds=(0, whole))
    top = max(1, len(texts))
    arrivals.y_range = Range1d(start=-0.03 * top, end=1.05 * top)
    arrivals.left[0].update(axis_label="tokens" if timeline.phases else "events")
    waterfall.y_range = Range1d(start=max(1, len(rows)), end=0)
    names = {row + ROW["marks"]: name.capitalize() for row, name in enumerate(rows)}
    ticker = FixedTicker(ticks=list(names))
    waterfall.add_layout(quiet_axis("%d", 0, ticker=ticker, major_label_overrides=names), "left")
    for plot, height in ((arrivals, _CURVES_PX), (waterfall, len(rows) * _ROW_PX + _AXIS_PX)):
        plot.update(sizing_mode="stretch_width", height=height, background_fill_color="white")
        plot.border_fill_color = "white"
    _link_tokens(arrivals, waterfall, sources["tokens"])
    # A notebook has no keys or pinch of ours, so Bokeh's own button undoes a zoom.
    arrivals.add_tools(ResetTool())
    arrivals.toolbar.update(logo=None)
    arrivals.toolbar_location = "above"
    if not lanes:
        arrivals.title = Title(text="This file does not tell when its text arrived.")
    return layout
