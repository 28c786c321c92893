"""What happened and when, in ms since Send."""

from dataclasses import dataclass, fields
from typing import Any

import numpy as np
from numpy.typing import NDArray

Instants = NDArray[np.float64]


def frozen(values: Any, dtype: type[np.generic] = np.float64) -> NDArray[Any]:
    array = np.array(values, dtype=dtype)
    array.flags.writeable = False
    return array


@dataclass(frozen=True, eq=False)
class Lane:
    """One entry for each packet, in order."""

    last_token: NDArray[np.int64]
    ready: Instants
    departed: Instants
    landed: Instants

    def figures(self) -> dict[str, float]:
        return {
            "ttft_ms": float(self.landed[0]),
            "total_ms": float(self.landed[-1]),
            "packets": len(self.landed),
            "longest_gap_ms": float(np.diff(self.landed).max(initial=0)),
            "tokens_displayed": int(self.last_token[-1]) + 1,
        }

    def as_data(self) -> dict[str, Any]:
        columns = {field.name: getattr(self, field.name).tolist() for field in fields(self)}
        return {**columns, "figures": self.figures()}


@dataclass(frozen=True, eq=False)
class Timeline:
    arrived: float
    """The request reaches the server."""
    prefill_began: float
    written: Instants
    """One entry for each token. Prefill ends with the first."""
    stall: tuple[float, float] | None
    streaming: Lane
    buffered: Lane

    @property
    def lanes(self) -> dict[str, Lane]:
        return {"streaming": self.streaming, "buffered": self.buffered}

    @property
    def end(self) -> float:
        return max(lane.figures()["total_ms"] for lane in self.lanes.values())

    def as_data(self) -> dict[str, Any]:
        """The form that the page plays."""
        return {
            "arrived": self.arrived,
            "prefill_began": self.prefill_began,
            "written": self.written.tolist(),
            "stall": self.stall and list(self.stall),
            **{name: lane.as_data() for name, lane in self.lanes.items()},
        }
