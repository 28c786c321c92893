import pytest
from playwright.sync_api import expect

from tests.support.processes import tokenlanes
from widgets.hosts import embedding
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
    src = embedding.DEFAULT_SRC + (query if host_url.startswith("file") else "")
    wanted = embedding.snippet(src, PageState.from_text({"show": "panes,outcome"}))
    assert scene["share-snippet"].input_value() == wanted.replace("&amp;", "&#38;")


def use_words(scene, prompt, reply):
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
    assert (saved.text("streaming-text"), saved.text("network-delay")) == (HOSTILE, "400 ms")
    assert saved.frame.locator("img[src]").count() == 0
    assert tokenlanes("export", tmp_path).returncode == 0, "a download counts as an export"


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
