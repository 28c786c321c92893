"""The essay, as a reader meets it."""

import pytest
from playwright.sync_api import expect

from tests.browser.test_access import OVERFLOW
from tests.support.blog import figure
from tests.support.counts import some
from tests.support.processes import tokenlanes

# The waterfall's cursor and the bars of the odds are the picture itself.
CONTROLS = "button:visible:not(.play, .term, .candidate), select:visible, [type=range]:visible"


@pytest.mark.parametrize(("width", "scheme"), some([(360, "dark"), (1440, "light")]))
def test_each_figure_fits_has_at_most_one_control_and_matches_the_page(
    visit, tmp_path, width, scheme
):
    tokenlanes("export", tmp_path, "--essay", "--latency-ms", 999, "--show", "hud", check=True)
    page = visit("", width, 800, color_scheme=scheme).page
    page.goto((tmp_path / "essay.html").as_uri())
    expect(page.get_by_role("heading", level=1)).to_have_text("Why does it type?")
    assert page.evaluate(OVERFLOW)[0] == 0
    background, frames = "getComputedStyle(document.body).backgroundColor", page.locator("iframe")
    assert 6 <= frames.count() <= 8
    for index in range(frames.count()):
        frames.nth(index).scroll_into_view_if_needed()
        scene = figure(page, index)
        assert scene.frame.evaluate(OVERFLOW) == [0, 0]
        assert scene.frame.locator(CONTROLS).count() <= 1
        assert scene.frame.evaluate(background) == page.evaluate(background)
        expect(scene.frame.get_by_role("alert")).to_be_hidden()
    frames.first.scroll_into_view_if_needed()
    chats = figure(page)
    prose = page.locator("main").inner_text().replace("\N{NO-BREAK SPACE}", " ")
    assert f"its first word shows after {chats.text('streaming-first')}" in prose
    assert f"three dots for {chats.text('buffered-first')}" in prose
    assert page.frames[2].get_by_test_id("odds-bars").text_content().startswith("·jelly")


def test_the_live_app_links_to_the_essay_and_the_essay_links_back(visit, live_url):
    scene = visit(live_url).open()
    scene.button("Explore").click()
    scene.frame.get_by_role("link", name="Read the essay").click()
    scene.page.locator("iframe").first.scroll_into_view_if_needed()
    assert figure(scene.page).text("streaming-first") == "0.26 s"
    scene.page.get_by_role("link", name="Open the whole demo").press("Enter")
    scene.page.wait_for_url(live_url)
