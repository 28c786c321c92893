"""The exported file as a guest in someone else's page."""

import random

import pytest
from playwright.sync_api import expect

from sim.text.presets import PRESETS
from tests.support.blog import PROSE, figure
from tests.support.counts import cases, some
from tests.support.processes import tokenlanes
from tests.unit.test_released import STORED as RELEASED
from widgets.embed import snippet
from widgets.state.display import PARTS, VIEWS, Display

REPLY = "".join(PRESETS["short"].pieces)


def test_it_works_in_a_sandboxed_frame_of_another_origin_without_unsafe_eval(read_post):
    scene = figure(read_post(""))
    scene.slider("latency_ms").press("End")
    expect(scene["streaming-first"]).to_have_text("2.10 s")
    assert "network delay 1.00 s" in scene.notes()
    scene.button("Share").click()
    scene.button("Copy link").click()
    expect(scene["share"].get_by_role("status")).to_have_text("The link is copied.")


def test_it_waits_to_be_seen_stops_out_of_sight_and_takes_no_focus(read_post):
    page = read_post(
        '<p style="height:900px">', "speed=0.25", PROSE, reduced_motion="no-preference"
    )
    scene = figure(page)
    page.wait_for_timeout(300)
    assert scene.button("Play").count() == 1
    page.mouse.move(550, 400)
    page.mouse.wheel(0, 800)
    expect(scene.button("Pause")).to_be_visible()
    assert page.evaluate("document.activeElement.tagName") == "BODY"
    page.mouse.wheel(0, 1500)
    expect(scene.button("Play")).to_have_count(1)
    page.mouse.wheel(0, -1200)
    expect(scene.button("Pause")).to_be_visible()


def test_a_finished_run_asks_for_no_more_frames(visit, static_url):
    scene = visit(static_url).open(speed=10)
    scene.watch()
    scene.page.wait_for_timeout(300)
    asked = scene.page.evaluate(
        """() => new Promise((resolve) => {
          let asked = 0;
          window.requestAnimationFrame = () => asked++;
          setTimeout(() => resolve(asked + document.getAnimations().length), 400); })"""
    )
    assert asked == 0


def test_the_wheel_over_a_full_pane_scrolls_the_post(read_post):
    page = read_post(PROSE, "preset=long", PROSE)
    page.locator("iframe").scroll_into_view_if_needed()
    figure(page)["streaming-text"].locator("..").hover()
    before = page.evaluate("scrollY")
    page.mouse.wheel(0, -100)
    page.wait_for_function(f"scrollY < {before}")


RESIZE = """(frame, [width, height]) => {
  document.body.style.maxWidth = `${width}px`;
  if (height) frame.style.height = `${height}px`;
}"""
# Readers' fonts differ. Of the common ones, DejaVu is the widest and Noto has the tallest lines.
FONTS = ("DejaVu Sans", "Noto Sans", "Liberation Sans")
OVERFLOW = """async ([width, font]) => {
  document.documentElement.style.setProperty("--font", `"${font}", sans-serif`);
  while (innerWidth !== width) await new Promise(requestAnimationFrame);
  for (const _ of Array(4)) await new Promise(requestAnimationFrame);
  const { scrollWidth, scrollHeight } = document.documentElement;
  return [scrollWidth - innerWidth, scrollHeight - innerHeight];
}"""


def overflows(page, *more_sizes):
    """The sizes and fonts at which the post's figure does not fit its frame, and by how much."""
    scene, found = figure(page), {}
    for size in (*((width, None) for width in (320, 672, 673, 780, 1000)), *more_sizes):
        page.locator("iframe").evaluate(RESIZE, size)
        for font in FONTS:
            found[size, font] = scene.frame.evaluate(OVERFLOW, [size[0], font])
    return {size: over for size, over in found.items() if any(over)}


@pytest.mark.parametrize(("query", "wide", "narrow"), some(RELEASED["snippets"], 2))
def test_a_frame_fits_at_any_width_and_so_does_a_released_snippet(read_post, query, wide, narrow):
    assert overflows(read_post(query), (400, narrow), (720, wide)) == {}


def some_figure(seed):
    draw, controls = random.Random(seed), Display.param.controls
    chosen = {
        "show": draw.sample(PARTS, draw.choice([1, 1, 2, 2, 3, 5])),
        "controls": draw.sample(draw.choice([controls.default, controls.names]), draw.randrange(4)),
        "view": [draw.choice(["none", draw.choice(list(VIEWS))])],
        "mode": [draw.choice(["compare", "compare", "streaming"])],
    }
    return "&".join(f"{key}={','.join(names) or 'none'}" for key, names in chosen.items())


@pytest.mark.parametrize(
    "query",
    [
        *(f"view={view}" for view in some(["sweep&vary=queue_ms", "situations", "inside", "wire"])),
        *(f"show=none&controls=none&view={view}" for view in some(sorted(VIEWS, reverse=True), 2)),
        *map(some_figure, range(cases(10))),
    ],
)
def test_a_frame_fits_with_any_view_and_any_choice_of_parts(read_post, query):
    assert overflows(read_post(query)) == {}


@pytest.mark.parametrize(
    ("press", "opened"), [("Explore", "drawer"), ("Share", "share"), ("Caveats", "caveats")]
)
@pytest.mark.parametrize("size", some([(360, 640), (760, 600)]))
def test_what_opens_in_a_frame_that_grows_opens_in_view(read_post, size, press, opened):
    scene = figure(read_post("", snippet.RESIZER, PROSE, size=size))
    scene.button(press).click()
    expect(scene[opened].get_by_role("button").first).to_be_in_viewport(ratio=1)
    expect(scene[opened]).to_be_in_viewport(ratio=0.5)


def test_the_one_line_script_lets_the_frame_follow_its_content(read_post):
    page = read_post("", snippet.RESIZER, width=400)
    scene, frame = figure(page), page.locator("iframe")
    closed = frame.bounding_box()["height"]
    scene.button("More").click()
    page.wait_for_function(f"document.querySelector('iframe').offsetHeight > {closed + 60}")
    scene.button("More").click()
    expect(frame).to_have_css("height", f"{closed:.0f}px")


def test_link_keys_choose_parts_controls_theme_and_autoplay(visit, any_host_url):
    scene = visit(any_host_url, reduced_motion="no-preference")
    scene.open(show="Waterfall", controls="queue_ms", theme="dark", autoplay="0")
    assert scene.frame.get_by_role("slider").count() == 2
    assert scene.frame.get_by_role("button").all_inner_texts() == ["Play"]
    for hidden in ("grid", "streaming-text", "plan"):
        expect(scene[hidden]).to_be_hidden()
    assert scene.colour("page") == "#0e131a"
    scene.slider("queue_ms").press("Home")
    scene.page.wait_for_url(
        "**?queue_ms=0&autoplay=off&theme=dark&show=waterfall&controls=queue_ms"
    )


def test_export_flags_set_defaults_and_a_link_overrides_them(visit, tmp_path):
    flags = ["--latency-ms", 400, "--reply-tokens", 10, "--mode", "streaming"]
    tokenlanes("export", tmp_path, *flags, check=True)
    scene = visit((tmp_path / "index.html").as_uri()).open()
    assert (scene.text("streaming-first"), scene.count("tokens-displayed")) == ("0.90 s", 10)
    expect(scene["buffered-first"]).to_be_hidden()
    assert scene.open(latency_ms=80).text("streaming-first") == "263 ms"
    for preset in ("code", "short"):
        scene["setting-preset"].select_option(preset)
    scene.page.wait_for_url("**?preset=short&latency_ms=80")
    scene.page.reload()
    assert scene.ready().count("tokens-displayed") == 94


def test_the_text_and_outcome_show_without_javascript(visit, static_url):
    scene = visit(static_url, java_script_enabled=False)
    scene.page.goto(static_url)
    expect(scene["streaming-text"]).to_have_text(REPLY)
    expect(scene["streaming-text"]).to_be_visible()
    expect(scene["plan"]).to_contain_text("0.26 s if streamed, and 3.36 s if buffered")


def test_the_text_and_outcome_are_in_the_first_30_kb(visit, site, tmp_path):
    (tmp_path / "start.html").write_bytes((site / "index.html").read_bytes()[:30_000])
    scene = visit("")
    scene.page.goto((tmp_path / "start.html").as_uri())
    expect(scene["buffered-text"]).to_have_text(REPLY)
    expect(scene["plan"]).to_be_visible()
