"""Findings in when a stream's events came."""

from collections.abc import Iterator
from dataclasses import dataclass

from sim.recordings.capture import (
    CHARACTERS_PER_TOKEN,
    TAIL_MS,
    Capture,
    Event,
    Reply,
    estimated_tokens,
    in_order,
)
from sim.recordings.diagnose import advice, patterns
from sim.recordings.diagnose.finding import Finding, Kind, evidence, finding
from sim.recordings.diagnose.patterns import NOTICED_MS, Curve
from sim.timeline import Span
from sim.words import say

SLOW_START_MS = 5000
_FEWEST_TOKENS = 12
_MOST_GAPS = 10
# A call that comes whole takes no more events than this: its start, its arguments and its end.
_EVENTS_OF_A_WHOLE_CALL = 3


@dataclass(frozen=True)
class Timing:
    findings: list[Finding]
    curve: Curve | None
    """None if the file shows no shape."""
    doubt: str | None = None


def _curve(reply: Reply, events: list[Event]) -> Curve | None:
    """None if there is too little to show a shape."""
    if reply.unread:  # what seems to be the text may be ids, so only its words count
        tokens = sum(max(1, len(event.text.split())) for event in events)
    else:
        tokens = reply.tokens if events == reply.texts else estimated_tokens(events)
    if tokens < _FEWEST_TOKENS:
        return None
    return Curve.of(events, tokens, max(1, (reply.bytes or 0) / len(reply.output)))


def _hold(reply: Reply) -> tuple[patterns.Held, Span] | None:
    """Of all that was written, or else of the text that followed a stream of reasoning."""
    hidden = 0 if reply.thoughts else reply.reasoning_tokens or 0
    stretches = [(reply.output, 0.0)]
    if reply.thoughts:
        stretches.append((reply.texts, reply.thoughts[-1].at or 0))
    for events, since in stretches:
        curve = _curve(reply, events)
        if curve and (held := patterns.held(curve, since, hidden)):
            return held, (since, held.until)
    return None


def _rush(reply: Reply, held: patterns.Held) -> str:
    how = "one_event" if len(reply.output) == 1 else "all" if held.is_all else "almost_all"
    said = evidence(f"held.{how}", wait_ms=held.until, span_ms=max(1, held.span))
    return said if held.is_certain else f"{said} {evidence('held.or_fast')}"


def _held(reply: Reply, held: patterns.Held, span: Span) -> Finding:
    if len(reply.output) == len(reply.tool_calls) <= _EVENTS_OF_A_WHOLE_CALL:
        said = evidence("held.call", at_ms=0, gap_ms=held.until)
        return finding("held_until_end", said, cure=say("markup.advice.held_call"), span=span)
    return finding("held_until_end", _rush(reply, held), cure=advice.for_holding(reply), span=span)


def _held_by_its_headers(reply: Reply) -> Finding | None:
    """With no time for each event, a body that follows its headers at once still shows."""
    wait = reply.first_byte_ms or 0
    events = reply.output
    if not (wait and reply.total_ms and (curve := _curve(reply, events))):
        return None
    span = reply.total_ms - wait
    if wait < max(NOTICED_MS, 10 * span) or span > 1.25 * curve.tokens.sum():
        return None
    said = evidence("held.all", wait_ms=wait, span_ms=max(1, span))
    cure = advice.for_holding(reply)
    return finding("held_until_end", said, evidence("held.or_fast"), cure=cure)


def _lumps(reply: Reply, lumps: patterns.Lumps) -> Finding:
    unit, size = ("events", lumps.events) if lumps.events >= 3 else ("tokens", lumps.tokens)
    return finding(
        "lumps",
        evidence(f"lumps.{unit}", count=len(lumps.starts), size=round(size), gap_ms=lumps.apart),
        None if lumps.came_at_once else evidence("lumps.or_spurts"),
        cure=advice.for_holding(reply, lumps.tokens),
        span=(lumps.starts[0], lumps.starts[-1]),
    )


def _explained(
    reply: Reply, gap: patterns.Gap, events: list[Event], calls: set[int]
) -> tuple[Kind, str, str]:
    """The gap's kind, and the keys of its evidence and its advice. `calls` has events' ids."""
    before = events[max(0, gap.place - _EVENTS_OF_A_WHOLE_CALL) : gap.place + 1]
    burst = events[gap.place + 1 : gap.place + 1 + gap.burst]
    if id(before[-1]) in calls and id(events[gap.place + 1]) not in calls and gap.burst < 3:
        return "pause", "tool_ran", "tool_ran"
    if gap.burst == 1 and len(burst[0].text) < 3 * CHARACTERS_PER_TOKEN:
        return "pause", "unclear_gap", "unclear_gap"
    if burst and all(id(event) in calls for event in burst):
        were_flowing = all(id(event) in calls for event in before)
        if sum(len(event.text) for event in burst) < _FEWEST_TOKENS * CHARACTERS_PER_TOKEN:
            return "pause", "unclear_gap", "unclear_gap"
        if not were_flowing or len(burst) == 1:
            return "stall_then_burst", "held.call", "held_call"
    if gap.burst == 1:  # only bare text can be joined into one piece on its way
        cure = "stall_then_burst" if reply.format == "text" else "large_events"
        return "stall_then_burst", "one_large_event", cure
    if gap.burst:
        return "stall_then_burst", "stall_then_burst", "stall_then_burst"
    key = "pause" if gap.is_clear else "unclear_gap"
    return "pause", key, key


def _gaps(reply: Reply, gaps: list[patterns.Gap]) -> Iterator[Finding]:
    events = reply.output
    calls = set(map(id, reply.tool_calls))
    explained = [(gap, *_explained(reply, gap, events, calls)) for gap in gaps]
    for kind in ("stall_then_burst", "pause"):
        alike = [each for each in explained if each[1] == kind]
        longest = sorted((gap for gap, *_ in alike), key=lambda gap: -gap.length)[:_MOST_GAPS]
        for number, (gap, found, said, cure) in enumerate(alike, start=1):
            if gap in longest:
                yield finding(
                    found,
                    evidence(f"one_of.{kind}", number=number, count=len(alike))
                    if alike[1:]
                    else None,
                    evidence(said, gap_ms=gap.length, at_ms=gap.start, count=gap.burst),
                    cure=say(f"markup.advice.{cure}"),
                    span=(gap.start, gap.start + gap.length),
                )


def _waits(reply: Reply, capture: Capture, beat: float) -> Iterator[Finding]:
    """`beat` is the time between lumps, which delays the first of them too."""
    if reply.output:
        first = reply.output[0].at if reply.times == "observed" else reply.first_byte_ms
    else:
        first = reply.total_ms if reply.cut_short else None
    if first and reply.times != "stamps" and first - beat >= SLOW_START_MS:
        hidden = 0 if reply.thoughts else reply.reasoning_tokens
        yield finding(
            "slow_start",
            evidence("slow.wait", wait_ms=first),
            evidence("slow.reasoning", count=hidden) if hidden else None,
            cure=advice.for_a_slow_start(reply, capture, first),
            span=(0, first),
        )


def tails(reply: Reply) -> Iterator[Finding]:
    if reply.tail_ms >= TAIL_MS and reply.total_ms and not (reply.cut_short or reply.error):
        start = reply.total_ms - reply.tail_ms
        key, cure = ("tool_ran", "tool_ran") if reply.awaits_a_tool else ("tail", "silent_tail")
        said = evidence(key, at_ms=start, silence_ms=reply.tail_ms, gap_ms=reply.tail_ms)
        span = (start, reply.total_ms)
        yield finding("silent_tail", said, cure=say(f"markup.advice.{cure}"), span=span)


def _flowing(reply: Reply) -> list[Event]:
    """What a healthy server sends bit by bit. Tool calls and summaries may come whole."""
    kinds = (reply.thoughts, reply.tool_calls)
    in_bits = [kind for kind in kinds if estimated_tokens(kind) == len(kind) >= _FEWEST_TOKENS]
    return in_order(reply.texts, reply.unread, *in_bits)


def faults(reply: Reply, capture: Capture) -> Timing:
    if reply.times in (None, "request"):
        whole = _held_by_its_headers(reply)
        return Timing([whole] if whole else [*_waits(reply, capture, 0)], None)
    events = reply.output
    curve = _curve(reply, events)
    hold = _hold(reply) if reply.times == "observed" else None
    if hold and hold[0].is_likely:
        return Timing([_held(reply, *hold)], curve)
    flowing = _curve(reply, _flowing(reply))
    lumps = flowing and patterns.lumps(flowing)
    # Even a reply that is too short to have a shape shows a long silence.
    any_curve = curve or (Curve.of(events, len(events), 1) if events[1:] else None)
    gaps = patterns.gaps(any_curve, lumps.apart if lumps else None) if any_curve else []
    found = [*_gaps(reply, gaps), *_waits(reply, capture, lumps.apart if lumps else 0)]
    if lumps:
        found.append(_lumps(reply, lumps))
    # One event that was not held shows no shape.
    return Timing(found, curve if events[1:] else None, hold and _rush(reply, hold[0]))


def shape(reply: Reply, curve: Curve | None) -> str:
    if reply.times in (None, "request"):
        return evidence("request_times" if reply.times else "no_times")
    if curve is None:
        return evidence("too_short")
    smooth = evidence("smooth", gap_ms=float(curve.gaps.max(initial=0)))
    return f"{smooth} {evidence('stamps')}" if reply.times == "stamps" else smooth
