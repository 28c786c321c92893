"""A capture's metrics, for `tokenlanes inspect`."""

import textwrap
from typing import Any

import numpy as np

from sim.formats import cell, rounded
from sim.recordings.capture import Capture, Reply
from sim.recordings.patterns import diagnose

_LABELS = {
    "first_byte_ms": "First byte",
    "first_reasoning_ms": "First reasoning",
    "ttft_ms": "First text (TTFT)",
    "total_ms": "Total",
    "tpot_ms": "Time for a token (TPOT)",
    "median_gap_ms": "Gap, median",
    "p95_gap_ms": "Gap, 95th percentile",
    "longest_gap_ms": "Gap, longest",
    "text_events": "Text events",
    "tokens": "Tokens",
    "cached_tokens": "Prompt tokens from cache",
    "connect_ms": "Connecting (not counted)",
    "bytes": "Bytes",
    "encoding": "Compression",
    "stop_reason": "Stop reason",
}


def _metrics(reply: Reply) -> dict[str, Any]:
    times = [event.at for event in reply.texts if event.at is not None]
    gaps, observed = np.diff(times), reply.times == "observed"
    paced = len(gaps) > 0 and reply.tokens > 1
    metrics = {
        "text": reply.text,
        "reasoning_text": reply.reasoning_text,
        "model": reply.model,
        "stop_reason": reply.stop_reason,
        "error": reply.error,
        "cut_short": reply.cut_short,
        "text_events": len(reply.texts),
        "tokens": reply.tokens,
        "tokens_estimated": reply.counted_tokens is None and bool(reply.texts),
        "prompt_tokens": reply.input_tokens,
        "cached_tokens": reply.cached_tokens,
        "times": reply.times,
        "connect_ms": reply.connect_ms,
        "first_byte_ms": reply.first_byte_ms,
        "first_reasoning_ms": reply.thoughts[0].at if observed and reply.thoughts else None,
        "ttft_ms": times[0] if observed and times else None,
        "total_ms": reply.total_ms,
        "tpot_ms": gaps.sum() / (reply.tokens - 1) if paced else None,
        "median_gap_ms": np.median(gaps) if len(gaps) else None,
        "p95_gap_ms": np.percentile(gaps, 95) if len(gaps) else None,
        "longest_gap_ms": gaps.max() if len(gaps) else None,
        "bytes": reply.bytes,
        "encoding": reply.encoding,
    }
    return {name: rounded(name, value) for name, value in metrics.items()}


def _remarks(capture: Capture, metrics: dict[str, Any]) -> list[str]:
    streamed, buffered = capture.streamed, capture.buffered
    said = []
    if metrics["tokens_estimated"]:
        tpot = ", and so is TPOT" if metrics["tpot_ms"] is not None else ""
        said.append(f"An event is not a token: the count of tokens is an estimate{tpot}.")
    if streamed.other_output:
        said.append("The reply also holds tool calls or other choices, which are not counted here.")
    if metrics["pattern"] in ("held_until_end", "lumps", "stall_then_burst"):
        said.append("A client cannot see which hop held the data.")
    if metrics["pattern"] == "held_until_end":
        said.append("TPOT and the gaps tell how the text was let go, not how fast it was written.")
    for name, reply in (("streamed", streamed), ("buffered", buffered)):
        if reply and reply.error:
            said.append(f"The {name} reply carried an error: {reply.error!r}.")
        if reply and reply.cut_short:
            said.append(f"The {name} reply is cut short: {reply.cut_short}.")
    if buffered and (buffered.cached_tokens or 0) > (streamed.cached_tokens or 0) + 16:
        said.append(
            f"A prompt cache favoured the buffered request: {buffered.cached_tokens:,} tokens."
        )
    elif buffered and buffered.cached_tokens is None and not capture.fresh_prefix:
        said.append("The requests were the same, so a prompt cache may have favoured the second.")
    if buffered and buffered.output_tokens != streamed.output_tokens:
        said.append(
            "The two replies differ in length, so their totals cannot be compared as they are."
        )
    return said


def measure(capture: Capture) -> dict[str, Any]:
    finding = diagnose(capture.streamed)
    metrics = _metrics(capture.streamed)
    metrics |= {"pattern": finding.pattern, "evidence": finding.evidence, "advice": finding.advice}
    return metrics | {
        "remarks": _remarks(capture, metrics),
        "origin": capture.origin,
        "buffered": capture.buffered and _metrics(capture.buffered),
    }


def as_text(metrics: dict[str, Any]) -> str:
    columns = {"Streamed": metrics} | (
        {"Buffered": metrics["buffered"]} if metrics["buffered"] else {}
    )
    lines = [metrics["origin"], ""] if metrics["origin"] else []
    lines.append(" " * 26 + "".join(f"{name:>16}" for name in columns))
    for name, label in _LABELS.items():
        cells = (
            "about " * (name == "tokens" and each["tokens_estimated"]) + cell(name, each[name])
            for each in columns.values()
        )
        lines.append(f"{label:<26}" + "".join(f" {text:>15}" for text in cells))
    pattern = (metrics["pattern"] or "unknown").replace("_", " ")
    advice = [f"What to try: {metrics['advice']}"] if metrics["advice"] else []
    for paragraph in (f"Pattern: {pattern}. {metrics['evidence']}", *advice, *metrics["remarks"]):
        lines += ["", *textwrap.wrap(paragraph, 80)]
    # A file's words must not be able to steer the terminal.
    return "\n".join("".join(c if c.isprintable() else "?" for c in line) for line in lines)
