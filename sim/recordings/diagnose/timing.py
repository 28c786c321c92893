"""Findings in when a stream's events came."""

from collections.abc import Iterator

from sim.recordings.capture import (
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
from sim.words import say

SLOW_START_MS = 5000
_FEWEST_TOKENS = 12
_MOST_GAPS = 10


def _curve(reply: Reply, events: list[Event]) -> Curve | None:
    """None if there is too little to show a shape."""
    if reply.unread:  # what seems to be the text may be ids, so only its words count
        tokens = sum(max(1, len(event.text.split())) for event in events)
    else:
        tokens = reply.tokens if events == reply.texts else estimated_tokens(events)
    if tokens < _FEWEST_TOKENS:
        return None
    return Curve.of(events, tokens, max(1, (reply.bytes or 0) / len(reply.output)))


def _held(reply: Reply, visible: list[Event]) -> Finding | None:
    """All that was written, or else the text that followed a stream of reasoning."""
    thought_until = max((event.at or 0 for event in reply.thoughts), default=0)
    hidden = 0 if reply.thoughts else reply.reasoning_tokens or 0
    for events, since in ((reply.output, 0.0), *[(visible, thought_until)] * bool(reply.thoughts)):
        curve = _curve(reply, events)
        if curve and (held := patterns.held(curve, since, hidden)):
            how = "one_event" if len(curve) == 1 else "all" if held.is_all else "almost_all"
            return finding(
                "held_until_end",
                evidence(f"held.{how}", wait_ms=held.until, span_ms=max(1, held.span)),
                None if held.is_certain else evidence("held.or_fast"),
                cure=advice.for_holding(reply, in_lumps=False),
                span=(since, held.until),
            )
    return None


def _held_by_its_headers(reply: Reply) -> Finding | None:
    """With no time for each event, a body that follows its headers at once still shows."""
    wait, events = reply.first_byte_ms or 0, reply.output
    if not (wait and reply.total_ms and (curve := _curve(reply, events))):
        return None
    span = reply.total_ms - wait
    if wait < max(NOTICED_MS, 10 * span) or span > 1.25 * curve.tokens.sum():
        return None
    said = evidence("held.all", wait_ms=wait, span_ms=span)
    cure = advice.for_holding(reply, in_lumps=False)
    return finding("held_until_end", said, evidence("held.or_fast"), cure=cure)


def _lumps(reply: Reply, lumps: patterns.Lumps) -> Finding:
    unit, size = ("events", lumps.events) if lumps.events >= 3 else ("tokens", lumps.tokens)
    return finding(
        "lumps",
        evidence(f"lumps.{unit}", count=len(lumps.starts), size=round(size), gap_ms=lumps.apart),
        None if lumps.came_at_once else evidence("lumps.or_spurts"),
        cure=advice.for_holding(reply, in_lumps=True),
        span=(lumps.starts[0], lumps.starts[-1]),
    )


def _gaps(gaps: list[patterns.Gap]) -> Iterator[Finding]:
    for has_burst in (True, False):
        kind: Kind = "stall_then_burst" if has_burst else "pause"
        alike = [gap for gap in gaps if bool(gap.burst) == has_burst]
        longest = sorted(alike, key=lambda gap: -gap.length)[:_MOST_GAPS]
        for number, gap in enumerate(alike, start=1):
            if gap in longest:
                key = kind if gap.is_clear else "unclear_gap"
                yield finding(
                    kind,
                    evidence(f"one_of.{kind}", number=number, count=len(alike))
                    if alike[1:]
                    else None,
                    evidence(key, gap_ms=gap.length, at_ms=gap.start, count=gap.burst),
                    cure=say(f"markup.advice.{key}"),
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
        said = evidence("tail", at_ms=start, silence_ms=reply.tail_ms)
        yield finding("silent_tail", said, span=(start, reply.total_ms))


def faults(reply: Reply, capture: Capture) -> tuple[list[Finding], Curve | None]:
    visible = in_order(reply.texts, reply.tool_calls, reply.unread)
    if reply.times in (None, "request"):
        held = _held_by_its_headers(reply)
        return [held] if held else [*_waits(reply, capture, 0)], None
    curve = _curve(reply, visible) or _curve(reply, reply.output)
    if reply.times == "observed" and (held := _held(reply, visible)):
        return [held], curve
    lumps = curve and patterns.lumps(curve)
    # Even a reply that is too short to have a shape shows a long silence.
    words = reply.texts or reply.unread  # a tool call may come whole, after its writing
    any_curve = curve or (Curve.of(words, len(words), 1) if words[1:] else None)
    gaps = patterns.gaps(any_curve, lumps.apart if lumps else None) if any_curve else []
    found = [*_gaps(gaps), *_waits(reply, capture, lumps.apart if lumps else 0)]
    # One event that was not held shows no shape.
    return [*found, _lumps(reply, lumps)] if lumps else found, curve if len(
        curve or ()
    ) > 1 else None


def shape(reply: Reply, curve: Curve | None) -> str:
    if reply.times in (None, "request"):
        return evidence("request_times" if reply.times else "no_times")
    if curve is None:
        return evidence("too_short")
    smooth = evidence("smooth", gap_ms=float(curve.gaps.max(initial=0)))
    return f"{smooth} {evidence('stamps')}" if reply.times == "stamps" else smooth
