"""Small screens, touch, keyboards and screen readers."""

from itertools import groupby

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from sim.scenario import PLAIN_SETTINGS, Scenario
from tests.support.counts import some

OVERFLOW = """() => { const page = document.documentElement;
  return [page.scrollWidth - page.clientWidth, page.scrollHeight - page.clientHeight]; }"""


def serious_findings(page):
    violations = Axe().run(page).response["violations"]
    return [
        (v["id"], [node["html"] for node in v["nodes"]])
        for v in violations
        if v["impact"] in ("serious", "critical")
    ]


def test_it_fits_1280_by_720_with_a_long_prompt_too(scene):
    assert scene.open(preset="long").frame.evaluate(OVERFLOW) == [0, 0]


def test_at_360_the_journey_and_play_are_on_the_first_screen_and_answer_to_touch(visit, static_url):
    scene = visit(static_url, 360, 640, has_touch=True, is_mobile=True).open()
    assert scene.frame.evaluate(OVERFLOW)[0] == 0
    panes = [scene.frame.get_by_role("region", name=f"{n} chat") for n in ("Streaming", "Buffered")]
    for part in (scene["grid"], scene["lanes"], *panes, scene.button("Play"), scene["plan"]):
        expect(part).to_be_in_viewport(ratio=1)
    scene.slider("reply_tokens").tap(position={"x": 30, "y": 12})
    expect(scene["tokens-generated"]).not_to_contain_text("94")
    for part in (*panes, scene.slider("reply_tokens")):
        part.evaluate("(part) => part.scrollIntoView({ block: 'nearest' })")
    expect(panes[0]).to_be_in_viewport(ratio=1)
    scene.button("Play").tap()
    expect(scene.button("Pause")).to_be_visible()


def middle(locator):
    locator.evaluate("(element) => element.scrollIntoView({ block: 'end' })")
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


@pytest.mark.parametrize(
    "name", some(["grid", "lanes", "arrivals", "waterfall", "prompt_tokens"], 2)
)
def test_a_swipe_over_a_plot_or_a_slider_only_scrolls_the_page(visit, static_url, name):
    scene = visit(static_url, 360, 640, has_touch=True, is_mobile=True).open()
    x, y = middle(scene.slider(name) if name == "prompt_tokens" else scene[name])
    before = scene.page.evaluate("scrollY")
    scene.touch(*([(x + up / 30, y - up)] for up in (0, 30, 60, 90)))
    scene.page.wait_for_function(f"scrollY > {before + 30}")
    assert (scene.count("tokens-displayed"), scene.box("prompt_tokens").input_value()) == (94, "6")
    assert scene.page.url == static_url


def test_a_finger_drags_a_slider_sideways(visit, static_url):
    scene = visit(static_url, 360, 640, has_touch=True, is_mobile=True).open()
    x, y = middle(scene.slider("latency_ms"))
    scene.touch(*([(x + across, y)] for across in range(0, 121, 20)))
    expect(scene.box("latency_ms")).to_have_value("1,000")
    scene.page.wait_for_function("Bokeh.index.roots.some(({ model }) => model.x_range.end === 6)")


def test_axe_finds_nothing_serious(visit, any_host_url, static_url):
    scheme, width = ("dark", 360) if any_host_url == static_url else ("light", 1280)
    scene = visit(any_host_url, width, color_scheme=scheme).open(t=2000, stall_ms=1500, seed="x")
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
    expect(scene["token-card"]).to_contain_text("Token 2 is")
    scene["grid"].press("Escape")
    expect(scene["token-card"]).to_be_hidden()


def test_a_screen_reader_hears_the_narration_and_not_every_token(scene):
    frames = scene.open(speed=2).watch("narration")
    assert [said[:16] for said, _ in groupby(frame["narration"] for frame in frames)] == [
        "Both will finish",
        "",
    ]
    expect(scene.frame.get_by_role("status").filter(has=scene["narration"])).to_contain_text(
        "Both finish"
    )
