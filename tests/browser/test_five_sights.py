"""The five things that must be plain to see."""

from itertools import groupby

from playwright.sync_api import expect
from pytest import approx

from sim.text.presets import PRESETS
from tests.support.scene import leading_number, milliseconds

REPLY = "".join(PRESETS["short"].pieces)


def distinct(frames, key):
    return [value for value, _ in groupby(leading_number(frame[key]) for frame in frames)]


def test_streaming_shows_text_long_before_buffering_and_both_finish_together(visit, any_host_url):
    scene = visit(any_host_url)
    frames = scene.open().watch("streaming-text", "buffered-text", "streaming-total")
    first = {
        lane: next(milliseconds(f["streaming-total"]) for f in frames if f[f"{lane}-text"])
        for lane in ("streaming", "buffered")
    }
    assert first["buffered"] - first["streaming"] > 2000
    assert all((f["streaming-text"] == REPLY) == (f["buffered-text"] == REPLY) for f in frames)
    assert {f["buffered-text"] for f in frames} == {"", REPLY}
    assert scene.ms("streaming-total") == scene.ms("buffered-total") == 3360


def test_the_long_preset_stretches_prefill_and_both_ttfts(scene):
    scene.open(reply_tokens=90)
    before = scene.ms("streaming-first"), scene.ms("buffered-first")
    scene["setting-preset"].select_option("long")
    scene.type("reply_tokens", 90)
    expect(scene["tokens-generated"]).to_have_text("90 tokens written")
    expect(scene["streaming-first"]).to_have_text("1.76 s")
    after = scene.ms("streaming-first"), scene.ms("buffered-first")
    assert [a - b for a, b in zip(after, before, strict=True)] == approx([1497, 1497], abs=10)
    (prefill,) = (bar for bar in scene.rows("waterfall", "phases") if bar["hatch"] == "/")
    left, right = (scene.pixel("waterfall", prefill[end], 0)[0] for end in ("start", "end"))
    assert right - left > 250
    assert "prefill 1.50 s" in scene.notes()


def test_a_stall_at_400_ms_queues_then_bursts(scene):
    scene.open(latency_ms=400, stall_ms=1500)
    frames = scene.watch("tokens-generated", "tokens-displayed", "network-delay", "streaming-note")
    stalled = [frame for frame in frames if frame["streaming-note"].startswith("Stalled")]
    delays = [milliseconds(frame["network-delay"]) for frame in stalled]
    assert delays == sorted(delays)
    assert delays[-1] > 1400
    assert (
        leading_number(stalled[-1]["tokens-generated"])
        - leading_number(stalled[0]["tokens-generated"])
        > 30
    )
    assert stalled[-1]["streaming-note"].endswith("tokens wait")
    shown = distinct(frames, "tokens-displayed")
    assert shown[shown.index(38) + 1] >= 38 + 45


def test_chunks_of_8_paint_in_bursts_while_the_grid_keeps_its_pace(scene):
    frames = scene.open(chunk_tokens=8).watch(
        "tokens-generated", "tokens-displayed", "streaming-total"
    )
    assert set(distinct(frames, "tokens-displayed")) <= {*range(0, 94, 8), 94}
    assert len(distinct(frames, "tokens-generated")) > 2 * len(distinct(frames, "tokens-displayed"))
    for frame in frames:
        # A running stopwatch is up to a tenth of a second behind, which is three tokens.
        due = min(94, max(0, (milliseconds(frame["streaming-total"]) + 50 - 183) * 30 / 1000 + 0.5))
        assert leading_number(frame["tokens-generated"]) == approx(due, abs=2.1)


def test_the_slowest_and_fastest_speeds_give_the_same_tokens(scene):
    scene.open(reply_tokens=6).playback()
    seen = []
    for key, ttft in (("Home", "2.76 s"), ("End", "268 ms")):
        scene.slider("tokens_per_second").press(key)
        expect(scene["buffered-first"]).to_have_text(ttft)
        for speed in ("0.1", "10") if key == "End" else ("10",):
            scene.frame.get_by_label("Playback speed").select_option(speed)
            scene.watch()
            seen.append(scene["streaming-text"].locator("span").all_text_contents())
    assert seen == [PRESETS["short"].pieces[:6]] * 3
