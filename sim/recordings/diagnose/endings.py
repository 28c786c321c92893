"""Findings in how a stream ended, and in its text. They need no times."""

import re
from collections.abc import Iterator
from itertools import pairwise

from sim.recordings.capture import (
    CURL_TIMED_OUT,
    INTERRUPTED,
    NOT_UNPACKED,
    TIMED_OUT,
    TOO_LARGE,
    Capture,
    Event,
    Reply,
    estimated_tokens,
)
from sim.recordings.diagnose import advice
from sim.recordings.diagnose.finding import Finding, evidence, finding
from sim.words import say

_RECORDS_OWN_CAP = 256
# What the bytes of UTF-8 look like when they are read as Latin-1 or Windows-1252.
_MISREAD = re.compile("[ÂÃ][\x80-\xbf]|â[€\x80][™œ\x80-\x9f“”]|ð[Ÿ\x9f]")


def _stop_reason(reply: Reply) -> str:
    return ": ".join(filter(None, (reply.stop_reason, reply.stop_detail)))


def errors(reply: Reply) -> Iterator[Finding]:
    if not (reply.error or reply.ending == "failed"):
        return
    at = (
        reply.error_ms
        if reply.error_ms is not None and reply.times == "observed"
        else reply.total_ms
    )
    key = "error.status" if (reply.status or 0) >= 300 else "error.event"
    key = f"error.{reply.format}" if reply.format in ("page", "trace") else key
    said = evidence(key, status=str(reply.status), error=reply.error or _stop_reason(reply))
    when = evidence("error.when", at_ms=at) if at is not None else None
    yield finding(
        "error", said, when, cure=advice.for_an_error(reply), span=None if at is None else (at, at)
    )


def _ends_oddly(reply: Reply) -> bool:
    """Whether an event that is not understood stands where its stop reason should."""
    return bool(reply.last_odd and not (reply.has_ending or reply.error or reply.cut_short))


def _stops(reply: Reply) -> Iterator[Finding]:
    if reply.ending == "filtered":
        said = evidence("cut.filtered", reason=reply.stop_detail or reply.stop_reason)
        yield finding("cut_short", said, cure=say("markup.advice.filtered"))
    elif reply.ending == "other":
        said = evidence("cut.reason", reason=_stop_reason(reply))
        yield finding("cut_short", said, cure=say("markup.advice.other_reason"))
    elif _ends_oddly(reply) and reply.format == "model":
        yield finding("cut_short", evidence("cut.odd", event=reply.last_odd))


def _cure_for_a_cut(cause: str, *, is_idle: bool) -> str:
    is_own = cause.startswith((INTERRUPTED, TIMED_OUT, TOO_LARGE))
    gave_up = is_own or cause == CURL_TIMED_OUT
    return advice.said(
        {
            "not_unpacked": cause == NOT_UNPACKED,
            "own_cut": is_own,
            "dead_link": gave_up and is_idle,
            "idle": is_idle and not gave_up,
        }
    )


def cuts(reply: Reply) -> Iterator[Finding]:
    yield from _stops(reply)
    if not reply.cut_short:
        return
    end = reply.total_ms
    said = evidence("cut.timed" if end else "cut.untimed", cause=reply.cut_short, at_ms=end)
    silence = (end or 0) - reply.last_read_ms if reply.last_read_ms is not None else 0
    is_idle = silence >= advice.IDLE_MS and reply.cut_short != NOT_UNPACKED
    output_until = max((event.at or 0 for event in reply.output), default=reply.first_byte_ms or 0)
    kept_alive = (reply.last_read_ms or 0) - output_until if reply.times == "observed" else 0
    yield finding(
        "cut_short",
        said,
        evidence("cut.last_event", event=reply.last_odd) if reply.last_odd else None,
        evidence("cut.silence", silence_ms=silence) if is_idle else None,
        evidence("cut.alive", alive_ms=kept_alive) if kept_alive >= advice.IDLE_MS else None,
        cure=_cure_for_a_cut(reply.cut_short, is_idle=is_idle),
        span=(end - silence * is_idle, end) if end else None,
    )


def caps(reply: Reply, capture: Capture) -> Iterator[Finding]:
    if reply.ending != "capped":
        return
    reason = reply.stop_detail or reply.stop_reason or ""
    used = reply.output_tokens
    asked = capture.max_tokens
    hidden = reply.reasoning_tokens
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


def _comes_double(texts: list[Event]) -> bool:
    pairs = [a.text for a, b in zip(texts[::2], texts[1::2], strict=False) if a.text == b.text]
    return len(set(pairs)) > 3 and len(pairs) >= 0.9 * (len(texts) // 2)


def _restarts(reply: Reply) -> Iterator[Finding]:
    if reply.restart is None:
        return
    first = reply.texts[: reply.restart]
    later = reply.texts[reply.restart :]
    start = "".join(event.text for event in first)
    repeats = start and "".join(event.text for event in later).startswith(start)
    key = "broken.repeated" if repeats else "broken.restarted"
    said = evidence(key, count=estimated_tokens(first or reply.thoughts[:1]))
    at = later[0].at if later and reply.times == "observed" else None
    cure = say("markup.advice.broken.restarted")
    yield finding("broken_text", said, cure=cure, span=None if at is None else (at, at))


def breaks(reply: Reply) -> Iterator[Finding]:
    text = reply.text
    has_failed = reply.error or reply.cut_short or reply.ending not in (None, "whole", "tool")
    counts = {
        "replaced": text.count("\ufffd"),
        "misread": len(_MISREAD.findall(text)),
        "cumulative": _repeats_itself(reply.texts) * len(reply.texts),
        "doubled": _comes_double(reply.texts),
        "missing": reply.missing_characters,
        "damaged": reply.damaged_events,
        "empty": not (reply.texts or reply.tool_calls or reply.unread or has_failed),
    }
    yield from _restarts(reply)
    is_told = reply.stray_text == reply.last_odd and not (reply.has_ending or reply.error)
    if reply.stray_text and not (is_told and (reply.cut_short or reply.format == "model")):
        said = evidence("broken.stray", event=reply.stray_text)
        yield finding("broken_text", said, cure=say("markup.advice.broken.stray"))
    for name, count in counts.items():
        if count:
            cure = say(f"markup.advice.broken.{name}")
            yield finding("broken_text", evidence(f"broken.{name}", count=int(count)), cure=cure)
