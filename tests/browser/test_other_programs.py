"""The export in real Hugo and Quarto sites, and in Firefox."""

import gc
import re
import shutil
import subprocess

import pytest
from playwright.sync_api import expect

from tests.browser.test_access import OVERFLOW
from tests.support.blog import figure, hosting, post
from tests.support.processes import ROOT, free_port, tokenlanes
from tests.support.scene import leading_number
from widgets.embed import snippet
from widgets.state.page_state import PageState

pytestmark = pytest.mark.programs


def program(*names):
    found = next(filter(None, map(shutil.which, names)), None)
    assert found, f"This test needs {names[0]} on PATH."
    return found


def test_the_hugo_recipe_gives_a_post_with_three_working_figures(visit, site, tmp_path):
    recipe = (ROOT / "docs" / "embedding.md").read_text("utf-8")
    files = dict(
        re.findall(r"^`((?:layouts|content)/\S+)`:\n\n```\w*\n(.*?)```", recipe, re.M | re.S)
    )
    files["layouts/_default/single.html"] = post("{{ .Content }}").replace(
        "<body", "<style>p{height:900px}</style><body"
    )
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text, "utf-8")
    shutil.copytree(site, tmp_path / "static" / "tokenlanes")
    (tmp_path / "config.toml").write_text('baseURL = "/blog/"')
    subprocess.run([program("hugo"), "--quiet", "-d", "public/blog"], cwd=tmp_path, check=True)

    with hosting(tmp_path / "public") as origin:
        page = visit("", reduced_motion="no-preference").page
        page.goto(f"{origin}/blog/posts/streaming/")
        scenes = []
        for index in range(3):
            page.locator("iframe").nth(index).evaluate("(f) => f.scrollIntoView({block: 'center'})")
            scenes.append(figure(page, index))
            expect(scenes[-1].button("Pause")).to_be_visible()
            for earlier in scenes[:-1]:
                expect(earlier.button("Pause")).to_have_count(0)
        panes, waterfall, whole = scenes
        assert (panes["streaming-first"].is_visible(), panes["waterfall"].is_visible()) == (
            True,
            False,
        )
        assert (waterfall["grid"].is_visible(), waterfall["waterfall"].is_visible()) == (
            False,
            True,
        )
        expect(whole["narration"]).to_contain_text("stalls", timeout=10_000)


def quarto_site(folder, posts):
    (folder / "_quarto.yml").write_text("project:\n  type: website\n")
    essay = posts.joinpath("figures", "why-does-it-type.md").read_text("utf-8")
    (posts / "essay.qmd").write_text(essay.replace("---", "---\nresources: figures", 1), "utf-8")
    subprocess.run([program("quarto"), "render", "--quiet"], cwd=folder, check=True)
    return folder / "_site", "essay.html"


def hugo_site(folder, posts):
    (folder / "config.toml").write_text("[markup.goldmark.renderer]\nunsafe = true")
    (folder / "layouts" / "_default").mkdir(parents=True)
    (folder / "layouts" / "_default" / "single.html").write_text(post("{{ .Content }}"))
    (folder / "content" / "posts").mkdir(parents=True)
    shutil.copy(posts / "figures" / "why-does-it-type.md", folder / "content/posts/essay.md")
    shutil.copytree(posts, folder / "static" / "posts" / "essay")
    subprocess.run([program("hugo"), "--quiet"], cwd=folder, check=True)
    return folder / "public", "essay/"


@pytest.mark.parametrize("build", [quarto_site, hugo_site])
def test_the_essays_markdown_is_a_working_post(visit, tmp_path, build):
    posts = tmp_path / "posts"
    tokenlanes("export", posts / "figures", "--essay", "--url", "figures/index.html", check=True)
    built, name = build(tmp_path, posts)
    with hosting(built) as origin:
        page = visit("").page
        page.goto(f"{origin}/posts/{name}")
        assert page.locator("iframe").count() == 7
        for index, part in enumerate(["streaming-text", "odds-bars", "grid", "lanes", "waterfall"]):
            page.locator("iframe").nth(index).scroll_into_view_if_needed()
            scene = figure(page, index)
            expect(scene[part]).to_be_visible()
            expect(scene["plan"]).to_be_hidden()
            assert scene.frame.evaluate(OVERFLOW) == [0, 0]


@pytest.fixture(scope="module")
def firefox():
    # Playwright drives only its own build of Firefox, so Mozilla's driver runs the stock one.
    from marionette_driver.marionette import Marionette

    driver = Marionette(
        bin=program("firefox-esr", "firefox"), port=free_port(), headless=True, gecko_log="-"
    )
    driver.start_session()
    yield driver
    driver.cleanup()
    del driver
    gc.collect()  # its profile is removed in __del__, which fails at exit


@pytest.mark.parametrize("place", ["disk", "sandboxed frame"])
def test_it_plays_and_follows_a_slider_in_firefox(firefox, site, tmp_path, place):
    from marionette_driver import Wait, keys

    def text(test_id):
        return firefox.find_element("css selector", f"[data-testid={test_id}]").text

    with hosting(site, snippet.POLICY) as figures, hosting(tmp_path) as blog:
        src = snippet.figure_src(f"{figures}/", PageState())
        (tmp_path / "index.html").write_text(post(snippet.snippet(src, PageState())))
        firefox.navigate((site / "index.html").as_uri() if place == "disk" else blog)
        if place != "disk":
            firefox.switch_to_frame(0)
        wait = Wait(firefox, timeout=30, ignored_exceptions=Exception)
        wait.until(lambda _: 0 < leading_number(text("tokens-displayed")) < 94)
        slider = firefox.find_element(
            "css selector", "[data-testid=setting-latency_ms] [type=range]"
        )
        slider.send_keys(keys.Keys.END)
        wait.until(lambda _: text("buffered-text") and text("streaming-first") == "2.10 s")
        assert text("buffered-total") == "5.20 s"
        drawn = """return Bokeh.documents.flatMap(
          (each) => each.get_model_by_name("notes")?.data.text)"""
        assert any("2.10 s" in (note or "") for note in firefox.execute_script(drawn, sandbox=None))
