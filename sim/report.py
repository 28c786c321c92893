"""One run's figures, for people and for programs."""

import json
from typing import Any

from sim.scenario import Scenario
from sim.timeline import Timeline

# Each lane's figures, in the order of the summary, the sweep's columns and its menu.
LANE_FIGURES = {
    "ttft_ms": "First word on screen (TTFT)",
    "total_ms": "Total time",
    "longest_gap_ms": "Longest gap",
    "packets": "Packets",
    "tokens_displayed": "Tokens displayed",
    "reader_done_ms": "Reader finishes",
    "reader_idle_ms": "Reader has nothing to read",
    "tokens_lost": "Tokens never seen",
    "first_byte_ms": "First byte",
    "first_reasoning_ms": "First reasoning",
    "bytes": "Bytes",
    "stop_reason": "Stop reason",
}


def duration(ms: float) -> str:
    return f"{ms:,.0f} ms" if ms < 999.5 else f"{ms / 1000:,.2f} s"


def rounded(name: str, value: Any) -> Any:
    if value is None or not name.endswith(("_ms", "_usd")):
        return value
    return round(float(value), 1 if name.endswith("_ms") else 8)


def cell(name: str, value: Any) -> str:
    if value is None or isinstance(value, str):
        return value or "–"
    return f"{value:,.1f} ms" if name.endswith("_ms") else f"{value:,}"


def as_json(scenario: Scenario, timeline: Timeline) -> str:
    figures = {
        part: {name: rounded(name, value) for name, value in values.items()}
        for part, values in timeline.figures().items()
    }
    return json.dumps({**figures, "settings": scenario.values()}, indent=2)


def as_text(scenario: Scenario, timeline: Timeline) -> str:
    usage = timeline.usage
    steps = [
        ("Network", timeline.arrived, "the request, one way"),
        ("Queue", timeline.prefill_began, "waiting at the server"),
        ("Prefill", timeline.prefill_ended, f"a {scenario.prompt_tokens:,}-token prompt"),
        ("Reasoning", timeline.reasoning_ended, f"{usage.reasoning_tokens:,} hidden tokens"),
        ("Writing", timeline.model_ended, f"a {usage.reply_tokens:,}-token reply"),
    ]
    lines, start = [], 0.0
    for name, end, note in steps:
        if name != "Reasoning" or usage.reasoning_tokens:
            lines.append(f"{name:<10}{cell('_ms', end - start):>14}   {note}")
        start = end
    for name, span in (("Pause", timeline.pause), ("Stall", timeline.stall)):
        if span:
            lines.append(
                f"{name:<10}{cell('_ms', span[1] - span[0]):>14}   from {cell('_ms', span[0])}"
            )
    lines += ["", f"{'':<28}{'Streaming':>16} {'Buffered':>16}"]
    lanes = [lane.figures() for lane in timeline.lanes.values()]
    for name, label in LANE_FIGURES.items():
        if name != "first_reasoning_ms" or scenario.reasoning_summary:
            lines.append(
                f"{label:<28}" + " ".join(f"{cell(name, lane[name]):>16}" for lane in lanes)
            )
    return "\n".join(lines)
