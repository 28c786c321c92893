import pytest
from playwright.sync_api import expect

from sim.scenario import PLAIN_SETTINGS, Scenario


def test_a_reload_gives_the_same_run_at_the_same_place(scene):
    scene.open(t=1234).playback()
    scene["setting-preset"].select_option("code")
    scene.slider("latency_ms").press("ArrowRight")
    scene.frame.get_by_role("radio", name="Streaming").check()
    scene.page.wait_for_url("**?preset=code&latency_ms=90&mode=streaming&t=1234")
    expect(scene["network-delay"]).to_have_text("delay 90 ms")
    before = scene.text("plan"), scene.text("streaming-text")
    scene.page.reload()
    assert (scene.ready().text("plan"), scene.text("streaming-text")) == before


def test_a_bad_value_is_named_and_the_rest_applies(scene):
    scene.open("latency_ms=<img src=x>&Chunk-Tokens=8&preset=constructor&lantecy=1&utm_source=mail")
    alert = scene.frame.get_by_role("alert")
    expect(alert).to_contain_text("latency_ms cannot be “<img src=x>”: it must be a number from 0")
    expect(alert).to_contain_text("preset cannot be “constructor”")
    expect(alert).to_contain_text("“lantecy” is not a setting")
    expect(alert).not_to_contain_text("utm_source")
    assert scene.text("streaming-first") == "0.50 s"


def test_a_typed_value_may_pass_the_sliders_end_but_not_the_limit(scene):
    scene.open().type("latency_ms", "5,000")
    expect(scene["network-delay"]).to_have_text("delay 5.00 s")
    scene.type("latency_ms", 10_001)
    expect(scene.frame.get_by_role("alert")).to_contain_text("Network delay cannot be “10001”")
    expect(scene.box("latency_ms")).to_have_value("5,000")


@pytest.mark.parametrize("end", [0, 1])
def test_every_setting_at_a_limit_still_gives_a_finished_run(visit, any_host_url, end):
    scene = visit(any_host_url)
    declared = [(name, Scenario.declared()[name]) for name in PLAIN_SETTINGS]
    limits = {name: s.bounds[end] for name, s in declared if hasattr(s, "bounds")}
    scene.open(**limits)
    assert "NaN" not in scene.frame.locator("#scene").inner_text()
    assert scene.count("tokens-displayed") == limits["reply_tokens"]


def test_a_link_from_a_step_gives_the_same_picture(scene):
    scene.open(chunk_tokens=16, t=760).playback().button("Step").click()
    names = ("narration", "streaming-text", "tokens-displayed")
    before = [scene.text(name) for name in names]
    assert (before[1].endswith("its"), before[2]) == (True, "16 tokens shown")
    scene.page.wait_for_url("**step=1")
    scene.page.reload()
    assert [scene.ready().text(name) for name in names] == before
    assert scene.open(chunk_tokens=16, t=763.1).text("streaming-text") == before[1]


def test_a_pressed_stop_outlasts_a_reload_but_not_a_restart(scene):
    scene.open(t=1000).playback().button("Stop").click()
    scene.page.wait_for_url("**stop_once=on")
    scene.page.reload()
    assert scene.ready().text("streaming-ending") == "Stop pressed"
    scene.playback().button("Restart").click()
    expect(scene["plan"]).to_contain_text("Both finish")
    scene.open(stop_at_ms=1000).playback().button("Restart").click()
    expect(scene["plan"]).to_contain_text("Stop ends both")
