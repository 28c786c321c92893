"""What a newcomer meets: the answer, a calm picture, the tour, and a way back."""

from itertools import pairwise

import pytest
from playwright.sync_api import expect

from sim.text.presets import PRESETS
from tests.browser.test_access import OVERFLOW
from tests.support.counts import some
from widgets.course.lessons import TOUR
from widgets.state.display import FIRST, GROUPS

CONTROLS = """() => [...document.querySelectorAll("button:not(.term), select, [role=button], "
  + "[role=slider], input:not([type=text]), a[href]")].filter((each) => each.checkVisibility())"""
SMALLEST_TYPE = """() => {
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  const sizes = [];
  while (walker.nextNode()) {
    const { data, parentElement: element } = walker.currentNode;
    if (data.trim() && element.checkVisibility()) sizes.push(getComputedStyle(element).fontSize);
  }
  for (const model of Bokeh.documents.flatMap((each) => [...each.all_models]))
    for (const size of [model.text_font_size, model.major_label_text_font_size])
      if (size) sizes.push(size.value ?? size);
  return Math.min(...sizes.map(parseFloat));
}"""
# Words that run past their own box, and so are cut off or lie over their neighbours.
CUT_OFF = """() => [...document.querySelectorAll(
  ".setting :is([type=text], label), .apart:not(.way, .covers), .lane-note, .place, .readout")]
  .filter((each) => each.checkVisibility())
  .filter(({ scrollWidth, clientWidth, scrollHeight, clientHeight }) =>
    scrollWidth > clientWidth + 1 || scrollHeight > clientHeight + 4)
  .map((each) => each.value ?? each.textContent)"""
FOLLOW = """async (query) => {
  const { scene } = await import("#widgets/hosts/static/static.js");
  const { readLink } = await import("#widgets/state/link.js");
  const { values } = readLink(scene.data, query);
  await scene.apply(values);
  scene.player.seek(values.t ?? Infinity);
}"""


def phone(visit, url):
    return visit(url, 360, 740, has_touch=True, is_mobile=True)


def test_all_is_on_the_first_screen_with_at_most_16_controls(visit, any_host_url):
    scene = visit(any_host_url).open()
    for part in ("grid", "lanes", "buffered-first", "arrivals", "waterfall", "plan"):
        expect(scene[part]).to_be_in_viewport(ratio=1)
    for name in FIRST:
        expect(scene.slider(name)).to_be_in_viewport(ratio=1)
    for words in ("Because the model writes one", "Server", "Your screen"):
        expect(scene.frame.get_by_text(words).first).to_be_in_viewport()
    assert scene.frame.evaluate(OVERFLOW) == [0, 0]
    assert 12 < scene.frame.evaluate(f"({CONTROLS})().length") <= 16
    for name in ("Step", "Restart", "Stop"):
        expect(scene.button(name)).to_be_hidden()
    scene.playback()
    for name in ("Step", "Restart", "Stop"):
        expect(scene.button(name)).to_be_in_viewport()
    assert scene.frame.get_by_role("radio").count() == 3


@pytest.mark.parametrize("size", some([(320, 640), (640, 360), (720, 900), (1280, 720)]))
def test_no_type_is_under_12_px_and_no_number_or_caption_is_cut_off(visit, static_url, size):
    scene = visit(static_url, *size).open()
    for query in (
        "t=1500&stall_ms=1500&view=inside",
        "situation=stop&view=situations",
        "situation=context&view=context&show=all",
        "stop_at_ms=980&reply_tokens=20&tokens_per_second=10",
        "situation=limit&t=2000&view=wire",
        "prompt_tokens=2000000&reply_tokens=20000&latency_ms=1000&view=sweep&mode=streaming",
        "preset=code&max_tokens=40&reader=on&pin=seed:1&view=words",
    ):
        scene.page.evaluate(FOLLOW, query)
        scene.page.wait_for_timeout(150)
        assert scene.frame.evaluate(SMALLEST_TYPE) >= 12, query
        assert (scene.frame.evaluate(CUT_OFF), scene.frame.evaluate(OVERFLOW)[0]) == ([], 0), query


def test_a_large_screen_has_larger_type_and_is_filled(visit, static_url):
    scene = visit(static_url, 1920, 1080).open()
    assert scene.frame.evaluate(SMALLEST_TYPE) > 16
    assert scene.slider("latency_ms").bounding_box()["y"] > 950
    assert scene.frame.evaluate(OVERFLOW) == [0, 0]


def test_the_first_play_starts_with_the_question_and_a_later_one_does_not(visit, static_url):
    scene = visit(static_url, reduced_motion="no-preference").open(reply_tokens=9)
    typing = scene.frame.locator(".composer").first
    expect(typing).to_contain_text("Why is")
    assert (scene.count("tokens-generated"), scene.text("streaming-text")) == (0, "")
    expect(scene.button("Play")).to_be_visible(timeout=10_000)
    frames = scene.watch("narration")
    assert frames[-1]["wall"] - frames[0]["wall"] < 1500
    expect(typing).to_be_hidden()


def test_packets_carry_their_words_and_the_grid_marks_only_the_next_token(scene):
    scene.open(t=1500)
    assert scene["streaming-belt"].locator(".packet").all_inner_texts() == ["short", "waves"]
    assert (scene.text("newest-chip"), scene.text("buffered-note")) == (
        "waves",
        "40 tokens held until the end",
    )
    newest, following = (scene[f"{name}-chip"].bounding_box() for name in ("newest", "next"))
    assert (following["y"], following["x"] > newest["x"] + newest["width"]) == (newest["y"], True)
    assert scene.seek(40).text("streaming-request") == "Why is the sky blue?"
    assert scene.seek(3300).text("buffered-belt").endswith("94")
    expect(scene["next-chip"]).to_be_hidden()


@pytest.mark.parametrize("query", ["latency_ms=400", "chunk_tokens=4&latency_ms=300"])
def test_on_a_crowded_wire_some_packets_carry_words_and_those_do_not_overlap(scene, query):
    scene.open(query)
    for t in range(1000, 2000, 130):
        scene.seek(t).settle()
        boxes = [each.bounding_box() for each in scene["streaming-belt"].locator(".worded").all()]
        assert boxes
        assert all(b["x"] + b["width"] <= a["x"] + 2 for a, b in pairwise(boxes))


def test_a_playing_packet_is_where_a_paused_one_is(scene):
    script = """() => new Promise((resolve) => {
      const place = () => {
        const packet = document.querySelector(".packet[data-token='0']");
        const { left, right } = packet.getBoundingClientRect();
        return (left + right) / 2;
      };
      const play = document.querySelector("[data-ref=play]");
      play.click();
      setTimeout(() => requestAnimationFrame(() => {
        const playing = place();
        play.click();
        setTimeout(() => resolve([playing, place()]), 100);
      }), 1000);
    })"""
    start = scene.open(latency_ms=2000, tokens_per_second=1, t=2200)["lanes"].bounding_box()["x"]
    playing, paused = scene.frame.evaluate(script)
    assert playing == pytest.approx(paused, abs=15)
    assert paused > start + 130


def test_at_rest_a_reply_shows_from_its_beginning_and_the_lanes_still_differ(scene):
    scene.open(preset="long", speed=10).watch()
    for lane in ("streaming", "buffered"):
        expect(scene[f"{lane}-text"].locator("span").first).to_be_in_viewport()
    chip = scene.rows("grid", "chips")[0]
    assert scene.labels("grid", "pieces")[0] == "First"
    assert scene.pixel("grid", chip["left"], chip["top"])[1] >= scene["grid"].bounding_box()["y"]
    marks = [mark["colour"] for mark in scene.rows("lanes", "fixtures")]
    assert (marks.count("streaming") > 20, marks.count("buffered")) == (True, 1)
    scene.seek(10_000).settle()
    expect(scene["streaming-text"].locator("span").last).to_be_in_viewport()


def test_a_term_is_explained_to_a_mouse_the_keyboard_and_a_finger(scene, visit, static_url):
    scene.open().button("token").hover()
    expect(scene["term-tip"]).to_contain_text("a word or a piece of one")
    scene.button("first word").focus()
    expect(scene["term-tip"]).to_contain_text("TTFT")
    scene.page.keyboard.press("Escape")
    expect(scene["term-tip"]).to_be_hidden()
    small = phone(visit, static_url).open(preset="long", t=900)
    small.button("prefill").tap()
    expect(small["term-tip"]).to_be_in_viewport(ratio=1)
    small.frame.get_by_role("heading", level=1).tap()
    expect(small["term-tip"]).to_be_hidden()


def test_a_long_prompt_opens_whole_at_a_touch(visit, static_url):
    scene = phone(visit, static_url).open(preset="textbook")
    scene.frame.get_by_title("Read the whole prompt").first.tap()
    expect(scene["whole-prompt"]).to_have_text(PRESETS["textbook"].prompt)
    expect(scene["whole-prompt"]).to_be_in_viewport(ratio=1)


def test_underlines_come_with_pointing_and_the_card_covers_nothing(visit, static_url):
    scene = phone(visit, static_url).open()
    first, second = (scene["streaming-text"].locator("span").nth(n) for n in (0, 1))
    expect(second).to_have_css("box-shadow", "none")
    first.tap()
    expect(second).not_to_have_css("box-shadow", "none")
    card = scene["token-card"].bounding_box()
    boxes = scene.frame.evaluate(
        f"""[...({CONTROLS})(), ...document.querySelectorAll(".pane, .plot:not(.sheet)")]
          .filter((each) => !each.closest(".token-card"))
          .map((each) => each.getBoundingClientRect().toJSON())"""
    )
    across = [b for b in boxes if b["x"] < card["x"] + card["width"] and b["right"] > card["x"]]
    assert [
        b for b in across if b["y"] < card["y"] + card["height"] and b["bottom"] > card["y"]
    ] == []
    scene.button("Play").tap()
    expect(scene["token-card"]).to_be_hidden()


def test_a_click_on_the_waterfall_leaves_no_card_or_tooltip(scene):
    scene.open().page.mouse.click(*scene.pixel("waterfall", 2, 0.77))
    expect(scene["narration"]).to_be_visible()
    expect(scene.page.locator(".bk-Tooltip")).to_be_hidden()


def test_reset_puts_all_back_and_undo_brings_the_run_and_its_place_again(scene):
    query = "preset=code&latency_ms=400&stall_ms=500&mode=streaming&t=1500&theme=dark&reader=on"
    scene.open(query).button("Reset").click()
    scene.page.wait_for_url("**?theme=dark")
    assert scene.text("plan").startswith("Both finish at 3.36 s")
    scene.button("Undo").click()
    scene.page.wait_for_url(f"**?{query}")
    scene.button("Reset").click()
    scene.type("latency_ms", 10)
    expect(scene.button("Undo")).to_have_count(0)


def test_undo_in_mid_play_leaves_a_hidden_outcome_hidden(visit, static_url):
    scene = visit(static_url, reduced_motion="no-preference").open(lesson="prompt")
    scene.button("Reset").click()
    expect(scene["streaming-text"]).to_contain_text("Sun")
    scene.button("Undo").click()
    assert scene.text("plan").startswith("The outcome is hidden")
    assert scene.frame.evaluate("document.getAnimations().length") == 0


@pytest.mark.parametrize(
    ("query", "caption", "token"),
    [
        ("chunk_tokens=47", "Sent bit by bit, in 2\N{NO-BREAK SPACE}packets", 48),
        ("proxy_gzip=on", "94 packets, sent all together", 1),
    ],
)
def test_at_rest_a_lane_tells_how_its_packets_went(scene, query, caption, token):
    assert scene.open(query).text("streaming-note") == caption
    mark = scene.rows("lanes", "fixtures")[0]
    scene.page.mouse.move(*scene.pixel("lanes", mark["left"] + 5, mark["top"] + 5))
    expect(scene["token-card"]).to_contain_text(f"Token {token} is")


def parts_shown(scene):
    names = ("streaming-first", "grid", "lanes", "waterfall", "setting-latency_ms")
    return sum(scene[name].is_visible() for name in names)


def test_the_tour_brings_the_parts_in_one_at_a_time_and_a_link_opens_each_step(scene):
    scene.open().button("Show me around").click()
    shown = []
    for number, (name, step) in enumerate(TOUR.items(), 1):
        expect(scene["banner"]).to_contain_text(f"Step {number} of 6{step['title']}")
        scene.page.wait_for_url(f"**?tour={name}")
        shown.append(parts_shown(scene))
        assert scene.frame.evaluate(OVERFLOW) == [0, 0]
        scene.page.keyboard.press("Enter")
    assert shown == [1, 2, 3, 4, 4, 5]
    expect(scene["banner"]).to_be_hidden()
    assert parts_shown(scene.open(tour="model")) == 2
    scene.button("Back").click()
    expect(scene["grid"]).to_be_hidden()


def test_closing_the_tour_gives_back_the_run_and_its_place(scene):
    scene.open(latency_ms=400, t=1000).button("Show me around").click()
    scene.button("Next").click()
    scene.page.wait_for_url("**?tour=model")
    scene.page.reload()
    scene.ready().page.keyboard.press("Escape")
    scene.page.wait_for_url("**?latency_ms=400&t=1000")
    assert parts_shown(scene) == 5
    scene.open(tour="stall").button("Close").click()
    scene.page.wait_for_url("**index.html")


def test_on_a_phone_each_step_has_its_words_and_its_new_part_in_view(visit, static_url):
    scene = phone(visit, static_url).open(tour="chats")
    for part in ("grid", "lanes", "waterfall", "waterfall", "setting-latency_ms"):
        scene.button("Next").tap()
        expect(scene[part]).to_be_in_viewport(ratio=1)
        expect(scene["banner"]).to_be_in_viewport(ratio=1)
    expect(scene.open(tour="stall")["waterfall"]).to_be_in_viewport(ratio=1)


def test_explore_has_four_groups(scene):
    scene.open(view="wire")
    assert scene["drawer"].locator(".tabs [aria-pressed]").count() == len(GROUPS) == 4
    assert scene["drawer"].locator("[aria-pressed=true]:visible").all_inner_texts() == [
        "Costs",
        "On the wire",
    ]
