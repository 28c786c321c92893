"""A capture's metrics and findings, as `tokenlanes inspect --json` gives them."""

from itertools import pairwise
from typing import Any

import numpy as np

from sim.formats import rounded
from sim.recordings.capture import Capture, Reply
from sim.recordings.diagnose.finding import KINDS, evidence
from sim.recordings.diagnose.findings import OF_TIMING, diagnose, diagnose_reply

Metrics = dict[str, Any]
_SPREAD = ("first_byte_ms", "ttft_ms", "total_ms", "tpot_ms", "longest_gap_ms")
_ADVICE_FIELDS = ("kind", "evidence", "advice")


def _time_for_a_token(reply: Reply) -> float | None:
    """Leaves out any reasoning or tool call that came between two stretches of text."""
    texts = set(map(id, reply.texts))
    pairs = (pair for pair in pairwise(reply.output) if texts.issuperset(map(id, pair)))
    gaps = [(late.at or 0) - (early.at or 0) for early, late in pairs]
    steps = reply.tokens - (len(reply.texts) - len(gaps))
    return sum(gaps) / steps if gaps and steps > 0 else None


def _metrics(reply: Reply, capture: Capture) -> Metrics:
    """In an unknown format, the times are those of the events that seem to hold the text."""
    is_timed = reply.times in ("observed", "stamps")
    observed = reply.times == "observed"
    times = [event.at or 0 for event in reply.texts or reply.unread] if is_timed else []
    gaps = np.diff([event.at or 0 for event in reply.output if is_timed])
    is_read = not reply.unread
    is_held = diagnose_reply(reply, capture).pattern == "held_until_end"
    metrics = {
        "text": reply.text if is_read else None,
        "reasoning_text": reply.reasoning_text if is_read else None,
        "model": reply.model,
        "status": reply.status,
        "headers": reply.headers,
        "stop_reason": reply.stop_reason,
        "has_ending": reply.has_ending,
        "error": reply.error,
        "cut_short": reply.cut_short,
        "text_events": len(reply.texts) if is_read else None,
        "unread_events": len(reply.unread),
        "tool_call_events": len(reply.tool_calls) if is_read else None,
        "tokens": reply.tokens if is_read else None,
        "tokens_estimated": reply.counted_tokens is None and bool(reply.texts),
        "reasoning_tokens": reply.reasoning_tokens,
        "prompt_tokens": reply.input_tokens,
        "cached_tokens": reply.cached_tokens,
        "times": reply.times,
        "connect_ms": reply.connect_ms,
        "first_byte_ms": reply.first_byte_ms,
        "first_reasoning_ms": reply.thoughts[0].at if observed and reply.thoughts else None,
        "ttft_ms": times[0] if observed and times else None,
        "total_ms": reply.total_ms,
        "tpot_ms": _time_for_a_token(reply) if is_timed and not is_held else None,
        "median_gap_ms": np.median(gaps) if len(gaps) else None,
        "p95_gap_ms": np.percentile(gaps, 95) if len(gaps) else None,
        "longest_gap_ms": gaps.max() if len(gaps) else None,
        "bytes": reply.bytes,
        "encoding": reply.encoding,
    }
    return {name: rounded(name, value) for name, value in metrics.items()}


def _about_the_stream(capture: Capture, metrics: Metrics) -> dict[str, object]:
    reply = capture.streamed
    is_held = metrics["pattern"] == "held_until_end"
    tpot = ", and so is TPOT" if metrics["tpot_ms"] is not None else ""
    hint = f"Its text may be in {reply.likely_field}: try --text-field {reply.likely_field}."
    replies = (reply, capture.buffered, *capture.repeats)
    is_a_program = (
        reply.times == "observed" and capture.origin and not (reply.status or capture.prompt)
    )
    return {
        hint: reply.likely_field,
        evidence("starred"): any(each and each.is_starred for each in replies),
        f"An event is not a token: the count of tokens is an estimate{tpot}.": metrics[
            "tokens_estimated"
        ],
        "The reply holds a tool call, whose tokens are not counted as text.": reply.tool_calls,
        "The reply holds other choices too. Only the first is read.": reply.other_choices,
        "There is no TPOT, since the gaps tell only how the text was let go.": is_held,
        "A program may itself hold what it prints to a pipe. Check that it flushes.": is_a_program
        and metrics["pattern"] in ("held_until_end", "lumps"),
    }


def _about_the_pair(capture: Capture) -> dict[str, object]:
    streamed = capture.streamed
    buffered = capture.buffered
    if not buffered or buffered.error:
        return {}
    cached = buffered.cached_tokens or 0
    is_favoured = cached > (streamed.cached_tokens or 0) + 16
    may_be = buffered.cached_tokens is None and not capture.fresh_prefix
    differ = buffered.output_tokens != streamed.output_tokens
    return {
        f"A prompt cache favoured the buffered request: {cached:,} tokens.": is_favoured,
        "The requests were the same, so a prompt cache may have favoured the second.": may_be,
        "The two replies differ in length, so their totals cannot be compared as they are.": differ,
    }


def _spread(capture: Capture) -> Metrics | None:
    """A failed run would flatter the times, so it is counted and left out."""
    if not capture.repeats:
        return None
    runs = [capture.streamed, *capture.repeats]
    whole = [_metrics(run, capture) for run in runs if not (run.error or run.cut_short)]
    spread: Metrics = {"runs": len(runs), "failed": len(runs) - len(whole)}
    for name in _SPREAD:
        known = [run[name] for run in whole if run[name] is not None]
        spread[name] = {
            f"p{share}": rounded(name, np.percentile(known, share)) if known else None
            for share in (50, 95)
        }
    return spread


def measure(capture: Capture) -> Metrics:
    diagnosis = diagnose(capture)
    findings = [{name: getattr(f, name) for name in _ADVICE_FIELDS} for f in diagnosis.findings]
    is_proven = diagnosis.pattern and capture.streamed.times == "observed" and not diagnosis.doubts
    all_clear = "Nothing to fix." if is_proven else None
    metrics = _metrics(capture.streamed, capture) | {
        "findings": findings,
        "doubts": diagnosis.doubts,
        "pattern": diagnosis.pattern,
        "evidence": findings[0]["evidence"] if findings else diagnosis.shape,
        "advice": findings[0]["advice"] if findings else all_clear,
    }
    remarks = _about_the_stream(capture, metrics) | _about_the_pair(capture)
    return metrics | {
        "remarks": [*diagnosis.doubts, *(words for words, holds in remarks.items() if holds)],
        "origin": capture.origin,
        "repeats": _spread(capture),
        "buffered": capture.buffered and _metrics(capture.buffered, capture),
    }


def changes(before: Metrics, after: Metrics) -> dict[str, list[str]]:
    """A fault is fixed only if the second file could have shown it."""
    was, now = ({f["kind"] for f in each["findings"]} for each in (before, after))
    is_timed = after["times"] == "observed" and after["pattern"] not in (None, "held_until_end")
    earlier_runs, runs = ((each["repeats"] or {}).get("runs", 1) for each in (before, after))
    hidden = {
        *(KINDS if now & {"error", "cut_short"} or runs < earlier_runs else ()),
        *(() if is_timed else OF_TIMING),
        *(("broken_text", "capped") if after["text"] is None else ()),
        *(() if after["has_ending"] else ("cut_short", "capped", "error")),
    }
    groups = {
        "fixed": was - now - hidden,
        "remaining": was & now,
        "new": now - was,
        "unknown": (was - now) & hidden,
    }
    return {name: [kind for kind in KINDS if kind in kinds] for name, kinds in groups.items()}


def compared(before: Metrics, after: Metrics) -> Metrics:
    return {"before": before, "after": after, **changes(before, after)}
