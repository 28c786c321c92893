"""Seeded streams of known cause: the simulator writes them, and a model of TCP carries them."""

import json
import math
import random
import sys
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from sim.engine import simulate
from sim.recordings.capture import Capture
from sim.recordings.diagnose.findings import diagnose
from sim.recordings.read.exchange import Exchange
from sim.scenario import Scenario
from sim.wire import BARE_BYTES

SEEDS = range(1000, 1120)
SEGMENT_BYTES = 1460
HEALTHY = ("steady", "fast hosted", "large events")
# The kind of finding that each cause should get.
CAUSES = dict.fromkeys(HEALTHY, "none") | {
    "gzip": "held_until_end",
    "proxy buffer": "lumps",
    "filter": "lumps",
    "stall": "stall_then_burst",
    "model pause": "pause",
    "long queue": "slow_start",
    "token limit": "capped",
    "lost connection": "cut_short",
}


def _spread(draw: random.Random, low: float, high: float) -> float:
    return math.exp(draw.uniform(math.log(low), math.log(high)))


def _settings(cause: str, draw: random.Random) -> dict[str, float]:
    rate, tokens = _spread(draw, 10, 200), round(_spread(draw, 60, 800))
    if cause not in HEALTHY:  # a fault in a reply that is written in under a second bothers nobody
        tokens = max(tokens, math.ceil(rate))
    lump = min(tokens // 3, max(8, math.ceil(rate * _spread(draw, 0.2, 2))))
    own: dict[str, dict[str, float]] = {
        "fast hosted": {
            "tokens_per_second": _spread(draw, 200, 2500),
            "queue_ms": draw.uniform(50, 2000),
        },
        "large events": {
            "chunk_tokens": (size := draw.randint(3, 30)),
            "tokens_per_second": size * _spread(draw, 3, 20),
            "chunk_spread_percent": draw.choice([0, 40]),
        },
        "gzip": {"proxy_gzip": True},
        "proxy buffer": {"proxy_bytes": lump * (BARE_BYTES["event"] + 5)},
        "filter": {"filter_tokens": lump, "filter_scan_ms": draw.uniform(0, 150)},
        "stall": {"stall_ms": _spread(draw, 800, 8000), "stall_at_percent": draw.uniform(10, 85)},
        "model pause": {
            "pause_ms": _spread(draw, 800, 8000),
            "pause_at_percent": draw.uniform(5, 90),
        },
        "long queue": {"queue_ms": _spread(draw, 6000, 60_000)},
        "token limit": {"max_tokens": draw.randint(20, tokens - 1)},
    }
    usual = {"tokens_per_second": rate, "reply_tokens": tokens, "queue_ms": draw.uniform(50, 750)}
    return usual | {"latency_ms": 0, "seed": draw.randrange(1000)} | own.get(cause, {})


def _event(wrapping: int, text: str, reason: str | None = None, tokens: int | None = None) -> str:
    choice = {"index": 0, "delta": {"content": text}, "finish_reason": reason}
    usage = tokens and {"completion_tokens": tokens}
    return f"data: {json.dumps({'id': 'x' * wrapping, 'choices': [choice], 'usage': usage})}\n\n"


def _carried(writes: list[tuple[float, str]], draw: random.Random) -> list[tuple[float, int, str]]:
    """Slow start from ten segments, one bottleneck, and jitter that lets nothing overtake."""
    round_trip, jitter = draw.uniform(0, 300), draw.choice([0, 2, 10, 30])
    bytes_per_ms, window = _spread(draw, 2, 100) * 125, 10 * SEGMENT_BYTES
    unacknowledged: list[tuple[float, int]] = []
    reads: list[tuple[float, int, str]] = []
    waiting, now, link_free = "", 0.0, 0.0
    while writes or waiting:
        if not waiting:
            now = max(now, writes[0][0])
        while writes and writes[0][0] <= now:
            waiting += writes.pop(0)[1]
        while unacknowledged and unacknowledged[0][0] <= now:
            window += unacknowledged.pop(0)[1]
        segment = waiting[:SEGMENT_BYTES]
        if sum(size for _, size in unacknowledged) + len(segment) > window:
            now = unacknowledged[0][0]
            continue
        waiting, link_free = (
            waiting[len(segment) :],
            max(now, link_free) + len(segment) / bytes_per_ms,
        )
        # The request took half of the round trip, and this takes the other half.
        landed = max(link_free + round_trip + draw.uniform(0, jitter), reads[-1][0] if reads else 0)
        unacknowledged.append((landed, len(segment)))
        reads.append((landed, len(segment), segment))
    return reads


def stream(cause: str, seed: int) -> Capture:
    draw = random.Random(f"{cause} {seed}")
    lane = simulate(Scenario(**_settings(cause, draw))).streaming
    wrapping, sizes = draw.choice([20, 170, 170, 500]), lane.packets.tokens
    writes = [
        (float(at), _event(wrapping, " word" * int(size)))
        for at, size in zip(lane.packets.landed_ms, sizes, strict=True)
    ]
    if cause == "lost connection":
        del writes[draw.randint(1, len(writes) - 1) :]
    else:
        reason = "length" if lane.stop_reason == "max_tokens" else "stop"
        writes.append((lane.ended_ms, _event(wrapping, "", reason, int(sizes.sum()))))
    reads = _carried(writes, draw)
    assert all(a[0] <= b[0] for a, b in pairwise(reads))
    return Capture(Exchange(reads=reads, ended_ms=reads[-1][0]).reply())


def confusion(seeds: range) -> dict[str, Counter[str]]:
    """For each cause, how often each kind was the first finding."""

    def firsts(cause: str) -> Iterator[str]:
        for seed in seeds:
            findings = diagnose(stream(cause, seed)).findings
            yield findings[0].kind if findings else "none"

    return {cause: Counter(firsts(cause)) for cause in CAUSES}


def as_markdown(table: dict[str, Counter[str]]) -> str:
    kinds = list(
        dict.fromkeys([*CAUSES.values(), *(kind for row in table.values() for kind in row)])
    )
    rows = [["Cause", *(kind.replace("_", " ") for kind in kinds)], ["---"] * (len(kinds) + 1)]
    rows += [[cause, *(str(row[kind] or "") for kind in kinds)] for cause, row in table.items()]
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)


if __name__ == "__main__":
    print(as_markdown(confusion(range(*map(int, sys.argv[1:])) if sys.argv[1:] else SEEDS)))
