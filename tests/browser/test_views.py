import io

import pytest
from PIL import Image, ImageColor
from playwright.sync_api import expect

from sim.text.presets import PRESETS

PIECES = PRESETS["short"].pieces


def colours_in(locator):
    picture = Image.open(io.BytesIO(locator.screenshot())).convert("RGB")
    return {colour for _, colour in picture.getcolors(1 << 24)}


def test_the_hud_and_the_readout_follow_the_clock(scene):
    scene.open()
    readouts = [scene.seek(t).text("model-readout").strip() for t in (50, 100, 181, 3300, 1000)]
    assert readouts == [
        "waiting for the request",
        "waiting in the queue",
        "reading the prompt",
        "done",
        f"writing “{PIECES[24]}”",
    ]
    names = (
        "ttft",
        "tokens-per-second",
        "network-delay",
        "tokens-generated",
        "tokens-displayed",
        "total-time",
    )
    assert [scene.text(name) for name in names] == ["263 ms", "30", "80 ms", "25", "23", "1.00 s"]


def test_modes_choose_the_lanes_and_the_hud_follows(scene):
    scene.open(t=1000).frame.get_by_role("radio", name="Buffered").check()
    expect(scene["streaming-text"]).to_be_hidden()
    assert scene.text("tokens-displayed") == "0"
    assert scene.text("plan") == "Buffering shows nothing for 3.36 s, then everything at once."
    assert scene.labels("waterfall", "row_names") == ["Model", "Buffered"]
    scene.frame.get_by_role("radio", name="Streaming").check()
    expect(scene["buffered-first"]).to_be_hidden()
    assert scene.text("tokens-displayed") == "23"


def test_the_outcome_claims_no_gain_where_there_is_none(scene):
    assert scene.open(chunk_tokens=1000).text("plan").startswith("Streaming gains nothing here")


def test_a_packet_is_painted_character_by_character_within_50_ms(scene):
    landed = 263 + 7000 / 30
    whole = "".join(PIECES[:8])
    scene.open(chunk_tokens=8)
    texts = [scene.seek(landed + ms).text("streaming-text") for ms in (0.1, 25, 50)]
    assert texts == ["S", whole[: len(texts[1])], whole]
    assert abs(len(texts[1]) - len(whole) / 2) <= 1


def test_half_a_character_is_never_painted(scene):
    frames = scene.open(
        preset="japanese", reply_tokens=140, chunk_tokens=3, tokens_per_second=100
    ).watch("streaming-text")
    twice = "".join(PRESETS["japanese"].pieces) * 2
    assert all(twice.startswith(frame["streaming-text"]) for frame in frames)
    assert "🌈" in frames[-1]["streaming-text"]


def test_unwritten_chips_give_nothing_away(scene):
    pictures = {
        scene.open(preset=name, prompt_tokens=9, reply_tokens=40, t=0)["grid"].screenshot()
        for name in ("short", "code")
    }
    assert len(pictures) == 1


def test_the_grid_follows_the_writing_of_the_longest_reply(scene):
    scene.open(reply_tokens=20_000, t=183 + 15_000 * 1000 / 30 + 1)
    newest, chips = scene["newest-chip"].bounding_box(), scene.rows("grid", "chips")
    corners = [scene.pixel("grid", chip["left"], chip["top"]) for chip in chips]
    place = corners.index(pytest.approx([newest["x"], newest["y"]], abs=1.5))
    assert scene.labels("grid", "pieces")[place] == PIECES[15_000 % 94].strip()
    assert {round(chip["bottom"] - chip["top"]) for chip in scene.rows("grid", "chips")} == {20}
    scene["waterfall"].press("End")
    assert scene.text("buffered-text") == "".join((PIECES * 213)[:20_000])


def point_at(scene, place):
    if place == "pane":
        return scene["streaming-text"].locator("span").nth(2).hover()
    if place == "grid":
        chip = scene.rows("grid", "chips")[2]
        return scene.page.mouse.move(*scene.pixel("grid", chip["left"] + 9, chip["top"] + 9))
    return scene.page.mouse.move(*scene.pixel(place, 0.26, 50 if place == "arrivals" else 0.77))


@pytest.mark.parametrize("place", ["pane", "grid", "arrivals"])
def test_a_token_lights_everywhere_with_its_id_and_three_times(scene, place):
    scene.open(t=1500)
    lit = ImageColor.getrgb(scene.colour("picked"))
    views = ("grid", "lanes", "arrivals", "waterfall", "streaming-text")
    assert not any(lit in colours_in(scene[view]) for view in views)
    point_at(scene, place)
    expect(scene["token-card"]).to_contain_text(f"Token 3: “ looks” id {PRESETS['short'].ids[2]}")
    assert scene["token-card"].locator("td:visible").all_text_contents()[1:] == [
        *("249.7 ms", "249.7 ms"),
        *("249.7 ms", "3,283.0 ms"),
        *("329.7 ms", "3,363.0 ms"),
    ]
    scene["token-card"].evaluate("(card) => { card.style.opacity = 0; }")
    assert [view for view in views if lit not in colours_in(scene[view])] == []


def test_a_packet_on_the_wire_can_be_pointed_at(scene):
    scene.open(latency_ms=1000, tokens_per_second=0.5, t=1600, mode="streaming")
    packet = scene.rows("lanes", "flights")[-1]
    scene["lanes"].hover(position={"x": packet["left"] + 5, "y": packet["top"] + 5})
    expect(scene["token-card"]).to_contain_text("Token 1: “Sun”")


def test_the_waterfall_shows_the_whole_run_before_it_plays_and_keeps_its_words_back(scene):
    scene.open(t=0, stall_ms=1500)
    notes = scene.notes()
    for words in ("network 80 ms", "queue 100 ms", "prefill 3 ms", "TTFT 263 ms", "total 3.36 s"):
        assert words in notes
    assert "stall 1.50 s, then 45 tokens at once" in notes
    point_at(scene, "arrivals")
    expect(scene["token-card"]).to_contain_text("not written yet")


def test_the_axis_shows_round_times(scene):
    labels = scene.open(reply_tokens=24).frame.evaluate(
        """() => { const plot = Bokeh.index.roots.find(({ model }) => model.name === "waterfall");
          const [axis] = plot.model.below;
          return axis.formatter.doFormat([0.1 * 3, 0.0005, 1500], {}); }"""
    )
    assert labels == ["0.3 s", "0.0005 s", "1500 s"]


def test_the_plots_follow_the_systems_theme(scene):
    scene.open()
    light = scene.colour("streaming")
    scene.page.emulate_media(color_scheme="dark")
    scene.settle()
    dark = scene.colour("streaming")
    painted = colours_in(scene["waterfall"])
    assert ImageColor.getrgb(dark) in painted
    assert ImageColor.getrgb(light) not in painted


def test_the_caveats_say_what_real_services_add(scene):
    scene.open().button("Caveats").click()
    for words in ("Safety filters", "Batching", "Uneven framing", "Rate limits"):
        expect(scene["caveats"].get_by_text(words)).to_be_visible()
    scene.button("Close").click()
    expect(scene["caveats"]).to_be_hidden()
