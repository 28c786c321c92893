"""Figures: any view by itself, a loop, a quick start, and snippets that stand alone."""

import pytest
from playwright.sync_api import expect

from sim.text.presets import PRESETS
from tests.browser.test_access import serious_findings
from tests.support.blog import PROSE, figure, hosting, post
from tests.support.processes import tokenlanes

ALONE = "show=none&controls=none&view="


@pytest.mark.parametrize(
    ("view", "part", "words", "buttons"),
    [
        ("odds", "odds-bars", "jelly", ["Draw one"]),
        ("words", "same-idea", "10 tokens", []),
        ("sweep", "sweep-curves", "263 ms", []),
        ("wire", "wire-body", "Sunlight looks white", ["Play"]),
    ],
)
def test_a_view_stands_alone_and_has_play_only_if_it_plays(scene, view, part, words, buttons):
    scene.open(ALONE + view)
    expect(scene[part]).to_contain_text(words)
    expect(scene[part]).to_be_in_viewport(ratio=1)
    assert scene.frame.locator("button:visible:not(.candidate)").all_inner_texts() == buttons
    assert scene.frame.locator("select:visible, input:visible").count() == 0
    assert serious_findings(scene.page) == []


def test_a_recording_with_no_sliders_does_not_offer_to_fit_them(scene):
    scene.open("preset=real_stall&show=panes&controls=none")
    assert scene.frame.locator("button:visible").all_inner_texts() == ["Play"]


def test_a_figure_of_the_odds_has_the_one_slider_that_it_names(scene):
    scene.open("show=none&controls=temperature&view=odds").slider("temperature").press("Home")
    assert scene.frame.get_by_role("slider").count() == 1
    expect(scene["odds-bars"]).to_contain_text("100%")


def test_a_draw_is_marked_among_its_odds_before_the_next_odds_show(visit, static_url):
    scene = visit(static_url, reduced_motion="no-preference", alone=True)
    scene.open(f"{ALONE}odds&temperature=0")
    scene.page.clock.install()
    scene.page.clock.pause_at("2100-01-01")
    scene.button("Draw one").dispatch_event("click")
    scene.page.clock.run_for(100)
    expect(scene["odds-bars"].locator(".chosen")).to_contain_text("jelly")
    expect(scene["odds-sentence"]).to_have_text("Peanut butter and jelly")
    scene.page.clock.run_for(1000)
    expect(scene["odds-bars"]).not_to_contain_text("jelly")


def test_a_lone_control_is_wide_and_play_is_small_beside_it(read_post):
    scene = figure(read_post("show=arrivals&controls=chunk_tokens"))
    play, slider = scene.button("Play").bounding_box(), scene.slider("chunk_tokens").bounding_box()
    assert slider["width"] > 10 * play["width"]
    assert abs(play["y"] - slider["y"]) < play["height"]


def test_a_figure_loops_in_view_until_it_is_paused(read_post):
    page = read_post(
        "show=lanes,outcome&controls=none&loop=on&reply_tokens=20",
        PROSE,
        reduced_motion="no-preference",
    )
    scene = figure(page)
    for line in ("plan", "narration", "plan"):
        scene.frame.wait_for_function(f"() => document.querySelector('[data-shows={line}]')")
    page.evaluate("scrollTo(0, 1000)")
    expect(scene.button("Play")).to_have_count(1)
    page.evaluate("scrollTo(0, 0)")
    scene.button("Pause").click()
    page.wait_for_timeout(200)
    expect(scene.button("Play")).to_be_visible()


def test_a_question_to_predict_is_answered_though_the_link_loops(scene):
    scene.open(lesson="sooner", loop="on", speed=10).button("Run it").click()
    expect(scene["banner-words"]).to_contain_text("Both finish")


@pytest.mark.parametrize(
    ("keys", "part", "words"),
    [
        (
            "show=panes&controls=none&speed=10",
            "buffered-text",
            "".join(PRESETS["short"].pieces),
        ),
        (f"{ALONE}odds", "odds-bars", "jelly"),
        (f"{ALONE}wire&speed=10", "wire-body", "Sunlight"),
    ],
    ids=["chats", "odds", "wire"],
)
def test_a_figure_with_no_plot_plays_before_bokeh_comes_and_never_runs_it(
    visit, site, tmp_path, keys, part, words
):
    whole = (site / "index.html").read_bytes()
    (tmp_path / "start.html").write_bytes(whole[: whole.index(b'id="bokeh"')])
    for file in (tmp_path / "start.html", site / "index.html"):
        scene = visit(f"{file.as_uri()}#{keys}", reduced_motion="no-preference").open()
        expect(scene[part]).to_contain_text(words)
        assert scene.page.evaluate("typeof Bokeh") == "undefined"


def snippet_of(*arguments):
    return tokenlanes("export", *arguments, check=True).stdout.splitlines()[0]


def test_three_exports_to_one_folder_stay_three_figures_and_one_download(visit, tmp_path):
    snippets = [
        snippet_of(tmp_path / "figs", *flags)
        for flags in (
            [],
            ["--show", "panes", "--controls", "none", "--latency-ms", 400],
            ["--show", "panes,outcome", "--preset", "code", "--reply-tokens", 9, "--theme", "dark"],
        )
    ]
    (tmp_path / "index.html").write_text(post(*snippets))
    with hosting(tmp_path, max_age=600) as origin:
        page = visit("", 800, 1600).page
        page.goto(origin)
        scenes = [figure(page, index) for index in range(3)]
        sizes = "performance.getEntriesByType('navigation')[0].transferSize"
        assert sum(scene.frame.evaluate(sizes) > 1000 for scene in scenes) == 1
    assert [
        (scene.text("streaming-first"), scene.count("tokens-displayed"), scene.colour("card"))
        for scene in scenes
    ] == [("0.26 s", 94, "#ffffff"), ("0.90 s", 94, "#ffffff"), ("267 ms", 9, "#171e28")]
    assert [scene["waterfall"].is_visible() for scene in scenes] == [True, False, False]


def test_the_url_that_the_output_suggests_works_in_a_post_on_disk(visit, tmp_path):
    folder = tmp_path / "blog" / "figs" / "a"
    said = tokenlanes("export", folder, check=True).stderr
    assert "Check the snippet's src" in said
    url = said.split("that is --url ")[1].split()[0]
    (folder.parent / "post.html").write_text(post(snippet_of(folder, "--url", url)))
    page = visit("").page
    page.goto((folder.parent / "post.html").as_uri())
    assert figure(page).text("streaming-first") == "0.26 s"


def test_a_figure_opened_by_itself_resets_reloads_and_shares_as_itself(visit, static_url):
    scene = visit(f"{static_url}#latency_ms=400").open()
    scene.type("chunk_tokens", 8)
    scene.page.wait_for_url("**?chunk_tokens=8#latency_ms=400")
    scene.page.reload()
    scene.ready().button("Share").click()
    assert "#latency_ms=400&amp;chunk_tokens=8" in scene["share-snippet"].input_value()
    scene.button("Close").click()
    scene.button("Reset").click()
    expect(scene["streaming-first"]).to_have_text("0.90 s")
    scene.page.goto(f"{static_url}#latency_ms=1000&sede=1")
    expect(scene["streaming-first"]).to_have_text("2.10 s")
    expect(scene.frame.get_by_role("alert")).to_contain_text("“sede” is not a setting")
