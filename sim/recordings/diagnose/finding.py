"""One thing that is wrong with a stream, in words."""

from dataclasses import dataclass
from typing import Literal, get_args

from sim.formats import duration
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


@dataclass(frozen=True)
class Finding:
    kind: Kind
    evidence: str
    advice: str
    span: Span | None = None
    """When it happened, in ms."""


def evidence(key: str, **holes: object) -> str:
    """A hole whose name ends in `_ms` is written as a time."""
    times = {
        k: duration(v) for k, v in holes.items() if k.endswith("_ms") and isinstance(v, int | float)
    }
    return say(f"markup.evidence.{key}", **holes | times)


def finding(
    kind: Kind, *sentences: str | None, cure: str = "", span: Span | None = None
) -> Finding:
    return Finding(
        kind, " ".join(filter(None, sentences)), cure or say(f"markup.advice.{kind}"), span
    )
