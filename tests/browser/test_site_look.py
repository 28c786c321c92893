"""`--css`: a site's own colours, font and background."""

import io
import re

import pytest
from PIL import Image

from tests.browser.test_figures import snippet_of
from tests.support.blog import figure, hosting, post
from tests.support.counts import some
from tests.support.processes import ROOT, free_port, in_own_process, live_app
from widgets.embed.snippet import POLICY

GREEN, PLUM, CREAM, NIGHT = (0, 128, 0), (102, 51, 153), (253, 246, 227), (0, 43, 54)
SHEET = """:root {
  --streaming: oklab(0.5198 -0.1403 0.1077); --buffered: rebeccapurple; --font: "My Face", serif;
  --card: light-dark(#fdf6e3, #002b36); --background: transparent;
}"""
PLOT_FONTS = """() => [...new Set(Bokeh.documents.flatMap((each) => [...each.all_models])
  .map((model) => model.text_font?.value ?? model.major_label_text_font).filter(Boolean))]"""


def colours_in(png):
    image = Image.open(io.BytesIO(png)).convert("RGB")
    return {colour for _, colour in image.getcolors(image.width * image.height)}


@pytest.fixture
def sheet(tmp_path):
    (tmp_path / "site.css").write_text(SHEET)
    return tmp_path / "site.css"


@pytest.mark.parametrize(("theme", "card"), some([("light", CREAM), ("dark", NIGHT)]))
def test_plots_take_the_sites_look_and_the_post_shows_through(visit, sheet, tmp_path, theme, card):
    flags = ["--css", sheet, "--theme", theme, "--show", "panes,waterfall", "--controls", "none"]
    blog = post(snippet_of(tmp_path / "figs", *flags)).replace("<body ", "<body bgcolor=#ff00ff ")
    (tmp_path / "post.html").write_text(blog)
    with hosting(tmp_path, f"{POLICY}; frame-src 'self'") as origin:
        page = visit("").page
        page.goto(f"{origin}/post.html")
        scene = figure(page)
        assert {GREEN, PLUM, card} <= colours_in(scene["waterfall"].screenshot())
        corner = Image.open(io.BytesIO(page.locator("iframe").screenshot())).convert("RGB")
        assert corner.getpixel((2, 2)) == (255, 0, 255)
        assert scene.frame.evaluate(PLOT_FONTS) == ['"My Face", serif']


def test_the_live_app_and_its_download_have_the_look(visit, sheet):
    with live_app("--port", free_port(), "--css", sheet) as served:
        scene = visit(served.url).open()
        assert GREEN in colours_in(scene["arrivals"].screenshot())
        scene.button("Share").click()
        with scene.page.expect_download() as download:
            scene.button("Download the file").click()
        assert "rebeccapurple" in download.value.path().read_text("utf-8")
        scene.page.close()


@pytest.mark.usefixtures("browser")
def test_a_picture_has_the_look(sheet, tmp_path):
    in_own_process("picture", tmp_path / "a.png", "--css", sheet, "--show", "waterfall", check=True)
    assert {GREEN, CREAM} <= colours_in((tmp_path / "a.png").read_bytes())
    assert Image.open(tmp_path / "a.png").getpixel((1, 1))[3] == 0


def test_every_variable_in_the_docs_changes_the_page(scene):
    docs = (ROOT / "docs" / "embedding.md").read_text("utf-8")
    names = re.findall(r"`(--[a-z]+)`", "".join(re.findall(r"^\| (`--.*?) \|", docs, re.M)))
    assert {"--streaming", "--buffered", "--font", "--background"} <= set(names)
    scene.open(t=2000, stall_ms=1500)
    for name in names:
        before = scene.page.screenshot()
        value = "serif" if name in ("--font", "--mono") else "#080"
        scene.page.evaluate(f"document.documentElement.style.setProperty('{name}', '{value}')")
        scene.settle()
        assert scene.page.screenshot() != before, name
