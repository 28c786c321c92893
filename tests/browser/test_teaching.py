import csv
import io
import re

import pytest
from playwright.sync_api import expect

from tests.browser.test_access import OVERFLOW, serious_findings
from tests.support.counts import some
from tests.support.processes import tokenlanes
from widgets.course import lesson_words
from widgets.course.course import BUILT_IN
from widgets.state.display import GROUPS, menus
from widgets.state.page_state import PageState


def switch(scene, name):
    return scene.frame.get_by_role("switch", name=name)


def open_sweep(scene, **keys):
    """The first panel, once it has its curves."""
    expect(scene.open(view="sweep", **keys)["sweep-curves"]).to_contain_text("Total time")
    return scene["sweep-curves"].locator(".plot").first


def test_a_slider_moves_the_sweeps_mark_and_curves_and_a_click_loads_a_run(either_scene):
    scene = either_scene
    panel, heading = open_sweep(scene), scene["sweep-curves"]
    expect(heading).to_contain_text("streaming 263 ms")
    curve = scene.rows(panel, "points")
    assert (len(curve), curve[-1]["x"], curve[-1]["front"]) == (50, 1000, 2.103)
    scene.type("latency_ms", 500)
    expect(heading).to_contain_text("streaming 1.10 s")
    assert scene.rows(panel, "points") == curve
    assert scene.rows(panel, "now") == [{"x": 500, "front": 1.103, "behind": 4.203}]
    scene.type("prompt_tokens", 4000)
    expect(panel).to_have_accessible_name(re.compile("from 2.10 s at 0 ms to 4.10 s at 1,000 ms"))
    scene.page.mouse.move(*scene.pixel(panel, 998, 2))
    expect(scene.page.locator(".bk-Tooltip")).to_contain_text("streaming: 4.")
    scene.page.mouse.click(*scene.pixel(panel, 998, 2))
    expect(scene["network-delay"]).to_have_text("delay 1.00 s")


def test_a_sweep_goes_by_ratio_where_the_slider_does_and_back(scene):
    panel = open_sweep(scene, vary="prompt_tokens")
    expect(scene["sweep-curves"]).to_contain_text("log scales")
    left, middle, right = (scene.pixel(panel, tokens, 1)[0] for tokens in (10, 100, 1000))
    assert middle - left == pytest.approx(right - middle)
    scene.frame.get_by_role("combobox", name="Setting").select_option("latency_ms")
    expect(scene["sweep-curves"]).not_to_contain_text("log scale")
    left, middle, right = (scene.pixel(panel, ms, 1)[0] for ms in (0, 500, 1000))
    assert middle - left == pytest.approx(right - middle)


def test_the_pages_csv_is_the_commands(either_scene):
    scene = either_scene
    open_sweep(scene, vary="chunk_tokens", jitter_ms=20)
    with scene.page.expect_download() as download:
        scene.button("Download CSV").click()
    printed = tokenlanes("sweep", "--vary", "chunk_tokens=1:32:32", "--jitter-ms", 20).stdout
    texts = (download.value.path().read_text(), printed)
    from_page, from_command = (list(csv.reader(io.StringIO(text))) for text in texts)
    assert from_page == from_command


def test_sweep_it_for_me_glides_from_end_to_end(scene):
    open_sweep(scene)
    scene.button("Sweep it for me").click()
    expect(scene.button("Hold it there")).to_be_visible()
    expect(scene["network-delay"]).to_have_text("delay 1.00 s", timeout=10_000)
    expect(scene.button("Sweep it for me")).to_be_visible()
    assert "first word (TTFT) 2.10 s" in scene.notes()


def test_a_pinned_run_stays_as_a_ghost_with_differences_and_the_link_keeps_it(scene):
    scene.open(chunk_tokens=4, show="all").button("More").click()
    switch(scene, "Pin this run").click()
    scene.type("latency_ms", 400)
    scene.page.wait_for_url(
        "**?latency_ms=400&chunk_tokens=4&show=*&pin=preset:short,chunk_tokens:4"
    )
    scene.page.reload()
    assert "Pinned" in scene.ready().labels("waterfall", "row_names")
    assert {"first word (TTFT) 0.36 s", "first word (TTFT) 1.00 s"} <= set(
        scene.labels("waterfall", "notes")
    )
    differences = scene.frame.locator(".hud .difference").all_inner_texts()
    assert differences == ["+640 ms", "", "+320 ms", "", "", "+640 ms"]
    switch(scene, "Pin this run").click()
    expect(scene["buffered-remarks"]).to_have_text("")


def test_a_reader_waits_reads_and_finishes_in_each_pane(scene):
    scene.open(reader="on", t=2000)
    assert scene.text("streaming-remarks") == "Reading, after 0.26 s idle."
    assert scene.text("buffered-remarks") == "Idle for 2.00 s."
    assert scene["streaming-text"].locator(".reading").text_content() == " a"
    scene["waterfall"].press("End")
    assert scene.text("buffered-remarks") == "Read by 23.53 s, after 3.36 s idle."
    assert "finishes reading at 20.43 s" in scene.notes()


def test_the_menus_set_sourced_rates(scene):
    scene.open().button("More").click()
    machine = scene.frame.get_by_role("combobox", name="Machine")
    machine.select_option(label="Gaming GPU")
    scene.frame.get_by_role("combobox", name="Connection").select_option(label="Home broadband")
    expect(scene["rate"]).to_have_text("128 tokens/s")
    expect(scene["network-delay"]).to_have_text("delay 20 ms")
    scene.slider("tokens_per_second").press("Home")
    expect(machine).to_have_value("")


def outcome_is_hidden(scene):
    shown = scene.frame.locator("#scene").inner_text() + "".join(scene.labels("waterfall", "notes"))
    return "The outcome is hidden" in shown and "3.36" not in shown


def test_a_lesson_hides_the_outcome_until_it_has_run_and_then_says_why(visit, live_url):
    scene = visit(live_url)
    scene.open().button("Explore").click()
    scene.button("5. What follows a stall?").click()
    scene.page.wait_for_url("**?lesson=stall")
    scene.page.reload()
    assert outcome_is_hidden(scene.ready())
    scene.button("1.5 s later").click()
    scene.playback().frame.get_by_label("Playback speed").select_option("5")
    scene.button("Run it").click()
    expect(scene["banner-words"]).to_contain_text(
        "You predicted “1.5 s later”. The answer: No later.", timeout=10_000
    )
    expect(scene["banner-words"]).to_contain_text(f"still ends at {scene.text('streaming-total')}")
    scene.type("latency_ms", 400)
    scene.button("Back to the run that this describes").click()
    expect(scene["network-delay"]).to_have_text("delay 80 ms")


def test_every_lesson_and_situation_opens_by_its_link(visit, static_url):
    scene = visit(static_url).open()
    follow = """async (query) => {
      const { scene } = await import("#widgets/hosts/static/static.js");
      const { readLink } = await import("#widgets/state/link.js");
      await scene.apply(readLink(scene.data, query).values);
    }"""
    for kind, group in lesson_words.as_data(BUILT_IN, "en").items():
        for name, lesson in group.items():
            scene.page.evaluate(follow, f"?{kind}={name}&predict=off")
            assert lesson["why"] in scene.text("banner-words")
            total = lesson_words.facts_of(PageState.from_text({kind: name}))["streaming"][
                "total_ms"
            ]
            assert scene.ms("streaming-total") == pytest.approx(total, abs=5)


def test_a_teachers_question_is_a_link_with_the_outcome_hidden(scene):
    question = "<b>When</b> does it end? 100% & more"
    scene.open(latency_ms=80.5, view="lessons")
    scene.frame.get_by_label("Ask your own question").fill(question)
    scene.button("Ask").click()
    scene.page.wait_for_url("**question=*")
    scene.page.reload()
    expect(scene.ready()["banner"].get_by_role("heading")).to_have_text(question)
    assert outcome_is_hidden(scene)
    scene["waterfall"].press("End")
    expect(scene["plan"]).to_contain_text("Both finish at 3.36 s")


@pytest.mark.parametrize("size", some([(1024, 768), (1920, 1080)]))
def test_projector_mode_is_light_large_and_driven_by_a_clicker(visit, static_url, size):
    scene = visit(static_url, *size, color_scheme="dark").open(projector="on")
    assert scene.colour("card") == "#ffffff"
    assert (
        scene["streaming-text"].evaluate("(e) => parseFloat(getComputedStyle(e).fontSize)")
        >= size[1] / 40
    )
    assert scene.frame.evaluate(OVERFLOW) == [0, 0]
    scene.open(projector="on", lesson="sooner", speed=5).page.keyboard.press("PageDown")
    expect(scene["banner-words"]).to_contain_text("Both finish at")
    expect(scene["waterfall"]).to_be_in_viewport(ratio=1)
    scene.page.keyboard.press("PageDown")
    expect(scene["banner"]).to_contain_text("Lesson 2 of")
    scene.page.keyboard.press("PageUp")
    expect(scene["banner"]).to_contain_text("Lesson 1 of")


def test_a_link_that_works_only_here_is_never_a_qr_code(visit, live_url):
    scene = visit(live_url)
    scene.open(projector="on").page.keyboard.press("b")
    expect(scene["phone-note"]).to_contain_text("tokenlanes classroom")
    expect(scene["phone-code"]).to_be_hidden()


def test_an_export_with_no_code_offers_none_and_shows_a_reader_no_command(scene):
    scene.open(projector="on").button("Share").click()
    expect(scene.button("Copy link")).to_be_visible()
    expect(scene.button("Show a QR code")).to_be_hidden()
    scene.page.keyboard.press("b")
    expect(scene["phone-note"]).to_have_text(
        "This address works only on this computer, so it has no QR code."
    )


@pytest.mark.parametrize(("scheme", "width"), some([("light", 360), ("dark", 1280)]))
def test_every_view_fits_the_width_and_passes_axe(visit, static_url, scheme, width):
    scene = visit(static_url, width, color_scheme=scheme).open(
        situation="stop", view="lessons", reader="on", top_p=0.5
    )
    for group, view in ((group, view) for group, views in GROUPS.items() for view in views):
        scene.button(group.capitalize()).click()
        scene.button(menus()["view"][view]).click()
        scene.page.wait_for_timeout(200)
        assert scene.frame.evaluate(OVERFLOW)[0] == 0
        assert scene["waterfall"].bounding_box()["width"] > 300
        assert serious_findings(scene.page) == []
