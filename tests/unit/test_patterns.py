"""The simulator makes streams whose cause is known; diagnosis and fitting must find it."""

import pytest
from pytest import approx

from sim.engine import simulate
from sim.metrics import metrics_of
from sim.recordings import replay
from sim.recordings.capture import Capture, Event, Reply
from sim.recordings.diagnose import findings
from sim.recordings.fit import fit
from sim.scenario import Scenario


def diagnose(reply):
    return findings.diagnose(Capture(reply))


def observed(**settings):
    lane = simulate(Scenario(**{"reply_tokens": 200, **settings})).streaming
    sizes = lane.packets.tokens
    texts = [
        Event(float(at), " word" * size)
        for at, size in zip(lane.packets.landed_ms, sizes, strict=True)
    ]
    return Reply(texts, times="observed", output_tokens=int(sizes.sum()), total_ms=lane.ended_ms)


@pytest.mark.parametrize("rate", [8, 30, 100])
@pytest.mark.parametrize("jitter_ms", [0, 3])
@pytest.mark.parametrize(
    ("cause", "pattern"),
    [
        ({}, "smooth"),
        ({"prompt_tokens": 50_000}, "smooth"),
        ({"chunk_tokens": 3}, "smooth"),
        ({"proxy_gzip": True}, "held_until_end"),
        ({"chunk_tokens": 1000}, "held_until_end"),
        ({"chunk_tokens": 1000, "first_token_at_once": True}, None),
        ({"proxy_bytes": 4096}, "lumps"),
        ({"proxy_bytes": 16_000}, "lumps"),
        ({"filter_tokens": 25}, "lumps"),
        ({"chunk_tokens": 60}, "lumps"),
        *(({"stall_ms": 1500, "stall_at_percent": p}, "stall_then_burst") for p in (10, 50, 90)),
        *(({"pause_ms": 1500, "pause_at_percent": p}, "pause") for p in (0, 10, 50, 90, 99)),
    ],
)
def test_a_cause_gives_its_pattern(cause, pattern, rate, jitter_ms):
    found = diagnose(observed(tokens_per_second=rate, jitter_ms=jitter_ms, **cause)).pattern
    assert found == pattern if pattern else found in ("held_until_end", "lumps")


@pytest.mark.parametrize(
    "healthy",
    [
        {"tokens_per_second": 2000},
        {"tokens_per_second": 3000, "prompt_tokens": 2000},
        {"tokens_per_second": 100, "chunk_tokens": 25},
        {"tokens_per_second": 500, "proxy_bytes": 1500},
        {"tokens_per_second": 5000, "reply_tokens": 20, "proxy_gzip": True},
        {"tokens_per_second": 2, "jitter_ms": 300},
        {"jitter_ms": 60},
        {"reply_tokens": 3, "prompt_tokens": 10_000, "chunk_tokens": 3},
    ],
)
def test_a_short_or_fast_healthy_reply_is_not_called_faulty(healthy):
    assert diagnose(observed(**healthy)).pattern in ("smooth", None)


@pytest.mark.parametrize(
    ("cause", "found"),
    [
        ({}, {"tokens_per_second": 30, "stall_ms": 0, "pause_ms": 0, "chunk_tokens": 1}),
        ({"stall_ms": 1500}, {"tokens_per_second": 30, "stall_ms": 1500, "stall_at_percent": 40}),
        ({"pause_ms": 1500}, {"tokens_per_second": 30, "pause_ms": 1500, "stall_ms": 0}),
        ({"filter_tokens": 20}, {"tokens_per_second": 30, "chunk_tokens": 20}),
        ({"proxy_gzip": True}, {"proxy_gzip": True}),
    ],
)
def test_the_fit_finds_the_cause_and_both_ends(cause, found):
    reply = observed(**cause)
    values = fit(reply)
    assert {name: values[name] for name in found} == approx(found, rel=0.02)
    metrics = metrics_of(simulate(Scenario(**values)))["streaming"]
    assert (metrics["ttft_ms"], metrics["total_ms"]) == approx(
        (reply.texts[0].at, reply.total_ms), abs=10
    )


def test_where_two_causes_look_the_same_it_says_so():
    (found,) = diagnose(observed(tokens_per_second=3000, prompt_tokens=10_000)).findings
    assert (found.kind, "would look the same" in found.evidence) == ("held_until_end", True)


def test_the_shipped_recordings_show_what_their_names_say():
    patterns = [findings.diagnose(each.capture).pattern for each in replay.shipped().values()]
    assert patterns == ["smooth", "held_until_end", "stall_then_burst"]
