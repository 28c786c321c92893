"""What is measured on a timeline. `docs/model.md` defines each metric."""

from typing import TypedDict

import numpy as np

from sim.timeline import Column, LaneName, Timeline, Usage, known


class LaneMetrics(TypedDict):
    ttft_ms: float | None
    total_ms: float
    packets: int
    longest_gap_ms: float
    tokens_displayed: int
    tokens_lost: int
    stop_reason: str
    first_byte_ms: float | None
    first_reasoning_ms: float | None
    bytes: int
    reader_done_ms: float | None
    reader_idle_ms: float | None


class Metrics(TypedDict):
    streaming: LaneMetrics
    buffered: LaneMetrics
    model: Usage | None


def _first(instants: Column) -> float | None:
    return float(instants[0]) if len(instants) else None


def _lane_metrics(timeline: Timeline, name: LaneName) -> LaneMetrics:
    lane = timeline.lanes[name]
    displayed = known(timeline.tokens.displayed_ms(name))
    count = len(displayed)
    # The reader is held up by the token that is latest, for its place in the text.
    idle = float(np.max(displayed - np.arange(count) * lane.reading_ms)) if count else None
    return {
        "ttft_ms": _first(displayed),
        "total_ms": lane.ended_ms,
        "packets": len(known(lane.packets.landed_ms)),
        "longest_gap_ms": float(np.diff(displayed).max(initial=0)),
        "tokens_displayed": count,
        "tokens_lost": len(timeline.tokens.written_ms) - count,
        "stop_reason": lane.stop_reason,
        "first_byte_ms": lane.first_byte_ms,
        "first_reasoning_ms": _first(lane.summaries_ms),
        "bytes": lane.bytes,
        "reader_done_ms": None if idle is None else idle + count * lane.reading_ms,
        "reader_idle_ms": idle,
    }


def metrics_of(timeline: Timeline) -> Metrics:
    return {
        "streaming": _lane_metrics(timeline, "streaming"),
        "buffered": _lane_metrics(timeline, "buffered"),
        "model": timeline.usage,
    }
