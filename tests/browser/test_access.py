"""Small screens, touch, keyboards and screen readers."""

from itertools import groupby

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from sim.scenario import PLAIN_SETTINGS, Scenario

OVERFLOW = """() => { const page = document.documentElement;
  return [page.scrollWidth - page.clientWidth, page.scrollHeight - page.clientHeight]; }"""


def serious_findings(page):
    violations = Axe().run(page).response["violations"]
    return [
        (v["id"], [node["html"] for node in v["nodes"]])
        for v in violations
        if v["impact"] in ("serious", "critical")
    ]


@pytest.mark.parametrize("preset", ["short", "long"])
def test_it_fits_1280_by_720(either_scene, preset):
    scene = either_scene
    assert scene.open(preset=preset).frame.evaluate(OVERFLOW) == [0, 0]


def test_at_360_both_panes_play_and_a_slider_are_usable_together(visit, host_url):
    scene = visit(host_url, 360, 640, has_touch=True, is_mobile=True).open()
    assert scene.frame.evaluate(OVERFLOW)[0] == 0
    panes = [scene.frame.get_by_role("region", name=f"{n} chat") for n in ("Streaming", "Buffered")]
    for part in (*panes, scene.button("Play"), scene.slider("reply_tokens")):
        expect(part).to_be_in_viewport(ratio=1)
    scene.slider("reply_tokens").tap(position={"x": 30, "y": 12})
    expect(scene["tokens-generated"]).not_to_have_text("94")
    scene["streaming-text"].locator("span").first.tap()
    expect(scene["token-card"]).to_contain_text("Token 1:")
    expect(scene["token-card"]).to_be_in_viewport(ratio=1)
    scene.button("Play").tap()
    expect(scene.button("Pause")).to_be_visible()


@pytest.mark.parametrize("plot", ["grid", "lanes", "arrivals", "waterfall"])
def test_a_swipe_over_a_plot_scrolls_the_page(visit, static_url, plot):
    scene = visit(static_url, 360, 640, has_touch=True, is_mobile=True).open()
    scene[plot].evaluate("(plot) => plot.scrollIntoView({ block: 'end' })")
    box, before = scene[plot].bounding_box(), scene.page.evaluate("scrollY")
    touch = scene.page.context.new_cdp_session(scene.page)
    for kind, up in (("touchStart", 0), ("touchMove", 30), ("touchMove", 60), ("touchMove", 90)):
        points = [{"x": 180, "y": box["y"] + 20 - up}]
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    scene.page.wait_for_function(f"scrollY > {before + 30}")
    assert scene.text("tokens-displayed") == "94"


@pytest.mark.parametrize(("scheme", "width"), [("light", 1280), ("dark", 360)])
def test_axe_finds_nothing_serious(visit, host_url, scheme, width):
    scene = visit(host_url, width, color_scheme=scheme).open(t=2000, stall_ms=1500, seed="x")
    scene.button("More").click()
    scene["grid"].press("ArrowRight")
    assert serious_findings(scene.page) == []
    scene.button("Caveats").click()
    assert serious_findings(scene.page) == []


def test_every_number_has_a_slider_that_keys_move(scene):
    scene.open().button("More").press("Enter")
    for name, setting in [(name, Scenario.declared()[name]) for name in PLAIN_SETTINGS]:
        if hasattr(setting, "stops"):
            scene.slider(name).press("End")
            value = scene[f"setting-{name}"].get_by_role("textbox").input_value()
            assert value == f"{setting.stops[-1]:,.0f}"


def test_tokens_can_be_picked_by_keyboard(scene):
    scene.open()["grid"].press("ArrowRight")
    scene["grid"].press("ArrowRight")
    expect(scene["token-card"]).to_contain_text("Token 2: “light”")
    scene["grid"].press("Escape")
    expect(scene["token-card"]).to_be_hidden()


def test_a_screen_reader_hears_milestones_and_not_every_token(scene):
    heard = [
        said for said, _ in groupby(f["milestone"] for f in scene.open(speed=2).watch("milestone"))
    ]
    assert heard[-2:] == [
        "First text in the streaming pane after 263 ms.",
        "Finished after 3.36 s.",
    ]
    assert len(heard) <= 4
