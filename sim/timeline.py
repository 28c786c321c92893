"""What happened and when, in ms since Send: a table of phases, of tokens and of packets.

An instant that never came, or that nobody saw, is NaN.
"""

from dataclasses import dataclass
from typing import Any, Literal, TypedDict

import numpy as np
from numpy.typing import NDArray

from sim.phases import Phase

Column = NDArray[np.float64]
Span = tuple[float, float]
LaneName = Literal["streaming", "buffered"]
LANES: tuple[LaneName, ...] = ("streaming", "buffered")


def column(values: Any, rows: int | None = None) -> Column:
    """A column that cannot be changed, filled up to `rows` with NaN."""
    array = np.full(len(values) if rows is None else rows, np.nan)
    array[: len(values)] = values
    array.flags.writeable = False
    return array


def known(instants: Column) -> Column:
    return instants[~np.isnan(instants)]


@dataclass(frozen=True, eq=False)
class Tokens:
    """A row for each token of the reply that was written, and when each screen displayed it."""

    written_ms: Column
    streaming_ms: Column
    buffered_ms: Column

    def displayed_ms(self, lane: LaneName) -> Column:
        return self.streaming_ms if lane == "streaming" else self.buffered_ms


@dataclass(frozen=True, eq=False)
class Packets:
    """A row for each packet of text that left, in order."""

    last_token: Column
    ready_ms: Column
    departed_ms: Column
    due_ms: Column
    """When it would land, even if its lane ended first."""
    landed_ms: Column

    @property
    def tokens(self) -> NDArray[np.int64]:
        return np.diff(self.last_token, prepend=-1).astype(np.int64)


@dataclass(frozen=True, eq=False)
class Lane:
    packets: Packets
    summaries_ms: Column
    """When each summary of the reasoning landed."""
    first_byte_ms: float | None
    closed_ms: float | None
    """When the server's closing message landed, if it did."""
    ended_ms: float
    stop_reason: str
    bytes: int
    reading_ms: float
    """What the reader takes for one token."""


class Usage(TypedDict):
    """The model's side of a run. A pass is one token going through the layers."""

    reasoning_tokens: int
    reply_tokens: int
    stop_reason: str
    cost_usd: float
    kv_cache_mib: float
    passes_with_kv_cache: int
    passes_without_kv_cache: int


@dataclass(frozen=True, eq=False)
class Timeline:
    """A recording sees nothing of the server, so it has no phases, stall or usage."""

    phases: tuple[Phase, ...]
    tokens: Tokens
    streaming: Lane
    buffered: Lane
    stall: Span | None
    usage: Usage | None

    @property
    def lanes(self) -> dict[LaneName, Lane]:
        return {"streaming": self.streaming, "buffered": self.buffered}
