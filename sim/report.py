"""One run's figures, for the terminal."""

import json

from sim.scenario import Scenario
from sim.timeline import Timeline

_ROWS = {
    "ttft_ms": "First token on screen (TTFT)",
    "total_ms": "Total time",
    "longest_gap_ms": "Longest gap",
    "packets": "Packets",
    "tokens_displayed": "Tokens displayed",
}


def _ms(value: float) -> str:
    return f"{value:,.1f} ms"


def as_json(scenario: Scenario, timeline: Timeline) -> str:
    lanes = {
        name: {figure: round(value, 1) for figure, value in lane.figures().items()}
        for name, lane in timeline.lanes.items()
    }
    lengths = {"prompt_tokens": scenario.prompt_length, "reply_tokens": scenario.reply_length}
    return json.dumps({**lanes, "settings": scenario.values() | lengths}, indent=2)


def as_text(scenario: Scenario, timeline: Timeline) -> str:
    first, last = timeline.written[[0, -1]]
    steps = [
        ("Network", timeline.arrived, "the request, one way"),
        ("Queue", timeline.prefill_began - timeline.arrived, "waiting at the server"),
        (
            "Prefill",
            first - timeline.prefill_began,
            f"a {scenario.prompt_length:,}-token prompt"
            f" at {scenario.prefill_tokens_per_second:,} a second",
        ),
        (
            "Writing",
            last - first,
            f"a {scenario.reply_length:,}-token reply at {scenario.tokens_per_second:,} a second",
        ),
    ]
    if timeline.stall:
        steps.append(("Stall", scenario.stall_ms, f"the network, from {_ms(timeline.stall[0])}"))
    lines = [f"{name:<9}{_ms(length):>14}   {note}" for name, length, note in steps]
    lines += ["", f"{'':<28}{'Streaming':>16} {'Buffered':>16}"]
    lanes = [lane.figures() for lane in timeline.lanes.values()]
    for key, label in _ROWS.items():
        cells = (_ms(lane[key]) if key.endswith("_ms") else f"{lane[key]:,}" for lane in lanes)
        lines.append(f"{label:<28}" + " ".join(f"{cell:>16}" for cell in cells))
    return "\n".join(lines)
