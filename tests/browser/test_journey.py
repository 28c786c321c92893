"""Inside the model, the ways a reply ends, and what happens on the way."""

import pytest
from playwright.sync_api import expect

from sim.scenario import Scenario
from sim.text.presets import PRESETS


def test_stop_keeps_what_is_shown_and_counts_what_is_never_seen(visit, any_host_url):
    scene = visit(any_host_url)
    scene.open(t=1500, latency_ms=200).playback()
    shown = scene.text("tokens-displayed")
    scene.button("Stop").click()
    expect(scene["streaming-ending"]).to_have_text("Stop pressed")
    scene["waterfall"].press("End")
    assert (scene.text("tokens-displayed"), scene.text("buffered-text")) == (shown, "")
    assert scene.text("streaming-remarks") == "12 tokens were never seen."
    scene.frame.get_by_role("switch", name="Stop cancels").click()
    expect(scene["buffered-remarks"]).to_have_text("94 tokens were never seen.")
    scene.button("Restart").click()
    expect(scene["plan"]).to_contain_text("Both finish")


def test_a_stop_pressed_by_hand_does_not_carry_over_to_another_run(scene):
    scene.open(t=1000).playback().button("Stop").click()
    expect(scene["plan"]).to_contain_text("Stop ends both at 1.00 s")
    scene.type("latency_ms", 600)
    expect(scene["plan"]).to_contain_text("Both finish")


def test_a_conversation_ends_when_the_window_is_full(scene):
    scene.open(view="conversation", context_window=500)
    expect(scene["conversation-summary"]).to_contain_text("turn 4 sends 438 tokens")
    expect(scene["conversation-summary"]).to_contain_text("The next would not fit the window")


def test_a_timeout_kills_the_buffered_lane_while_the_streamed_one_lives(scene):
    scene.open(view="situations").button("It timed out, but only when buffered").click()
    expect(scene["buffered-ending"]).to_have_text("Timed out")
    assert (scene.text("streaming-ending"), scene.text("buffered-first")) == ("Finished", "never")
    assert "timed out at 2.00 s" in scene.notes()
    scene.slider("idle_timeout_ms").press("Home")
    expect(scene["buffered-ending"]).to_have_text("Finished too")
    expect(scene.slider("idle_timeout_ms")).to_be_visible()


def test_reasoning_has_three_marks(scene):
    scene.open(situation="summary", t=2000)
    assert (scene.text("model-readout"), scene.text("streaming-text")) == (
        "It writes hidden tokens first.",
        "",
    )
    notes = scene.notes()
    for mark in (
        "byte",
        "first reasoning 0.76 s",
        "4.09 s",
        "reasoning 3.33 s",
    ):
        assert mark in notes


def test_every_setting_has_a_control(scene):
    scene.open().button("More").click()
    scene.button("All mechanisms").click()
    assert [name for name in Scenario.declared() if not scene[f"setting-{name}"].is_visible()] == []


def test_a_chip_opens_its_step_with_real_ids_and_odds(either_scene):
    scene = either_scene
    scene.open(t=1000)["grid"].click(position={"x": 60, "y": 10})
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


def test_a_conversation_grows_dearer_and_slower_without_a_prompt_cache(either_scene):
    scene = either_scene
    scene.open(view="conversation")
    prompts = [6 + 144 * turn for turn in range(20)]
    cost = sum(prompt * 2 + 94 * 8 for prompt in prompts) / 1e6
    expect(scene["conversation-summary"]).to_contain_text(
        f"sends 2,742 tokens. All 20 cost ${cost:#.3g} without"
    )
    notes = scene.text("conversation-curves")
    waits = scene.rows(scene["conversation-curves"].locator(".plot").first, "points")
    assert [(row["x"], row["behind"]) for row in waits] == [
        (turn + 1, pytest.approx(0.26 + prompt / 2000)) for turn, prompt in enumerate(prompts)
    ]
    assert "with a prompt cache 285 ms" in notes
    assert "without 1.63 s" in notes


def test_the_context_and_words_views_follow_the_settings(scene):
    scene.open(view="context")
    expect(scene["context-work"]).to_contain_text("99 passes Without it4,935 passes")
    expect(scene["context-work"]).to_contain_text("12.4 MiB")
    scene["drawer"].get_by_role("switch", name="KV cache").click()
    expect(scene["streaming-total"]).to_have_text("5.78 s")
    scene.button("Tokens").click()
    scene.button("Tokens and words").click()
    expect(scene["same-idea"]).to_contain_text("10 tokens, 333 ms")
    expect(scene["same-idea"]).to_contain_text("28 tokens, 933 ms")
