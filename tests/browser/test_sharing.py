from html import unescape
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from tests.support.processes import tokenlanes
from widgets.embed import snippet
from widgets.state.page_state import PageState

HOSTILE = (
    '</script><img src=x onerror="console.error(1)"> <!-- panel --> {{ 7*7 }} & ${src} 🎉\nend'
)


def test_share_copies_a_link_and_a_snippet_for_the_present_state(visit, host_url):
    scene = visit(host_url, permissions=["clipboard-read"]).open(show="panes,outcome")
    scene.type("latency_ms", 400)
    scene.button("Share").click()
    scene.button("Copy link").click()
    query = "?latency_ms=400&show=panes,outcome"
    assert scene.page.evaluate("navigator.clipboard.readText()") == host_url + query
    expect(scene["share"].get_by_text("works only on this computer")).to_be_visible()
    src = f"{snippet.DEFAULT_SRC}#{query[1:]}"
    wanted = snippet.snippet(src, PageState.from_text({"show": "panes,outcome"}))
    assert unescape(scene["share-snippet"].input_value()) == unescape(wanted)


def use_words(scene, prompt, reply):
    if not scene.button("Own words").is_visible():
        scene.button("More").click()
    scene.button("Own words").click()
    scene.frame.get_by_label("Your prompt").fill(prompt)
    scene.frame.get_by_label("Your reply").fill(reply)
    scene.button("Use these words").click()


def test_own_words_stay_text_through_a_reload_and_a_download(visit, live_url, tmp_path):
    scene = visit(live_url).open(latency_ms=400)
    use_words(scene, HOSTILE, HOSTILE)
    expect(scene["streaming-text"]).to_have_text(HOSTILE)
    scene.page.wait_for_url("**preset=own**")
    scene.page.reload()
    assert scene.ready().text("buffered-text") == HOSTILE
    scene.button("Share").click()
    with scene.page.expect_download() as download:
        scene.button("Download the file").click()
    download.value.save_as(tmp_path / "index.html")
    saved = visit((tmp_path / "index.html").as_uri()).open()
    assert (saved.text("streaming-text"), saved.text("network-delay")) == (HOSTILE, "delay 400 ms")
    assert saved.frame.locator("img[src]").count() == 0
    assert "holds own words" in tokenlanes("export", tmp_path).stderr, "a download is an export"


def test_a_pasted_link_that_differs_only_in_its_words_is_followed(visit, live_url):
    scene = visit(live_url).open("preset=own#prompt=A&reply=First")
    scene.page.goto(f"{live_url}?preset=own#prompt=B&reply=Second")
    expect(scene["streaming-text"]).to_have_text("Second")


def test_new_words_of_the_same_length_replace_the_old(visit, live_url):
    scene = visit(live_url).open()
    for reply in ("abc", "xyz"):
        use_words(scene, "Hi", reply)
        expect(scene["streaming-text"]).to_have_text(reply)


@pytest.mark.parametrize("reply", ["", "x" * 20_001], ids=["empty", "long"])
def test_words_past_the_limits_are_refused_and_kept(visit, live_url, reply):
    scene = visit(live_url).open()
    use_words(scene, "Hi", reply)
    expect(scene["own-status"]).to_contain_text("it must have 1 to 20,000")
    assert scene.frame.get_by_label("Your reply").input_value() == reply


def test_own_words_play_from_the_start_and_leave_the_address_with_their_run(visit, live_url):
    scene = visit(live_url, reduced_motion="no-preference").open(t=2000, speed=0.1)
    use_words(scene, "Hi", "A secret")
    expect(scene.button("Pause")).to_be_visible()
    assert scene.text("buffered-text") == ""
    scene.page.wait_for_url("**#prompt=Hi&reply=A+secret")
    scene["setting-preset"].select_option("code")
    scene.page.wait_for_url(lambda url: "secret" not in url)
    scene.button("Share").click()
    assert "secret" not in scene["share-link"].input_value()
    scene.button("Close").click()
    scene["setting-preset"].select_option("own")
    scene.page.wait_for_url("**reply=A+secret")
    scene.button("Reset").click()
    scene.page.wait_for_url(live_url)


LEFT_OF = """(element, [a, b]) => {
  const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
  const places = {};
  while (walker.nextNode()) {
    for (const sign of [a, b]) {
      const [range, at] = [new Range(), walker.currentNode.data.indexOf(sign)];
      if (at < 0) continue;
      range.setStart(walker.currentNode, at);
      range.setEnd(walker.currentNode, at + 1);
      places[sign] ??= range.getBoundingClientRect().left;
    }
  }
  return places[a] < places[b];
}"""


def test_an_indent_is_kept_and_each_line_runs_in_its_own_direction(visit, live_url):
    scene, reply = visit(live_url).open(), "    مرحبا!\ndef add(a, b):\n        return 1"
    use_words(scene, "لماذا " + "سماء " * 200, f"\n \n{reply}\n")
    expect(scene["streaming-text"]).to_contain_text("return 1")
    assert scene.text("streaming-text") == reply
    assert scene["streaming-text"].evaluate(LEFT_OF, ["!", "م"])
    assert scene["streaming-text"].evaluate(LEFT_OF, ["f", ":"])
    for question in scene.frame.locator(".question").all():
        assert question.evaluate(LEFT_OF, ["س", "ل"])
    use_words(scene, "Hi", "مرحبا")
    expect(scene["streaming-text"]).to_have_text("مرحبا")
    first, second = (
        scene.pixel("grid", row["x"], 0)[0] for row in scene.rows("grid", "pieces")[:2]
    )
    assert first > second


def test_an_own_prompt_keeps_its_lines_each_in_its_own_direction(visit, live_url):
    prompt = "مرحبا بالعالم\n<b>x</b>\n    return 1"
    scene = visit(live_url).open(f"preset=own#{urlencode({'prompt': prompt, 'reply': 'Hi'})}")
    starts = """(element) => [0, 14, 27].map((place) => {
      const range = new Range();
      range.setStart(element.firstChild, place);
      range.setEnd(element.firstChild, place + 1);
      const { x, y } = range.getBoundingClientRect();
      return [x, y, y < element.getBoundingClientRect().bottom];
    })"""
    arabic, markup, code = scene.frame.locator(".prompt .question").evaluate(starts)
    assert arabic[1] < markup[1] < code[1] and code[2]
    assert markup[0] + 8 < code[0] < arabic[0] - 100
