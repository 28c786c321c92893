"""Findings in how a stream ended, and in its text. They need no times."""

import re
from collections.abc import Iterator
from itertools import pairwise

from sim.recordings.capture import (
    INTERRUPTED,
    TIMED_OUT,
    TOO_LARGE,
    Capture,
    Event,
    Reply,
)
from sim.recordings.diagnose import advice
from sim.recordings.diagnose.finding import Finding, evidence, finding
from sim.words import say

_RECORDS_OWN_CAP = 256
_CAPPED = re.compile(r"length|limit|max_?(output_)?tokens|token_limit|.*context.*", re.I)
_FILTERED = re.compile(
    r"content.?filter.*|safety|refusal|recitation|prohibited.*|guardrail.*", re.I
)
_FAILED = re.compile(r"error.*|failed|cancell?ed|abort.*|incomplete|malformed.*", re.I)
# What the bytes of UTF-8 look like when they are read as Latin-1 or Windows-1252.
_MISREAD = re.compile("[ÂÃ][\x80-\xbf]|â[€\x80][™œ\x80-\x9f“”]|ð[Ÿ\x9f]")


def _stop_reason(reply: Reply) -> str:
    return reply.stop_detail or reply.stop_reason or ""


def errors(reply: Reply) -> Iterator[Finding]:
    if not (reply.error or _FAILED.fullmatch(_stop_reason(reply))):
        return
    at = (
        reply.error_ms
        if reply.error_ms is not None and reply.times == "observed"
        else reply.total_ms
    )
    key = "error.status" if (reply.status or 0) >= 300 else "error.event"
    key = "error.page" if reply.is_a_page else key
    said = evidence(key, status=str(reply.status), error=reply.error or _stop_reason(reply))
    when = evidence("error.when", at_ms=at) if at is not None else None
    yield finding(
        "error", said, when, cure=advice.for_an_error(reply), span=None if at is None else (at, at)
    )


def cuts(reply: Reply) -> Iterator[Finding]:
    end = reply.total_ms
    if _FILTERED.fullmatch(reason := _stop_reason(reply)):
        cure = say("markup.advice.filtered")
        yield finding("cut_short", evidence("cut.filtered", reason=reason), cure=cure)
    if not reply.cut_short:
        return
    said = evidence("cut.timed" if end else "cut.untimed", cause=reply.cut_short, at_ms=end)
    silence = (end or 0) - reply.last_read_ms if reply.last_read_ms is not None else 0
    is_idle = silence >= advice.IDLE_MS
    output_until = max((event.at or 0 for event in reply.output), default=0)
    kept_alive = (reply.last_read_ms or 0) - output_until if reply.times == "observed" else 0
    is_own = reply.cut_short.startswith((INTERRUPTED, TIMED_OUT, TOO_LARGE))
    yield finding(
        "cut_short",
        said,
        evidence("cut.silence", silence_ms=silence) if is_idle else None,
        evidence("cut.alive", alive_ms=kept_alive) if kept_alive >= advice.IDLE_MS else None,
        cure=say(f"markup.advice.{'own_cut' if is_own else 'idle' if is_idle else 'cut_short'}"),
        span=(end - silence * is_idle, end) if end else None,
    )


def caps(reply: Reply, capture: Capture) -> Iterator[Finding]:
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
    yield finding(
        "capped",
        evidence(f"cap.{cap}", reason=reason, used=used or 0, asked=asked or 0),
        evidence(f"cap.{'shared' if reply.texts else 'spent'}", hidden=hidden) if hidden else None,
        cure=say(f"markup.advice.capped.{'theirs' if cap in ('window', 'theirs') else 'ours'}"),
        span=(reply.total_ms, reply.total_ms) if reply.total_ms else None,
    )


def _repeats_itself(texts: list[Event]) -> bool:
    grown = [len(b.text) > len(a.text) and b.text.startswith(a.text) for a, b in pairwise(texts)]
    return len(grown) >= 3 and sum(grown) >= 0.8 * len(grown)


def breaks(reply: Reply) -> Iterator[Finding]:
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
            yield finding("broken_text", evidence(f"broken.{name}", count=int(count)), cure=cure)
