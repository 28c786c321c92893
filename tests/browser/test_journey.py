"""Inside the model, the ways a reply ends, and what happens on the way."""

import json

import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings
from playwright.sync_api import expect

from sim.engine import simulate
from sim.scenario import Scenario
from sim.text.presets import PRESETS
from tests.support.scenarios import quick_scenarios
from widgets.hosts.page import CANDIDATES


def test_stop_keeps_what_is_shown_and_counts_what_is_never_seen(scene):
    scene.open(t=1500, latency_ms=200)
    shown = scene.text("tokens-displayed")
    scene.button("Stop").click()
    expect(scene["streaming-ending"]).to_contain_text("stopped")
    scene["waterfall"].press("End")
    assert (scene.text("tokens-displayed"), scene.text("buffered-text")) == (shown, "")
    assert scene.text("streaming-ending") == "stopped, 12 tokens never seen"
    scene.frame.get_by_role("switch", name="Stop cancels").click()
    expect(scene["buffered-ending"]).to_have_text("stopped, 94 tokens never seen")
    scene.button("Restart").click()
    expect(scene["plan"]).to_contain_text("both finish")


def test_a_stop_pressed_by_hand_does_not_carry_over_to_another_run(scene):
    scene.open(t=1000).button("Stop").click()
    expect(scene["plan"]).to_contain_text("is stopped at 1.00 s")
    scene.type("latency_ms", 600)
    expect(scene["plan"]).to_contain_text("both finish")


def test_a_conversation_ends_when_the_window_is_full(scene):
    scene.open(view="conversation", context_window=500)
    expect(scene["conversation-summary"]).to_contain_text("turn 4 sends 438 tokens")
    expect(scene["conversation-summary"]).to_contain_text("The next would not fit the window")


def test_a_timeout_kills_the_buffered_lane_while_the_streamed_one_lives(scene):
    scene.open(view="situations").button("It timed out, but only when buffered").click()
    expect(scene["buffered-ending"]).to_have_text("timeout, 94 tokens never seen")
    assert (scene.text("streaming-ending"), scene.text("buffered-first")) == ("end_turn", "never")
    assert "no text: timeout 2.00 s" in scene.labels("waterfall", "notes")
    scene.slider("idle_timeout_ms").press("Home")
    expect(scene["buffered-ending"]).to_have_text("end_turn")
    expect(scene.slider("idle_timeout_ms")).to_be_visible()


def test_reasoning_has_three_marks(scene):
    scene.open(situation="summary", t=2000)
    assert (scene.text("model-readout"), scene.text("streaming-text")) == ("reasoning, unseen", "")
    notes = " | ".join(scene.labels("waterfall", "notes"))
    for mark in ("first byte 260 ms", "first reasoning 760 ms", "TTFT 4.09 s", "200 hidden tokens"):
        assert mark in notes


def test_every_setting_has_a_control(scene):
    scene.open().button("More").click()
    scene.button("All mechanisms").click()
    assert [name for name in Scenario.declared() if not scene[f"setting-{name}"].is_visible()] == []


def test_the_outcome_sentence_and_step_stay_true_under_any_mix(visit, static_url):
    page = visit(static_url).open().page
    told = """async (values) => {
      const { scene } = await import("#widgets/hosts/static.js");
      await scene.change(values);
      const { run } = scene.player;
      const lanes = ["streaming", "buffered"];
      const { outcome } = await import("#widgets/state/outcome.js");
      const { eventsOf, momentAfter, nameOf } = await import("#widgets/state/events.js");
      const { displayed } = await import("#widgets/state/moment.js");
      const events = eventsOf(run, lanes);
      const last = momentAfter(run, events, events.length - 1);
      return {
        sentence: outcome(run, lanes).map((part) => part.text ?? part).join(""),
        names: events.map((event) => nameOf(run, event)).join(),
        shown: lanes.map((lane) => displayed(run, last, lane)),
        over: lanes.map((lane) => last[lane].over),
      };
    }"""

    @settings(max_examples=200, suppress_health_check=[HealthCheck.too_slow])
    @given(quick_scenarios())
    def check(scenario):
        said = page.evaluate(told, scenario.values())
        one, other = (lane.figures() for lane in simulate(scenario).lanes.values())
        if "both" in said["sentence"]:
            assert one["total_ms"] == other["total_ms"]
            assert one["tokens_displayed"] == other["tokens_displayed"] > 0
        if "both finish" in said["sentence"]:
            assert one["stop_reason"] == other["stop_reason"] == "end_turn"
        assert said["shown"] == [one["tokens_displayed"], other["tokens_displayed"]]
        assert said["over"] == [True, True]
        assert not {"undefined", "NaN"} & set((said["sentence"] + said["names"]).split())

    check()


def test_a_chip_opens_its_step_with_real_ids_and_odds(scene):
    scene.open()["grid"].click(position={"x": 50, "y": 10})
    scene.button("How was it chosen?").click()
    expect(scene["inside-title"]).to_have_text("Token 2 of 94")
    assert (
        scene["inside-context"].locator(".chip").last.text_content()
        == f"Sun{PRESETS['short'].ids[0]}"
    )
    expect(scene["inside-bars"].locator(".chosen")).to_contain_text("light")
    expect(scene["drawer"].get_by_text("SmolLM2-1.7B-Instruct (Apache-2.0)").first).to_be_visible()
    scene.open(view="inside", token=94).button("Next token").click()
    expect(scene["inside-append"]).to_contain_text("The loop stops here")


@pytest.mark.parametrize(
    ("temperature", "top_p"), [(1, 1), (0.3, 1), (2, 1), (1, 0.2), (1.6, 0.9), (0, 0.5)]
)
def test_temperature_and_top_p_match_the_whole_vocabulary(visit, static_url, temperature, top_p):
    logits = np.sort(np.random.default_rng(1).normal(0, 3, 49_152))[::-1]
    logits -= logits[0]
    record = {"temperatures": [temperature or 1]}
    rest = -100 * np.log(np.exp(logits[6:] / (temperature or 1)).sum())
    step = [list(range(6)), (-100 * logits[:6]).tolist(), [rest]]
    script = "async (given) => (await import('#widgets/state/sampling.js')).oddsOf(...given)"
    odds = visit(static_url).open().page.evaluate(script, [record, step, temperature, top_p])
    shares = np.exp(logits / (temperature or 1e-9))
    shares /= shares.sum()
    kept = shares * (np.cumsum(shares) - shares < top_p)
    kept /= kept.sum()
    assert [each["after"] for each in odds] == pytest.approx([*kept[:6], kept[6:].sum()], abs=1e-4)


def test_the_recorded_odds_follow_the_presets():
    record = json.loads(CANDIDATES.read_bytes())
    for name, preset in PRESETS.items():
        written = [*preset.ids, record["end_token"]]
        steps = record["replies"][name]["steps"]
        assert all(token in step[0] for token, step in zip(written, steps, strict=True))


def test_the_explorer_picks_draws_and_follows_its_context(scene):
    scene.open(view="odds")
    for _ in range(3):
        scene["odds-bars"].get_by_role("button").first.click()
        scene.settle()
    expect(scene["odds-sentence"]).to_contain_text("Peanut butter and jelly")
    assert scene["odds-sentence"].locator("mark").count() == 3
    runs = set()
    for _ in range(25):
        scene.button("Draw a run").click()
        runs.add(scene.text("odds-sentence"))
    assert len(runs) > 1
    scene["odds-context"].select_option(index=1)
    expect(scene["odds-bars"].get_by_role("button").first).to_contain_text("soy")
    scene.slider("top_p").press("Home")
    expect(scene["odds-bars"].get_by_role("button")).to_have_count(1)
    expect(scene["odds-bars"].locator(".cut")).to_have_count(6)


def test_the_wire_view_counts_the_bytes_that_it_shows(scene):
    scene.open(view="wire", preset="japanese", reply_tokens=4)
    expect(scene["wire-body"]).to_contain_text('"content":"太陽"')
    events = "".join(
        f"{text}\n\n" for text in scene["wire-events"].locator("p").all_text_contents()
    )
    sizes = [f"{len(text.encode())} bytes" for text in (events, scene.text("wire-body"))]
    assert scene["wire-sizes"].locator("b").all_text_contents() == sizes
    scene["waterfall"].press("Home")
    expect(scene["wire-body"]).to_have_text("Nothing yet")


def test_a_conversation_grows_dearer_and_slower_without_a_prompt_cache(scene):
    scene.open(view="conversation")
    prompts = [6 + 144 * turn for turn in range(20)]
    cost = sum(prompt * 2 + 94 * 8 for prompt in prompts) / 1e6
    expect(scene["conversation-summary"]).to_contain_text(
        f"sends 2,742 tokens. All 20 cost ${cost:#.3g} without"
    )
    notes = " | ".join(scene.labels("curves", "notes"))
    assert "with a prompt cache 285 ms" in notes
    assert "without 1.63 s" in notes


def test_the_context_and_words_views_follow_the_settings(scene):
    scene.open(view="context")
    expect(scene["context-work"]).to_contain_text("99 passesWithout it4,935 passes")
    expect(scene["context-work"]).to_contain_text("12.4 MiB")
    scene["drawer"].get_by_role("switch", name="KV cache").click()
    expect(scene["streaming-total"]).to_have_text("5.78 s")
    scene.button("Tokens and words").click()
    expect(scene["same-idea"]).to_contain_text("10 tokens, 333 ms")
    expect(scene["same-idea"]).to_contain_text("28 tokens, 933 ms")
