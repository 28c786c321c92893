"""All that is wrong with a stream, from the request to the close. The gravest comes first."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Literal, get_args

from sim.formats import duration
from sim.recordings import advice, patterns
from sim.recordings.capture import (
    INTERRUPTED,
    TAIL_MS,
    TIMED_OUT,
    TOO_LARGE,
    Capture,
    Event,
    Reply,
    estimated_tokens,
    in_order,
)
from sim.recordings.patterns import NOTICED_MS, Curve
from sim.timeline import Span
from sim.words import say

Kind = Literal[
    "error",
    "cut_short",
    "held_until_end",
    "broken_text",
    "stall_then_burst",
    "pause",
    "lumps",
    "capped",
    "slow_start",
    "silent_tail",
]
KINDS: tuple[Kind, ...] = get_args(Kind)
PATTERNS = ("held_until_end", "stall_then_burst", "pause", "lumps")
OF_TIMING = (*PATTERNS, "slow_start", "silent_tail")

SLOW_START_MS = 5000
_FEWEST_TOKENS = 12
_MOST_GAPS = 10
_RECORDS_OWN_CAP = 256
_CAPPED = re.compile(r"length|limit|max_?(output_)?tokens|token_limit|.*context.*", re.I)
_FILTERED = re.compile(
    r"content.?filter.*|safety|refusal|recitation|prohibited.*|guardrail.*", re.I
)
_FAILED = re.compile(r"error.*|failed|cancell?ed|abort.*|incomplete|malformed.*", re.I)
# What the bytes of UTF-8 look like when they are read as Latin-1 or Windows-1252.
_MISREAD = re.compile("[ÂÃ][\x80-\xbf]|â[€\x80][™œ\x80-\x9f“”]|ð[Ÿ\x9f]")


@dataclass(frozen=True)
class Finding:
    kind: Kind
    evidence: str
    advice: str
    span: Span | None = None
    """When it happened, in ms."""


@dataclass(frozen=True)
class Diagnosis:
    findings: list[Finding]
    pattern: str | None
    """The shape of the arrival curve, or None if the file does not show one."""
    shape: str
    """What is said of the curve where nothing is wrong with it."""


def _evidence(key: str, **holes: object) -> str:
    """A hole whose name ends in `_ms` is written as a time."""
    times = {
        k: duration(v) for k, v in holes.items() if k.endswith("_ms") and isinstance(v, int | float)
    }
    return say(f"markup.evidence.{key}", **holes | times)


def _finding(
    kind: Kind, *evidence: str | None, cure: str = "", span: Span | None = None
) -> Finding:
    return Finding(
        kind, " ".join(filter(None, evidence)), cure or say(f"markup.advice.{kind}"), span
    )


def _stop_reason(reply: Reply) -> str:
    return reply.stop_detail or reply.stop_reason or ""


def _errors(reply: Reply) -> Iterator[Finding]:
    if not (reply.error or _FAILED.fullmatch(_stop_reason(reply))):
        return
    at = (
        reply.error_ms
        if reply.error_ms is not None and reply.times == "observed"
        else reply.total_ms
    )
    key = "error.status" if (reply.status or 0) >= 300 else "error.event"
    said = _evidence(key, status=str(reply.status), error=reply.error or _stop_reason(reply))
    when = _evidence("error.when", at_ms=at) if at is not None else None
    yield _finding(
        "error", said, when, cure=advice.for_an_error(reply), span=None if at is None else (at, at)
    )


def _cuts(reply: Reply) -> Iterator[Finding]:
    end = reply.total_ms
    if _FILTERED.fullmatch(reason := _stop_reason(reply)):
        cure = say("markup.advice.filtered")
        yield _finding("cut_short", _evidence("cut.filtered", reason=reason), cure=cure)
    if not reply.cut_short:
        return
    said = _evidence("cut.timed" if end else "cut.untimed", cause=reply.cut_short, at_ms=end)
    silence = (end or 0) - reply.last_read_ms if reply.last_read_ms is not None else 0
    is_idle = silence >= advice.IDLE_MS
    is_own = reply.cut_short.startswith((INTERRUPTED, TIMED_OUT, TOO_LARGE))
    yield _finding(
        "cut_short",
        said,
        _evidence("cut.silence", silence_ms=silence) if is_idle else None,
        cure=say(f"markup.advice.{'own_cut' if is_own else 'idle' if is_idle else 'cut_short'}"),
        span=(end - silence * is_idle, end) if end else None,
    )


def _caps(reply: Reply, capture: Capture) -> Iterator[Finding]:
    if not _CAPPED.fullmatch(reason := _stop_reason(reply)):
        return
    used, asked, hidden = reply.output_tokens, capture.max_tokens, reply.reasoning_tokens
    if "context" in reason.lower():
        cap = "window"
    elif asked:
        cap = "ours" if used is None or used >= asked else "theirs"
    else:
        # A file of version 1 does not say which cap `record` sent.
        cap = (
            "usual"
            if capture.origin and used == _RECORDS_OWN_CAP
            else "some"
            if used
            else "unknown"
        )
    yield _finding(
        "capped",
        _evidence(f"cap.{cap}", reason=reason, used=used or 0, asked=asked or 0),
        _evidence(f"cap.{'shared' if reply.texts else 'spent'}", hidden=hidden) if hidden else None,
        cure=say(f"markup.advice.capped.{'theirs' if cap in ('window', 'theirs') else 'ours'}"),
        span=(reply.total_ms, reply.total_ms) if reply.total_ms else None,
    )


def _repeats_itself(texts: list[Event]) -> bool:
    grown = [len(b.text) > len(a.text) and b.text.startswith(a.text) for a, b in pairwise(texts)]
    return len(grown) >= 3 and sum(grown) >= 0.8 * len(grown)


def _breaks(reply: Reply) -> Iterator[Finding]:
    text = reply.text
    has_failed = reply.error or reply.cut_short or _CAPPED.fullmatch(_stop_reason(reply))
    counts = {
        "replaced": text.count("\ufffd"),
        "misread": len(_MISREAD.findall(text)),
        "cumulative": _repeats_itself(reply.texts) * len(reply.texts),
        "missing": reply.missing_characters,
        "damaged": reply.damaged_events,
        "empty": not (
            reply.texts
            or reply.tool_calls
            or reply.unread
            or has_failed
            or _FILTERED.fullmatch(_stop_reason(reply))
        ),
    }
    for name, count in counts.items():
        if count:
            cure = say(f"markup.advice.broken.{name}")
            yield _finding("broken_text", _evidence(f"broken.{name}", count=int(count)), cure=cure)


def _curve(reply: Reply, events: list[Event]) -> Curve | None:
    """None if there is too little to show a shape."""
    # An unknown format's events are mostly wrapping, so each counts as a token.
    is_text = events == reply.texts
    tokens = len(events) if reply.unread else reply.tokens if is_text else estimated_tokens(events)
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
            return _finding(
                "held_until_end",
                _evidence(f"held.{how}", wait_ms=held.until, span_ms=max(1, held.span)),
                None if held.is_certain else _evidence("held.or_fast"),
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
    said = _evidence("held.all", wait_ms=wait, span_ms=span)
    cure = advice.for_holding(reply, in_lumps=False)
    return _finding("held_until_end", said, _evidence("held.or_fast"), cure=cure)


def _lumps(reply: Reply, lumps: patterns.Lumps) -> Finding:
    unit, size = ("events", lumps.events) if lumps.events >= 3 else ("tokens", lumps.tokens)
    return _finding(
        "lumps",
        _evidence(f"lumps.{unit}", count=len(lumps.starts), size=round(size), gap_ms=lumps.apart),
        None if lumps.came_at_once else _evidence("lumps.or_spurts"),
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
                yield _finding(
                    kind,
                    _evidence(f"one_of.{kind}", number=number, count=len(alike))
                    if alike[1:]
                    else None,
                    _evidence(key, gap_ms=gap.length, at_ms=gap.start, count=gap.burst),
                    span=(gap.start, gap.start + gap.length),
                )


def _waits(reply: Reply, capture: Capture, beat: float) -> Iterator[Finding]:
    """`beat` is the time between lumps, which delays the first of them too."""
    first = (
        reply.output[0].at if reply.output and reply.times == "observed" else reply.first_byte_ms
    )
    if reply.output and first and reply.times != "stamps" and first - beat >= SLOW_START_MS:
        hidden = 0 if reply.thoughts else reply.reasoning_tokens
        yield _finding(
            "slow_start",
            _evidence("slow.wait", wait_ms=first),
            _evidence("slow.reasoning", count=hidden) if hidden else None,
            cure=advice.for_a_slow_start(reply, capture, first),
            span=(0, first),
        )


def _tails(reply: Reply) -> Iterator[Finding]:
    if reply.tail_ms >= TAIL_MS and reply.total_ms and not (reply.cut_short or reply.error):
        start = reply.total_ms - reply.tail_ms
        said = _evidence("tail", at_ms=start, silence_ms=reply.tail_ms)
        yield _finding("silent_tail", said, span=(start, reply.total_ms))


def _timing(reply: Reply, capture: Capture) -> tuple[list[Finding], Curve | None]:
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
    return [*found, _lumps(reply, lumps)] if lumps else found, curve


def _shape(reply: Reply, curve: Curve | None) -> str:
    if reply.times in (None, "request"):
        return _evidence("request_times" if reply.times else "no_times")
    if curve is None:
        return _evidence("too_short")
    smooth = _evidence("smooth", gap_ms=float(curve.gaps.max(initial=0)))
    return f"{smooth} {_evidence('stamps')}" if reply.times == "stamps" else smooth


def diagnose_reply(reply: Reply, capture: Capture) -> Diagnosis:
    timing, curve = _timing(reply, capture)
    found = [
        *_errors(reply),
        *_cuts(reply),
        *_caps(reply, capture),
        *_breaks(reply),
        *timing,
        *_tails(reply),
    ]
    found.sort(key=lambda finding: KINDS.index(finding.kind))
    shapes = (finding.kind for finding in found if finding.kind in PATTERNS)
    return Diagnosis(found, next(shapes, "smooth" if curve else None), _shape(reply, curve))


def diagnose(capture: Capture) -> Diagnosis:
    """Of the first streamed reply, with whatever else went wrong in any other request."""
    first = diagnose_reply(capture.streamed, capture)
    found = list(first.findings)

    def add(findings: Iterator[Finding] | list[Finding], where: str) -> None:
        kinds = {finding.kind for finding in found}
        new = (each for each in findings if each.kind not in kinds)
        found.extend(replace(each, evidence=f"{where} {each.evidence}", span=None) for each in new)

    for number, reply in enumerate(capture.repeats, start=2):
        add(diagnose_reply(reply, capture).findings, _evidence("in_repeat", number=number))
    if buffered := capture.buffered:
        add([*_errors(buffered), *_cuts(buffered)], _evidence("in_buffered"))
    return replace(first, findings=sorted(found, key=lambda finding: KINDS.index(finding.kind)))
