"""A timeline's tables as the plots' columns, in seconds. `tables.js` does the same on the page."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from sim.formats import instant
from sim.phases import PHASES, Phase
from sim.timeline import Column, LaneName, Packets, Span, known
from sim.words import say

Row = dict[str, Any]

# Where things stand within a row of the waterfall.
ROW = {"notes": 0.24, "marks": 0.74, "mark_height": 0.5}


def instant_or(ms: float, otherwise: str) -> str:
    return otherwise if np.isnan(ms) else instant(ms)


def curve(instants_ms: Column, until_ms: float) -> Mapping[str, Any]:
    """A step at each instant, from 0 tokens at Send."""
    steps = known(instants_ms)
    return {
        "seconds": np.concatenate(([0], steps, [steps.max(initial=until_ms)])) / 1000,
        "tokens": np.append(np.arange(len(steps) + 1), len(steps)),
    }


def _bar(span: Span, row: int, colour: str) -> Row:
    start, end = span
    return {
        "start": start / 1000,
        "end": end / 1000,
        "y": row + ROW["marks"],
        "height": ROW["mark_height"],
        "colour": colour,
        "alpha": 1,
        "hatch": " ",
        "title": say(f"phase.{colour}.name").capitalize(),
        "meaning": say(f"phase.{colour}.meaning"),
        "start_ms": start,
        "end_ms": end,
        "length_ms": end - start,
        "start_text": instant(start),
        "end_text": instant(end),
        "length_text": instant(end - start),
    }


def phase_bar(phase: Phase, row: int) -> Row:
    bar = _bar((phase.start_ms, phase.end_ms), row, phase.name)
    return bar | {"hatch": PHASES[phase.name].hatch}


def stall_bar(stall: Span, row: int) -> Row:
    return _bar(stall, row, "stall") | {"alpha": 0.22}


def _numbered(key: str, first: int, last: int) -> str:
    return say(key, first=int(first), last=int(last), count=last - first + 1)


def packet_ticks(packets: Packets, lane: LaneName, row: int) -> list[Row]:
    """Packets that land together share a tick, which is thicker for more tokens."""
    instants, firsts, counts = np.unique(
        known(packets.landed_ms), return_index=True, return_counts=True
    )
    tokens_before = np.append(0, packets.last_token + 1).astype(int)
    ticks = []
    for landed, first, after in zip(instants, firsts, firsts + counts, strict=True):
        start = tokens_before[first]
        end = tokens_before[after]
        ticks.append(
            {
                "landed": landed / 1000,
                "y": row + ROW["marks"],
                "height": ROW["mark_height"],
                "width": min(7, 2 + 0.8 * np.log2(end - start)),
                "reach": 8,
                "colour": lane,
                "alpha": 1,
                "landed_ms": landed,
                "token": start,
                "landed_text": instant(landed),
                "title": _numbered("plot.packets", first + 1, after),
                "carries": _numbered("plot.tokens", start + 1, end),
                "ready": instant_or(packets.ready_ms[first], say("plot.not_observed")),
                "departed": instant_or(packets.departed_ms[first], say("plot.not_observed")),
            }
        )
    return ticks
