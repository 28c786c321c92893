"""Names the pattern in a stream's arrival times. `docs/recording.md` gives the rules."""

from dataclasses import dataclass

import numpy as np

from sim.formats import duration
from sim.recordings.capture import Reply
from sim.timeline import Column
from sim.words import say

_TOGETHER_MS = 4
_FASTEST_MS = 0.2
_NOTICED_MS = 400
_FEWEST_TOKENS = 12

ADVICE = {
    "smooth": "Nothing to fix.",
    "held_until_end": "Record again nearer the server, one hop at a time. Look for compression of"
    " text/event-stream, a proxy that buffers, or code that reads the whole body first. With"
    " nginx, set proxy_buffering off, or have the server send X-Accel-Buffering: no.",
    "lumps": "Record again nearer the server, one hop at a time. Look for a proxy's buffer (with"
    " nginx, proxy_buffering off), a safety filter, or the server's own chunk size.",
    "stall_then_burst": "Record a few more times. If the gap moves about, suspect the network or a"
    " busy process on the way. If it stays put, suspect a buffer or a filter.",
    "pause": "Look at the server: another request's prefill, a tool call, hidden reasoning or a"
    " rate limit. Nothing seems to have been held back on the way.",
}


@dataclass(frozen=True)
class Finding:
    pattern: str | None
    evidence: str

    @property
    def advice(self) -> str | None:
        return ADVICE.get(self.pattern or "")


def arrivals(times: Column) -> list[Column]:
    """The events, in groups that came together."""
    return np.split(times, np.flatnonzero(np.diff(times) > _TOGETHER_MS) + 1)


def _held(times: Column) -> Finding | None:
    """A long wait, and then nearly all of it faster than any model writes."""
    early = min(3, len(times) // 10)
    wait, span = np.diff(times[: early + 1], prepend=0).max(), np.ptp(times[early:])
    if wait < _NOTICED_MS or span > min(wait / 10, max(_TOGETHER_MS, _FASTEST_MS * len(times))):
        return None
    most = times[early] - times[0] > _TOGETHER_MS
    how = "one_event" if len(times) == 1 else "almost_all" if most else "all"
    came = say(f"markup.evidence.held.{how}", wait=duration(times[early]), span=duration(span))
    return Finding("held_until_end", came)


def _interruption(times: Column) -> Finding | None:
    """One gap far longer than the usual. What follows it tells whether writing went on."""
    gaps = np.diff(times)
    worst = int(gaps.argmax())
    gap, before, after = gaps[worst], times[: worst + 1], times[worst + 1 :]
    # Weighted by length, so that the gaps inside a lump count for nothing.
    others = np.sort(np.delete(gaps, worst))
    if others.sum() <= 2 * _TOGETHER_MS:
        return None
    usual = others[np.searchsorted(others.cumsum(), others.sum() / 4)]
    if gap < max(_NOTICED_MS, 5 * usual):
        return None

    # The pace comes from before the gap if it can, since a burst would quicken it.
    steady = before if len(arrivals(before)) >= 3 or len(after) < 8 else after[len(after) // 2 :]
    pace = max(_FASTEST_MS, np.ptp(steady) / max(1, len(steady) - 1))
    backlog = min(gap / pace, len(after))
    window = max(_TOGETHER_MS, backlog * pace / 5)
    burst = int(np.sum(after <= after[0] + window))
    holes = {"gap": duration(gap), "time": duration(times[worst]), "count": burst}
    if burst - max(window, usual) / pace < max(1.5, 0.3 * backlog):
        return Finding("pause", say("markup.evidence.pause", **holes))
    return Finding("stall_then_burst", say("markup.evidence.stall_then_burst", **holes))


def _lumps(times: Column, tokens: int) -> Finding | None:
    groups = arrivals(times)
    if len(groups) < 2:
        return None
    gap = float(np.median(np.diff([group[0] for group in groups])))
    events_each, tokens_each = len(times) / len(groups), tokens / len(groups)
    if events_each >= 3 and gap >= 60:
        unit, size = "events", events_each
    elif tokens_each >= 6 and gap >= 200:
        unit, size = "tokens", tokens_each
    else:
        return None
    holes = {"count": len(groups), "size": round(size), "gap": duration(gap)}
    return Finding("lumps", say(f"markup.evidence.lumps.{unit}", **holes))


def diagnose(reply: Reply) -> Finding:
    if reply.times is None:
        return Finding(None, say("markup.evidence.no_times"))
    events = reply.texts if reply.tokens >= _FEWEST_TOKENS else reply.thoughts + reply.texts
    tokens = max(reply.tokens, len(events))
    if tokens < _FEWEST_TOKENS:
        return Finding(None, say("markup.evidence.too_short"))
    times = np.sort([event.at or 0 for event in events])
    found = _held(times) if reply.times == "observed" else None
    if not found and len(times) > 1:
        found = _interruption(times) or _lumps(times, tokens)
    longest = duration(np.diff(times).max(initial=0))
    found = found or Finding("smooth", say("markup.evidence.smooth", gap=longest))
    if reply.times == "stamps":
        caveat = say("markup.evidence.stamps")
        return Finding(found.pattern, f"{found.evidence} {caveat}")
    return found
