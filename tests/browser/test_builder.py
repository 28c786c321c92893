"""Share in the live app, which builds a figure."""

import html
import re

import pytest
from playwright.sync_api import expect

from tests.browser.test_access import serious_findings
from tests.browser.test_sharing import use_words
from tests.support.blog import figure, post
from tests.support.processes import free_port, live_app


def src_of(scene):
    return html.unescape(re.search('src="(.*?)"', scene["share-snippet"].input_value())[1])


def test_the_preview_is_the_figure_that_the_snippet_and_the_file_give(visit, live_url, tmp_path):
    scene = visit(live_url).open(latency_ms=400)
    scene.button("Share").click()
    form, preview = scene["builder"], scene["preview"].frame_locator("iframe")
    form.get_by_label("Start from").select_option(label="Two chats")
    form.get_by_label("Packet size", exact=True).check()
    keys = "latency_ms=400&loop=on&show=panes&controls=chunk_tokens"
    assert src_of(scene) == f"/tokenlanes/index.html#{keys}"
    expect(preview.get_by_test_id("streaming-first")).to_have_text("0.90 s", timeout=30_000)
    expect(preview.get_by_role("slider")).to_have_count(1)
    for name, width in (("Phone", 360), ("Column", 720)):
        scene.frame.get_by_role("radio", name=name).check()
        figure(scene.page).frame.wait_for_function(f"innerWidth === {width}")

    snippet = scene["share-snippet"].input_value().replace("/tokenlanes/", "")
    (tmp_path / "post.html").write_text(post(snippet))
    with scene.page.expect_download() as download:
        scene.button("Download the file").click()
    download.value.save_as(tmp_path / "index.html")
    scene.button("Close").click()
    expect(scene.page.locator("iframe")).to_have_count(0)
    assert scene.page.url == f"{live_url}?latency_ms=400", "the page itself is as it was"
    scene.page.goto((tmp_path / "post.html").as_uri())
    pasted = figure(scene.page)
    assert (pasted.text("streaming-first"), pasted["grid"].is_visible()) == ("0.90 s", False)


@pytest.mark.parametrize(
    ("query", "run"), [("t=2000&seed=2", "seed=2"), ("lesson=stall", "stall_ms=1500")]
)
def test_a_ready_figure_has_the_run_alone_and_outlasts_the_dialog(visit, live_url, query, run):
    scene = visit(live_url).open(query)
    scene.button("Share").click()
    assert src_of(scene).endswith(f"#{'&'.join(sorted(query.split('&')))}")
    scene["builder"].get_by_label("Start from").select_option(label="Tokens and words")
    scene.page.keyboard.press("Escape")
    scene.type("latency_ms", 400)
    scene.button("Share").click()
    assert src_of(scene).endswith(f"#latency_ms=400&{run}&show=none&controls=none&view=words")


def test_a_file_with_own_words_gets_a_place_that_no_other_download_takes(visit, live_url):
    scene, places = visit(live_url).open(), set()
    for reply in ("One", "Two"):
        use_words(scene, "Hi", reply)
        expect(scene["streaming-text"]).to_have_text(reply)
        scene.button("Share").click()
        places.add(src_of(scene).partition("#")[0])
        scene.button("Close").click()
    assert len(places - {"/tokenlanes/index.html"}) == 2


def test_with_the_server_gone_each_button_that_needs_it_says_so(visit, complaints):
    with live_app("--port", free_port()) as served:
        scene = visit(served.url).open()
    gone = "That needs the server"
    scene.button("Share").click()
    scene.button("Copy link").click()
    scene.button("Download the file").click()
    expect(scene["share"].get_by_role("status")).to_contain_text(gone)
    expect(scene["share"].get_by_role("status")).to_be_in_viewport(ratio=1)
    assert serious_findings(scene.page) == []
    scene.button("Show a QR code").click()
    expect(scene["phone-note"]).to_contain_text("works only on this computer")
    for _ in range(2):
        scene.page.keyboard.press("Escape")
    use_words(scene, "Hi", "There")
    expect(scene["own-status"]).to_contain_text(gone)
    scene.page.close()
    complaints[:] = [c for c in complaints if "ERR_CONNECTION" not in c and "[bokeh" not in c]
