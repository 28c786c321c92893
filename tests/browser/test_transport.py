from playwright.sync_api import expect
from pytest import approx

from sim.text.presets import PRESETS


def test_it_plays_once_on_opening(visit, live_url):
    scene = visit(live_url, reduced_motion="no-preference").open(speed=5)
    expect(scene.button("Pause")).to_be_visible()
    expect(scene.button("Play")).to_be_visible(timeout=10_000)
    scene.page.wait_for_timeout(300)
    assert scene.count("tokens-displayed") == 94


def test_nothing_shifts_while_it_loads_and_plays(visit, static_url):
    scene = visit(static_url, reduced_motion="no-preference")
    scene.page.add_init_script("""
        window.shifts = [];
        new PerformanceObserver((list) => shifts.push(...list.getEntries().map((e) => e.value)))
          .observe({ type: "layout-shift", buffered: true });
    """)
    scene.open(reply_tokens=30, stall_ms=300)
    expect(scene.button("Pause")).to_be_visible()
    expect(scene.button("Play")).to_be_visible(timeout=10_000)
    assert scene.page.evaluate("shifts") == []


def test_with_reduced_motion_it_opens_still_on_the_finished_run(scene):
    scene.open()
    assert scene.button("Play").is_visible()
    assert scene.count("tokens-displayed") == 94


def test_step_names_three_moments_of_a_token_that_share_an_instant(scene):
    scene.open(latency_ms=0, t=102).playback()
    steps = []
    for _ in range(4):
        scene.button("Step").click()
        steps.append(
            [scene.text("narration"), scene.count("tokens-generated"), scene.text("streaming-text")]
        )
    assert steps == [
        ["103.0 ms: Token 1 (“Sun”) is written.", 1, ""],
        ["103.0 ms: Token 1 (“Sun”) leaves.", 1, ""],
        ["103.0 ms: Token 1 (“Sun”) lands in the streaming chat.", 1, "Sun"],
        ["136.3 ms: Token 2 (“light”) is written.", 2, "Sun"],
    ]
    scene.page.keyboard.press("ArrowLeft")
    assert scene.text("narration") == steps[2][0]


def test_step_reaches_the_end_by_the_gate_and_stays_there(scene):
    scene.open(reply_tokens=2, mode="buffered", t=0)
    events = []
    for _ in range(7):
        scene.page.keyboard.press("ArrowRight")
        events.append(scene.text("narration").split(": ")[1])
    assert events[-3:] == [
        "The gate opens, and tokens 1–2 leave.",
        *["Tokens 1–2 land in the buffered chat."] * 2,
    ]


def test_scrubbing_moves_the_clock_and_restart_clears_it(scene):
    scene.open()
    scene.page.mouse.move(*scene.pixel("waterfall", 0.5, 2.7))
    scene.page.mouse.down()
    scene.page.mouse.move(*scene.pixel("waterfall", 1.733, -5), steps=4)
    scene.page.mouse.up()
    assert scene.ms("streaming-total") == approx(183 + 1550, abs=12)
    scene.playback().button("Restart").click()
    assert (scene.text("streaming-text"), scene.count("tokens-generated")) == ("", 0)


def test_keys_play_pause_and_change_speed(scene):
    scene.open(t=500)
    for key in ("-", "-", "Space"):
        scene.page.keyboard.press(key)
    expect(scene.button("Pause")).to_be_visible()
    expect(scene.frame.get_by_label("Playback speed")).to_have_value("0.25")
    scene.page.keyboard.press("Space")
    expect(scene.button("Play")).to_be_visible()
    scene["waterfall"].press("End")
    assert scene.count("tokens-displayed") == 94


def test_a_change_mid_play_keeps_the_clocks_place(either_scene):
    scene = either_scene
    scene.open(t=2000, speed=0.1).button("Play").click()
    scene.type("latency_ms", 400)
    expect(scene["streaming-first"]).to_have_text("0.90 s")
    assert 2000 <= scene.ms("streaming-total") < 2600
    expect(scene.button("Pause")).to_be_visible()


def test_stall_starts_now(visit, any_host_url):
    scene = visit(any_host_url)
    scene.open(t=183 + 3100 * 0.7)
    scene.frame.get_by_role("switch", name="Stall").click()
    expect(scene["narration"]).to_contain_text("While the network stalls")
    scene.page.wait_for_url("**stall_at_percent=*")
    scene.button("More").click()
    assert float(scene.box("stall_at_percent").input_value()) == approx(70, abs=0.001)


def test_stall_during_prefill_holds_the_first_token(scene):
    scene.open(preset="long", t=900).frame.get_by_role("switch", name="Stall").click()
    expect(scene["plan"]).to_contain_text("first word at 3.26 s")


def test_stall_after_the_last_token_replays(scene):
    scene.open().frame.get_by_role("switch", name="Stall").click()
    expect(scene.button("Pause")).to_be_visible()
    expect(scene["narration"]).to_contain_text("While the network stalls")


def test_a_tab_that_got_no_frames_comes_back_at_the_right_moment(visit, static_url):
    scene = visit(static_url, alone=True)
    scene.page.clock.install()
    scene.open(t=0, preset="textbook", tokens_per_second=1).button("Play").click()
    scene.page.clock.fast_forward(100_000)
    scene.button("Pause").click()
    shown = scene.count("tokens-displayed")
    assert 100 <= shown < 110
    assert "".join(PRESETS["textbook"].pieces[:shown]).startswith(scene.text("streaming-text"))
    scene.button("Play").click()
    scene.page.clock.fast_forward(500_000)
    expect(scene.button("Play")).to_be_visible()
    assert scene.text("streaming-text") == scene.text("buffered-text") != ""


def test_a_fast_drag_ends_on_its_last_value(either_scene):
    scene = either_scene
    scene.open().slider("latency_ms").evaluate(
        """(slider) => { for (let stop = 0; stop <= 100; stop++) {
            slider.value = stop; slider.dispatchEvent(new Event("input")); } }"""
    )
    expect(scene["streaming-first"]).to_have_text("2.10 s")
