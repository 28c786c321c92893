"""One reply's journey, simulated or recorded, as tables."""

from functools import cached_property
from typing import TYPE_CHECKING, Any

import pandas as pd

from sim import report
from sim.formats import duration
from sim.timeline import LaneName, Timeline
from widgets.state.page_state import PageState

if TYPE_CHECKING:
    from bokeh.models import Column


class Run:
    """What `simulate` and `read` return. Times are in ms since Send, and NaN if there is none.

    As the last line of a notebook's cell, it plays there.
    """

    def __init__(
        self,
        state: PageState,
        timeline: Timeline,
        timed_lanes: tuple[LaneName, ...],
        metrics: dict[str, Any],
    ) -> None:
        self._state = state
        self._timeline = timeline
        self._timed_lanes = timed_lanes
        self.metrics = metrics
        """What `tokenlanes simulate --json` prints or, for a file, what `inspect --json` does."""

    @cached_property
    def tokens(self) -> pd.DataFrame:
        """A row for each token: when it was written, and when each screen displayed it."""
        columns = report.token_columns(self._timeline, self._state.text.pieces)
        return pd.DataFrame(columns).astype({"text": "str"})

    @cached_property
    def phases(self) -> pd.DataFrame:
        """What the model's side does, in order. A recording has none."""
        kinds = {"name": "str", "start_ms": "float64", "end_ms": "float64"}
        rows = [vars(phase) for phase in self._timeline.phases]
        return pd.DataFrame(rows, columns=list(kinds)).astype(kinds)

    @cached_property
    def packets(self) -> pd.DataFrame:
        """A row for each packet of text that left."""
        columns = ("tokens", "ready_ms", "departed_ms", "landed_ms")
        tables = (
            pd.DataFrame({"lane": name} | {each: getattr(lane.packets, each) for each in columns})
            for name, lane in self._timeline.lanes.items()
        )
        return pd.concat(tables, ignore_index=True)

    def _plot(self) -> "Column":
        from widgets.plots.time.standalone import standalone

        return standalone(self._timeline, list(self.tokens["text"]), self._timed_lanes)

    def _repr_html_(self) -> str:
        from widgets.hosts.static.notebook import frame

        return frame(self._state)

    def __repr__(self) -> str:
        firsts = ((lane, self.metrics[lane]["ttft_ms"]) for lane in self._timed_lanes)
        said = [f"{lane} TTFT {'none' if ms is None else duration(ms)}" for lane, ms in firsts]
        return f"<Run of {self._state.text.title!r}: {', '.join(said) or 'no times'}>"
