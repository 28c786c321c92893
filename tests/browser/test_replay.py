import json
import re

import pytest
from playwright.sync_api import expect

from sim import ASSETS
from tests.support.processes import ROOT, TOKENLANES, free_port, serving, tokenlanes
from tests.unit.test_importing import chat, sse

STALL = ASSETS / "recordings" / "real_stall.json"
STREAMS = ROOT / "tests" / "streams"
HOSTILE = "</script><img src=x onerror=console.error(1)>"
DROP = """([name, text]) => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([text], name));
  document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
}"""


@pytest.fixture(scope="module")
def measured():
    return json.loads(tokenlanes("inspect", STALL, "--json").stdout)


def shows_the_recording(scene, measured):
    assert scene.text("streaming-text") == measured["text"]
    assert scene.text("buffered-text") == measured["buffered"]["text"]
    assert scene.ms("streaming-first") == pytest.approx(measured["ttft_ms"], abs=5)
    expect(scene["banner"]).to_contain_text("llama.cpp")


def test_a_recording_plays_and_draws_no_time_that_was_not_observed(visit, any_host_url, measured):
    scene = visit(any_host_url)
    scene.open()["setting-preset"].select_option("real_stall")
    expect(scene["findings"]).to_contain_text(re.compile("Stall then burst.*What to try"))
    shows_the_recording(scene, measured)
    assert (scene.text("tokens-generated").split()[1:], scene.text("network-delay")) == (
        ["events", "seen"],
        "",
    )
    assert scene.labels("waterfall", "row_names") == ["Streaming", "Buffered"]
    assert "Stall then burst" in scene.labels("arrivals", "curve_names")
    assert not re.search("unseen|not observed|not recorded", scene.page.inner_text("body"))
    assert scene["arrivals"].bounding_box()["y"] < scene["streaming-text"].bounding_box()["y"]
    scene["streaming-text"].locator("span").last.hover()
    expect(scene["token-card"]).to_be_visible()
    assert re.fullmatch(
        r"Event \d+ is “.*”\. .* It landed at [\d,.]+ ms\.", scene.text("token-card")
    )
    frames = scene.open(preset="real_stall", speed=10).watch("tokens-displayed")
    assert len({frame["tokens-displayed"] for frame in frames}) > 5
    expect(scene["lanes"]).to_be_hidden()
    scene["setting-preset"].select_option(index=0)
    expect(scene["lanes"]).to_be_visible()
    expect(scene["findings"]).to_be_hidden()


def test_fit_the_sliders_lays_a_run_over_it_and_states_the_error(either_scene):
    scene = either_scene
    scene.open(preset="real_stall").button("Fit the sliders").click()
    expect(scene["banner-words"]).to_contain_text("The sliders put the first text")
    assert "Fitted" in scene.labels("waterfall", "row_names")
    expect(scene.frame.get_by_role("switch", name="Stall")).to_be_checked()
    words = scene.text("banner-words")
    scene.page.wait_for_url("**fit=on*")
    scene.page.reload()
    assert scene.ready().text("banner-words") == words
    scene.type("latency_ms", 1000)
    expect(scene["banner-words"]).to_contain_text("a typical event by 2.")


def test_replay_from_the_command_line_and_baked_into_an_export(visit, measured, tmp_path):
    with serving(
        [*TOKENLANES, "replay", str(STALL), "--no-browser", "--port", str(free_port())]
    ) as served:
        scene = visit(served.url).open()
        shows_the_recording(scene, measured)
        scene.page.close()
    tokenlanes("export", tmp_path, "--recording", STALL, check=True)
    shows_the_recording(visit((tmp_path / "index.html").as_uri()).open(), measured)


def test_an_export_can_open_fitted_and_a_flag_still_wins(visit, tmp_path):
    tokenlanes("export", tmp_path, "--recording", STALL, "--fit", "--latency-ms", 80, check=True)
    scene = visit((tmp_path / "index.html").as_uri()).open()
    expect(scene.frame.get_by_role("switch", name="Stall")).to_be_checked()
    expect(scene.box("latency_ms")).to_have_value("80")


def test_a_dropped_file_with_no_times_plays_at_a_pace_that_is_called_simulated(visit, live_url):
    scene = visit(live_url).open()
    scene.page.evaluate(DROP, ["notes.txt", "Dear diary"])
    expect(scene.frame.get_by_role("alert")).to_contain_text(
        "notes.txt cannot be read: it holds no reply"
    )
    scene.page.evaluate(
        DROP, [HOSTILE, sse(chat({"content": HOSTILE}), chat({"content": "!"}, HOSTILE))]
    )
    expect(scene["streaming-text"]).to_have_text(f"{HOSTILE}!")
    assert "simulated pace" in scene.text("plan")
    assert (scene.text("streaming-first"), scene.text("streaming-total")) == ("–", "–")
    expect(scene["buffered-first"]).to_be_hidden()
    expect(scene.button("Fit the sliders")).to_have_count(0)
    scene.page.wait_for_url("**preset=dropped")
    scene.page.reload()
    expect(scene.ready().frame.get_by_role("alert")).to_contain_text("Drop it on the page again")


def replaying(*files):
    return serving([*TOKENLANES, "replay", *files, "--no-browser", "--port", str(free_port())])


def test_the_fits_error_is_of_the_lane_that_is_drawn(scene, measured):
    scene.open(preset="real_stall", mode="buffered").button("Fit the sliders").click()
    expect(scene["banner-words"]).to_contain_text("a typical event by")
    misses = re.findall(r"[\d.]+\sm?s", scene.text("banner-words"))
    assert len(misses) == 3 and len(set(misses)) == 1, "a buffered reply lands all at once"


def test_before_and_after_play_in_the_two_lanes(visit):
    with replaying(STREAMS / "two-stalls.json", STREAMS / "chromium-whole.har") as served:
        scene = visit(served.url.partition("?")[0]).open(preset="file", mode="buffered")
        scene.button("Reset").click()
        expect(scene.button("Open a file")).to_be_visible()
        assert scene.text("banner-words") == "Fixed: stall then burst."
        assert scene.labels("waterfall", "row_names") == ["Before", "After"]
        assert scene.text("buffered-text") == " word" * 60
        assert scene.text("streaming-text").startswith("Sunlight")
        frames = scene.open(preset="file", speed=3).watch("buffered-text")
        assert len({frame["buffered-text"] for frame in frames}) > 5
        scene["setting-preset"].select_option("real_smooth")
        expect(scene["plan"]).to_contain_text("if streamed")
        assert scene.labels("waterfall", "row_names") == ["Streaming", "Buffered"]
        scene.page.close()


def test_a_files_replies_are_offered_and_a_dropped_file_is_no_part_of_a_link(visit, tmp_path):
    def replies(*texts):
        return "".join(sse(chat({"content": text}, "stop"), "[DONE]") for text in texts)

    (tmp_path / "two.sse").write_text(replies("First", "Second"))
    with replaying(tmp_path / "two.sse") as served:
        scene = visit(served.url.partition("?")[0]).open(preset="file")
        scene["replies"].select_option(label="Reply 2: Second")
        scene.page.wait_for_url("**preset=file_2")
        scene.page.reload()
        assert scene.ready().text("streaming-text") == "Second"
        scene.page.evaluate(DROP, ["b.sse", replies("Private third", "Fourth")])
        scene["replies"].select_option(label="Reply 2: Fourth")
        expect(scene["streaming-text"]).to_have_text("Fourth")
        scene.button("Share").click()
        expect(scene["share-dropped"]).to_be_visible()
        expect(scene["share-snippet"]).to_have_value(re.compile("preset=file\\b"))
        with scene.page.expect_download() as download:
            scene.frame.locator("[data-ref=download]").click()
        page = download.value.path().read_text("utf-8")
        assert ('"Fourth"' in page, "Private third" in page) == (True, False)
        scene.page.goto(scene["share-link"].input_value())
        expect(scene.ready().frame.get_by_role("alert")).to_contain_text("Drop it on the page")
        scene.page.close()
