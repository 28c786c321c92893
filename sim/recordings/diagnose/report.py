"""What `tokenlanes inspect` prints: the findings first, and then the metrics."""

import textwrap
from collections.abc import Iterator

from sim.formats import cell
from sim.recordings.diagnose.measures import Metrics
from sim.words import say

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


def _wrapped(paragraph: str, indent: str = "") -> str:
    # A flag or a header must stay in one piece, to be copied.
    return textwrap.fill(
        paragraph, 80, initial_indent=indent, subsequent_indent=indent, break_on_hyphens=False
    )


def _table(columns: dict[str, Metrics]) -> str:
    lines = [" " * 26 + "".join(f"{name:>16}" for name in columns)]
    for name, label in _LABELS.items():
        if all(name in each for each in columns.values()):
            cells = (
                "about " * (name == "tokens" and each["tokens_estimated"]) + cell(name, each[name])
                for each in columns.values()
            )
            lines.append(
                f"{label:<26}" + "".join(f" {' '.join(text.split()):>15}" for text in cells)
            )
    return "\n".join(lines)


def _spreads(columns: dict[str, Metrics]) -> Iterator[str]:
    for title, metrics in columns.items():
        if spread := metrics["repeats"]:
            failed = f", leaving out {spread['failed']} that did not finish" * bool(
                spread["failed"]
            )
            shares = {
                share: {name: spread[name][share] for name in _LABELS if name in spread}
                for share in ("p50", "p95")
            }
            yield f"{title}, over {spread['runs']} runs{failed}:\n{_table(shares)}"


def _findings(metrics: Metrics, *, with_advice: bool = True) -> Iterator[str]:
    """Advice that several findings share is given once, after the last of them."""
    findings = metrics["findings"]
    if not findings:
        name = say(f"markup.finding.{metrics['pattern'] or 'unknown'}")
        said = dict.fromkeys([metrics["evidence"], *metrics["doubts"], metrics["advice"] or ""])
        yield _wrapped(f"{name}. {' '.join(said)}")
    for place, finding in enumerate(findings, start=1):
        name = say(f"markup.finding.{finding['kind']}")
        told = _wrapped(f"{name}. {finding['evidence']}")
        is_last = all(later["advice"] != finding["advice"] for later in findings[place:])
        advice = _wrapped(f"What to try: {finding['advice']}", "  ")
        yield f"{told}\n{advice}" if with_advice and is_last else told


def as_text(metrics: Metrics) -> str:
    columns = {"Streamed": metrics, "Buffered": metrics["buffered"]}
    headers = "; ".join(f"{name}: {value}" for name, value in metrics["headers"].items())
    told = [] if metrics["findings"] else metrics["doubts"]
    paragraphs = [
        _wrapped(metrics["origin"] or ""),
        *_findings(metrics),
        _table({name: each for name, each in columns.items() if each}),
        *_spreads({"Streamed": metrics}),
        _wrapped(f"Headers: {headers}") if headers else "",
        *(_wrapped(remark) for remark in metrics["remarks"] if remark not in told),
    ]
    return "\n\n".join(filter(None, paragraphs))


def verdict(changes: dict[str, list[str]]) -> str:
    """What has become of the faults. The page says this too."""
    said = (
        say(
            f"markup.since.{name}",
            kinds=", ".join(say(f"markup.finding.{k}").lower() for k in changes[name]),
        )
        for name in ("fixed", "remaining", "new", "unknown")
        if changes[name]
    )
    return " ".join(said) or say("markup.since.none")


def comparison_as_text(compared: Metrics) -> str:
    columns = {"Before": compared["before"], "After": compared["after"]}
    paragraphs = [_wrapped(verdict(compared)), _table(columns), *_spreads(columns)]
    for title, metrics in columns.items():
        paragraphs += [f"{title}:", *_findings(metrics, with_advice=title == "After")]
    return "\n\n".join(paragraphs)
