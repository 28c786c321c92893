"""What happened and when, in ms since Send."""

from dataclasses import dataclass, fields, is_dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

Instants = NDArray[np.float64]
Indices = NDArray[np.int64]
Span = tuple[float, float]


def frozen(values: Any, dtype: type[np.generic] = np.float64) -> NDArray[Any]:
    array = np.array(values, dtype=dtype)
    array.flags.writeable = False
    return array


def _plain(value: Any) -> Any:
    if is_dataclass(value):
        return {field.name: _plain(getattr(value, field.name)) for field in fields(value)}
    if isinstance(value, np.ndarray):
        return value.tolist()
    return list(value) if isinstance(value, tuple) else value


def _first(instants: Instants) -> float | None:
    return float(instants[0]) if len(instants) else None


@dataclass(frozen=True, eq=False)
class Paints:
    """One entry for each time that text reaches the pane."""

    last_token: Indices
    at: Instants

    @property
    def tokens(self) -> int:
        return int(self.last_token[-1]) + 1 if len(self.at) else 0


@dataclass(frozen=True, eq=False)
class Lane:
    # One entry for each packet of text that left, in order.
    last_token: Indices
    ready: Instants
    departed: Instants
    landed: Instants
    delivered: int
    """The packets that landed before the lane ended."""
    smoothed: Paints | None
    summaries: Instants
    first_byte: float | None
    closed: float | None
    """When the server's last word landed, if it did."""
    ended: float
    stop_reason: str
    bytes: int
    tokens_written: int
    reading_ms: float
    """What the reader takes for one token."""

    @property
    def paints(self) -> Paints:
        landings = Paints(self.last_token[: self.delivered], self.landed[: self.delivered])
        return self.smoothed or landings

    @cached_property
    def waits(self) -> Instants:
        """For each paint, how long the reader has so far sat with nothing to read."""
        paints = self.paints
        before = np.concatenate(([0], paints.last_token + 1))[:-1]
        return frozen(np.maximum.accumulate(paints.at - before * self.reading_ms))

    def figures(self) -> dict[str, Any]:
        paints = self.paints
        idle = _first(self.waits[-1:])
        return {
            "ttft_ms": _first(paints.at),
            "total_ms": self.ended,
            "packets": self.delivered,
            "longest_gap_ms": float(np.diff(paints.at).max(initial=0)),
            "tokens_displayed": paints.tokens,
            "tokens_lost": self.tokens_written - paints.tokens,
            "stop_reason": self.stop_reason,
            "first_byte_ms": self.first_byte,
            "first_reasoning_ms": _first(self.summaries),
            "bytes": self.bytes,
            "reader_done_ms": None if idle is None else idle + paints.tokens * self.reading_ms,
            "reader_idle_ms": idle,
        }

    def as_data(self) -> dict[str, Any]:
        return {**_plain(self), "waits": self.waits.tolist(), "figures": self.figures()}


@dataclass(frozen=True, eq=False)
class Usage:
    """The model's side of a run."""

    reasoning_tokens: int
    reply_tokens: int
    stop_reason: str
    cost_usd: float
    kv_cache_mib: float
    passes_with_kv_cache: int
    passes_without_kv_cache: int
    """A pass is one token going through the layers."""


@dataclass(frozen=True, eq=False)
class Timeline:
    arrived: float
    """The request reaches the server."""
    prefill_began: float
    prefill_ended: float
    """The first token is written, which may be a hidden one."""
    reasoning_ended: float
    written: Instants
    """One entry for each token of the reply."""
    model_ended: float
    pause: Span | None
    stall: Span | None
    usage: Usage
    streaming: Lane
    buffered: Lane

    @property
    def lanes(self) -> dict[str, Lane]:
        return {"streaming": self.streaming, "buffered": self.buffered}

    def figures(self) -> dict[str, dict[str, Any]]:
        lanes = {name: lane.figures() for name, lane in self.lanes.items()}
        return {**lanes, "model": _plain(self.usage)}

    def as_data(self) -> dict[str, Any]:
        """The form that the page plays."""
        own = (field.name for field in fields(self) if field.name not in self.lanes)
        lanes = {name: lane.as_data() for name, lane in self.lanes.items()}
        return {name: _plain(getattr(self, name)) for name in own} | lanes
