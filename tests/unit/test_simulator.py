from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from pytest import approx

from sim import InputError
from sim.engine import simulate
from sim.metrics import metrics_of
from sim.scenario import PLAIN_SETTINGS, Scenario
from tests.support.scenarios import quick_scenarios


def run(**settings):
    return simulate(Scenario(**{"prompt_tokens": 50, "reply_tokens": 200, **settings}))


def test_the_worked_example():
    timeline = simulate(Scenario(preset="textbook"))
    total = 285 + 199_000 / 30
    streaming, buffered = metrics_of(timeline)["streaming"], metrics_of(timeline)["buffered"]
    assert (streaming["ttft_ms"], streaming["total_ms"]) == approx((285, total))
    assert (streaming["packets"], streaming["longest_gap_ms"]) == approx((200, 1000 / 30))
    assert (buffered["ttft_ms"], buffered["total_ms"]) == approx((total, total))
    assert (buffered["packets"], buffered["longest_gap_ms"]) == (1, 0)


def test_no_error_builds_up_over_the_longest_reply():
    exact = 285 + Fraction(19_999_000, 7)
    assert run(reply_tokens=20_000, tokens_per_second=7).streaming.packets.landed_ms[-1] == approx(
        float(exact), abs=1e-6
    )


def test_a_chunk_leaves_when_full_and_the_rest_at_the_end():
    lane = run(reply_tokens=20, chunk_tokens=8, tokens_per_second=10).streaming
    assert lane.packets.last_token.tolist() == [7, 15, 19]
    assert lane.packets.landed_ms.tolist() == approx([985, 1785, 2185])


def test_a_stall_holds_packets_and_not_the_model():
    timeline = run(reply_tokens=11, tokens_per_second=10, stall_ms=250, stall_at_percent=40)
    assert timeline.tokens.written_ms.tolist() == approx([205 + 100 * i for i in range(11)])
    assert timeline.streaming.packets.departed_ms[3:8].tolist() == approx([505, 855, 855, 855, 905])


@pytest.mark.parametrize(
    ("percent", "tokens", "held"),
    [(0, 5, 0), (100, 5, 4), (1.1, 1001, 11), (70, 11, 7), (29, 101, 29), (40, 1, 0)],
)
@pytest.mark.parametrize("rate", [3, 7, 30, 4999])
def test_a_stall_that_starts_on_a_token_holds_that_token(percent, tokens, held, rate):
    lane = run(
        reply_tokens=tokens, tokens_per_second=rate, stall_ms=1500, stall_at_percent=percent
    ).streaming
    assert np.flatnonzero(lane.packets.departed_ms > lane.packets.ready_ms)[0] == held


def test_a_stall_over_the_last_token_delays_both_lanes():
    timeline = run(stall_ms=1500, stall_at_percent=100)
    assert timeline.buffered.packets.landed_ms[0] == approx(285 + 199_000 / 30 + 1500)
    assert timeline.streaming.packets.landed_ms[-1] == timeline.buffered.packets.landed_ms[0]


def test_jitter_is_uniform_and_follows_the_seed():
    def extra(seed):
        lane = run(reply_tokens=4000, tokens_per_second=1, jitter_ms=100, seed=seed).streaming
        return lane.packets.landed_ms - lane.packets.departed_ms - 80

    counts, _ = np.histogram(extra(1), bins=4, range=(0, 100))
    assert counts.tolist() == approx([1000] * 4, rel=0.1)
    assert np.array_equal(extra(1), extra(1))
    assert abs(np.corrcoef(extra(1), extra(2))[0, 1]) < 0.1


@given(quick_scenarios(PLAIN_SETTINGS))
def test_every_token_lands_once_in_order_and_after_it_is_written(scenario):
    timeline = simulate(scenario)
    for lane in timeline.lanes.values():
        assert np.all(np.diff(lane.packets.last_token) > 0)
        assert lane.packets.last_token[-1] == scenario.reply_tokens - 1
        assert np.array_equal(
            lane.packets.ready_ms, timeline.tokens.written_ms[lane.packets.last_token.astype(int)]
        )
        assert np.all(lane.packets.departed_ms >= lane.packets.ready_ms)
        assert np.all(lane.packets.landed_ms >= lane.packets.departed_ms + scenario.latency_ms)
        assert np.all(
            lane.packets.landed_ms
            <= lane.packets.departed_ms + scenario.latency_ms + scenario.jitter_ms
        )
        assert np.all(np.diff(lane.packets.landed_ms) >= 0)
    assert timeline.streaming.packets.landed_ms[-1] == timeline.buffered.packets.landed_ms[-1]


def test_a_timeline_cannot_be_changed():
    with pytest.raises(ValueError, match="read-only"):
        run().tokens.written_ms[0] = 0


@pytest.mark.parametrize(
    "bad",
    [
        {"latency_ms": -1},
        {"chunk_tokens": 1.5},
        {"queue_ms": None},
        {"jitter_ms": float("nan")},
        {"preset": "x"},
    ],
)
def test_a_scenario_refuses_values_past_its_limits(bad):
    with pytest.raises(InputError, match=next(iter(bad))):
        Scenario(**bad)
