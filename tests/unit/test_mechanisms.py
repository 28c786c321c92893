"""Each mechanism against arithmetic, and what must hold under any mix of them."""

import numpy as np
import pytest
from hypothesis import given, settings
from pytest import approx

from sim.engine import simulate
from sim.metrics import metrics_of
from sim.phases import PHASES
from sim.scenario import Scenario
from sim.text.presets import PRESETS
from sim.timeline import known
from sim.wire import FORMS
from sim.words import WORDS
from tests.support.counts import cases
from tests.support.scenarios import quick_scenarios


def run(**changes):
    """Token i is written at 1,000 + 100 i ms, and the network takes 100 ms."""
    plain = {"prompt_tokens": 800, "prefill_tokens_per_second": 1000, "latency_ms": 100}
    return simulate(Scenario(**plain | {"reply_tokens": 11, "tokens_per_second": 10} | changes))


def summary(metrics):
    return tuple(
        metrics[name] for name in ("ttft_ms", "total_ms", "tokens_displayed", "stop_reason")
    )


@pytest.mark.parametrize(
    ("changes", "streaming", "buffered"),
    [
        ({}, (1100, 2100, 11, "end_turn"), (2100, 2100, 11, "end_turn")),
        ({"cached_tokens": 700}, (400, 1400, 11, "end_turn"), None),
        ({"cached_tokens": 5000}, (301, 1301, 11, "end_turn"), None),
        ({"prefill_doubles_at_tokens": 400}, (1900, 2900, 11, "end_turn"), None),
        ({"decode_doubles_at_tokens": 1000}, (1100, 2904.5, 11, "end_turn"), None),
        ({"kv_cache": False}, (1100, 2100 + 8045, 11, "end_turn"), None),
        ({"other_requests": 75}, (1500, 3000, 11, "end_turn"), None),
        ({"other_requests": 1, "batch_doubles_at_requests": 1}, (1900, 3900, 11, "end_turn"), None),
        ({"reasoning_tokens": 20}, (3100, 4100, 11, "end_turn"), None),
        ({"reasoning_tokens": 20, "max_tokens": 25}, (3100, 3500, 5, "max_tokens"), None),
        (
            {"reasoning_tokens": 20, "max_tokens": 20},
            (None, 3000, 0, "max_tokens"),
            (None, 3000, 0, "max_tokens"),
        ),
        ({"max_tokens": 11}, (1100, 2100, 11, "end_turn"), None),
        ({"context_window": 805}, (1100, 1500, 5, "context_window"), None),
        (
            {"context_window": 800},
            (None, 200, 0, "prompt_too_long"),
            (None, 200, 0, "prompt_too_long"),
        ),
        ({"tool_use": True}, (1100, 2100, 11, "tool_use"), None),
        ({"refusal_at_token": 6}, (1100, 1600, 5, "refusal"), (None, 1600, 0, "refusal")),
        (
            {"refusal_at_token": 6, "filter_tokens": 4},
            (1600, 1800, 4, "refusal"),
            (None, 1800, 0, "refusal"),
        ),
        ({"pause_ms": 700}, (1100, 2800, 11, "end_turn"), None),
        ({"pause_ms": 700, "pause_at_percent": 100}, (1100, 2100, 11, "end_turn"), None),
        ({"stop_at_ms": 1450}, (1100, 1450, 4, "stopped"), (None, 1450, 0, "stopped")),
        (
            {"disconnect_at_ms": 1450},
            (1100, 1450, 4, "connection_lost"),
            (None, 1450, 0, "connection_lost"),
        ),
        ({"idle_timeout_ms": 1100}, (1100, 2100, 11, "end_turn"), (None, 1100, 0, "timeout")),
        (
            {"idle_timeout_ms": 1200, "stall_ms": 2000},
            (1100, 2600, 4, "timeout"),
            (None, 1200, 0, "timeout"),
        ),
        ({"chunk_tokens": 4, "first_token_at_once": True}, (1100, 2100, 11, "end_turn"), None),
        ({"filter_tokens": 4, "filter_scan_ms": 50}, (1450, 2150, 11, "end_turn"), None),
        ({"rate_limit_tokens_per_second": 5}, (1100, 3100, 11, "end_turn"), None),
        ({"proxy_gzip": True}, (2100, 2100, 11, "end_turn"), None),
        ({"proxy_bytes": 400}, (1300, 2100, 11, "end_turn"), None),
        (
            {"smoothing_tokens_per_second": 5},
            (1100, 3100, 11, "end_turn"),
            (2100, 2100, 11, "end_turn"),
        ),
        (
            {"smoothing_tokens_per_second": 5, "stop_at_ms": 2550},
            (1100, 2550, 8, "stopped"),
            (2100, 2100, 11, "end_turn"),
        ),
    ],
)
def test_each_mechanism_by_hand(changes, streaming, buffered):
    metrics = metrics_of(run(**changes))
    assert summary(metrics["streaming"]) == approx(streaming)
    assert summary(metrics["buffered"]) == approx(buffered or (streaming[1], *streaming[1:]))


def test_the_buffered_reply_lands_with_the_last_of_a_held_and_jittered_stream():
    timeline = run(proxy_gzip=True, jitter_ms=500)
    assert timeline.buffered.packets.landed_ms[0] == timeline.streaming.packets.landed_ms.max()


def test_a_pause_has_no_burst_after_it_and_a_stall_has():
    paused, stalled = (
        np.diff(run(**{name: 450}).streaming.packets.landed_ms) for name in ("pause_ms", "stall_ms")
    )
    assert paused.tolist() == approx([100] * 4 + [550] + [100] * 5)
    assert stalled.tolist() == approx([100] * 3 + [550, 0, 0, 0, 0, 50, 100])


@pytest.mark.parametrize(("cancels", "written"), [(True, 6), (False, 11)])
def test_stop_counts_the_tokens_written_and_never_seen(cancels, written):
    metrics = metrics_of(run(stop_at_ms=1450, stop_cancels=cancels))
    assert metrics["model"]["reply_tokens"] == written
    assert (metrics["streaming"]["tokens_lost"], metrics["buffered"]["tokens_lost"]) == (
        written - 4,
        written,
    )


def test_summaries_give_three_firsts_and_keep_a_stream_alive():
    thinking = {"reasoning_tokens": 400, "idle_timeout_ms": 5000}
    metrics = metrics_of(run(**thinking, reasoning_summary=True))["streaming"]
    assert [metrics[f"{name}_ms"] for name in ("first_byte", "first_reasoning", "ttft")] == [
        300,
        1100,
        41_100,
    ]
    assert (metrics["packets"], metrics["stop_reason"]) == (11, "end_turn")
    assert run(**thinking).streaming.stop_reason == "timeout"


def test_hidden_tokens_cost_money_and_no_more_data():
    timeline = run(reasoning_tokens=200_000, reasoning_summary=True, cached_tokens=300)
    assert timeline.usage["cost_usd"] == approx((500 * 2 + 300 * 0.2 + 200_011 * 8) / 1e6)
    assert (len(timeline.tokens.written_ms), len(timeline.streaming.summaries_ms)) == (11, 100)


def test_without_a_kv_cache_token_500_takes_about_11_times_the_work_of_token_1():
    steps = np.diff(
        run(
            prompt_tokens=50, reply_tokens=501, tokens_per_second=1000, kv_cache=False
        ).tokens.written_ms
    )
    assert steps[-1] / steps[0] == approx(550 / 51)
    usage = run(prompt_tokens=50, reply_tokens=3).usage
    assert (usage["passes_with_kv_cache"], usage["passes_without_kv_cache"]) == (52, 50 + 51 + 52)
    assert usage["kv_cache_mib"] == 52 * 128 / 1024


def test_uneven_chunks_vary_about_their_size():
    sizes = np.diff(
        run(
            reply_tokens=5000, chunk_tokens=10, chunk_spread_percent=50
        ).streaming.packets.last_token
    )[:-1]
    assert (sizes.min(), sizes.max(), sizes.mean()) == (5, 15, approx(10, abs=0.4))


def test_bytes_are_those_of_the_events_and_the_body():
    timeline, pieces = run(reply_tokens=3), PRESETS["short"].pieces[:3]
    events = "".join(FORMS["event"].replace("TEXT", piece) for piece in pieces) + FORMS["closing"]
    body = FORMS["body"].replace("TEXT", "".join(pieces))
    sizes = [len(text.replace("REASON", "end_turn")) for text in (events, body)]
    assert [timeline.streaming.bytes, timeline.buffered.bytes] == sizes


def test_a_reader_takes_the_texts_words_at_their_pace_and_a_short_stall_costs_nothing():
    reading_ms = len("".join(PRESETS["short"].pieces).split()) / 238 * 60_000
    for stall_ms in (0, 1500):
        metrics = metrics_of(simulate(Scenario(stall_ms=stall_ms)))
        for lane, waits in (("streaming", 263), ("buffered", 3363)):
            reader = metrics[lane]["reader_idle_ms"], metrics[lane]["reader_done_ms"]
            assert reader == approx((waits, waits + reading_ms))


def test_a_reader_who_outruns_the_model_waits_for_each_token():
    timeline = run(tokens_per_second=1)
    done = metrics_of(timeline)["streaming"]["reader_done_ms"]
    assert done == approx(11_100 + timeline.streaming.reading_ms)


@pytest.mark.parametrize(
    ("settings", "gaps_ms"),
    [
        ({}, [4.63, 4.58, 5.19, 5.91, 7.57]),
        ({"batch_doubles_at_requests": 25}, [18.58, 21.83, 38.75, 59.73, 92.91]),
    ],
    ids=["8B", "70B"],
)
def test_other_requests_slow_a_step_as_measured_on_a_gpu(settings, gaps_ms):
    alone = {"tokens_per_second": 1000 / gaps_ms[0], **settings}
    runs = (run(other_requests=at_once - 1, **alone) for at_once in (1, 5, 25, 50, 100))
    assert [np.diff(each.tokens.written_ms)[0] for each in runs] == approx(gaps_ms, rel=0.1)


@pytest.mark.parametrize(
    ("changes", "ends"),
    [
        ({}, {"writing": 2000}),
        ({"reasoning_tokens": 20}, {"reasoning": 3000, "writing": 4000}),
        ({"pause_ms": 700}, [("writing", 1400), ("pause", 2100), ("writing", 2700)]),
        ({"pause_ms": 700, "stop_at_ms": 1500}, {"writing": 1400, "pause": 1600}),
        ({"reasoning_tokens": 20, "max_tokens": 11}, {"reasoning": 2000}),
    ],
)
def test_phases_by_hand(changes, ends):
    later = list(ends.items()) if isinstance(ends, dict) else ends
    phases = [(phase.name, phase.end_ms) for phase in run(**changes).phases]
    assert phases == [("network", 100), ("queue", 200), ("prefill", 1000), *later]


@settings(max_examples=cases(300))
@given(quick_scenarios())
def test_under_any_mix_phases_are_in_order_and_never_negative(scenario):
    timeline = simulate(scenario)
    starts, ends = zip(*((p.start_ms, p.end_ms) for p in timeline.phases), strict=True)
    assert starts == (0, *ends[:-1])
    assert all(start <= end for start, end in zip(starts, ends, strict=True))
    names = list(dict.fromkeys(phase.name for phase in timeline.phases))
    assert names == [name for name in PHASES if name in names]
    writing = [phase for phase in timeline.phases if phase.name == "writing"]
    for written in timeline.tokens.written_ms:
        assert any(phase.start_ms <= written <= phase.end_ms for phase in writing)


@settings(max_examples=cases(400))
@given(quick_scenarios())
def test_under_any_mix_tokens_show_once_in_order_after_writing_and_every_run_ends(scenario):
    timeline = simulate(scenario)
    written = timeline.tokens.written_ms
    assert np.all(np.diff(written) >= 0)
    for name, lane in timeline.lanes.items():
        column, packets = timeline.tokens.displayed_ms(name), lane.packets
        displayed, metrics = known(column), metrics_of(timeline)[name]
        assert np.array_equal(column[: len(displayed)], displayed), "no token is skipped"
        assert np.all(np.diff(displayed) >= 0)
        assert np.all(displayed >= written[: len(displayed)] + scenario.latency_ms)
        assert np.all(displayed <= lane.ended_ms + 1e-6)
        assert np.all(packets.tokens > 0)
        assert np.all(packets.departed_ms >= packets.ready_ms)
        # What is lost is what the packets that landed did not bring, or was still to be painted.
        not_brought = (
            metrics_of(timeline)["model"]["reply_tokens"]
            - packets.tokens[packets.landed_ms >= 0].sum()
        )
        if name == "buffered" or not scenario.smoothing_tokens_per_second:
            assert metrics["tokens_lost"] == not_brought
        assert metrics["tokens_lost"] >= not_brought >= 0
        if lane.stop_reason in ("end_turn", "tool_use", "max_tokens", "context_window"):
            assert metrics["tokens_lost"] == 0
        assert f"ending.{lane.stop_reason}.name" in WORDS
        assert 0 <= lane.ended_ms < np.inf
