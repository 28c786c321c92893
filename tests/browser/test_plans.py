"""The lesson plans of the manual, with a clicker alone, and the QR codes with a real decoder."""

import io
import re
import shlex

import pytest
import zxingcpp
from PIL import Image
from playwright.sync_api import expect

from tests.browser.test_lessons import ask
from tests.browser.test_vote import vote
from tests.support.counts import some
from tests.support.processes import ROOT, tokenlanes
from tests.support.room import classroom
from widgets.course.lessons import LESSONS

MANUAL = (ROOT / "docs" / "teaching.md").read_text("utf-8")
KEYS = {"Forward": "PageDown", "Back": "PageUp", "Blank": "b"}
PUBLISHED = "https://example.org/demo/"
HURRY = """async () => {
  const { player } = (await import("#widgets/hosts/static/static.js")).scene;
  if (player.playing) player.setSpeed(20);
}"""


def press(scene, key):
    """Then waits until nothing plays."""
    scene.page.keyboard.press(key)
    scene.page.wait_for_timeout(400)
    scene.page.evaluate(HURRY)
    scene.page.wait_for_selector("#scene:not([data-playing])")
    scene.settle()


def scanned(scene):
    expect(scene["phone-code"]).to_be_visible()
    (code,) = zxingcpp.read_barcodes(Image.open(io.BytesIO(scene.page.screenshot())))
    return code.text


@pytest.mark.parametrize("heading", some(["Ten minutes", "Forty-five minutes"]))
def test_a_plan_runs_as_it_is_written(visit, tmp_path, heading):
    plan = MANUAL.split(f"## {heading}\n")[1].split("\n## ")[0]
    flags = shlex.split(re.search("^tokenlanes classroom (.*)", plan, re.M)[1])
    rows = re.findall(r"^\| [\d–]+ \| (\w[^|]*) \| ([^|]*) \|", plan, re.M)
    assert len(rows) >= 5
    with classroom(tmp_path, *flags) as room:
        teacher, student = visit(room.url, 1024, 768, alone=True), visit(room.url, 360, alone=True)
        student.open()
        teacher.page.goto(room.teachers_url)
        teacher.ready()
        for presses, says in rows:
            lessons = {"One lesson": 1, "Two lessons": 2, "Three lessons": 3}.get(presses)
            for name in ["Forward"] * 3 * lessons if lessons else presses.split(", "):
                press(teacher, KEYS[name])
                if teacher.button("Reveal").is_visible():
                    expect(student["choice"].first).to_have_attribute("aria-pressed", "false")
                    vote(student, 0)
                    expect(teacher["voted"]).to_have_text("1 has voted")
            expect(teacher.frame.get_by_text(says).first).to_be_in_viewport()
            shown = teacher.frame.locator(".waterfall:visible, .inline .sentence:visible")
            expect(shown.first if shown.count() else teacher["banner"]).to_be_in_viewport(ratio=1)
        press(teacher, "PageDown")
        expect(teacher["banner"]).to_be_hidden()
    (tallies,) = tmp_path.glob("votes-*.csv")
    for name in flags[-1].split(","):
        assert LESSONS[name]["question"] in tallies.read_text("utf-8")


@pytest.mark.parametrize("key", some(["PageDown", "ArrowRight"]))
def test_forward_works_whatever_has_the_focus(scene, key):
    scene.open("projector=on&plan=thinking,sooner")
    places = [scene.slider("latency_ms"), scene.box("latency_ms"), scene["setting-preset"]]
    for place in (*places, scene["waterfall"], scene["grid"], scene.button("Share"), None):
        place.focus() if place else scene.button("Share").click()
        scene.page.keyboard.press(key)
        expect(scene["banner"]).to_contain_text("Lesson 1 of 2: Can you pay")
        scene.page.keyboard.press("PageUp")
        expect(scene["banner"]).to_be_hidden()
        scene.page.wait_for_url("**?projector=on&plan=thinking,sooner")


def test_after_a_detour_forward_goes_on_with_the_plan(scene):
    scene.open("projector=on&plan=thinking,sooner&lesson=thinking").button("Close").click()
    press(scene, "PageDown")
    expect(scene["banner"]).to_contain_text("Lesson 2 of 2")


def test_a_projectors_tab_stays_one_until_it_is_told_otherwise(visit, any_host_url):
    scene = visit(any_host_url).open("projector=on&plan=stall,sooner").open("lesson=sooner")
    expect(scene["banner"]).to_contain_text("Lesson 2 of 2")
    scene.page.keyboard.press("PageDown")
    expect(scene.button("Pause")).to_be_visible()
    for query in ("projector=off", "lesson=stall"):
        assert scene.open(query).page.locator(":root[data-projector]").count() == 0


def test_a_code_holds_the_question_on_the_projector_and_not_its_mode(visit, tmp_path):
    (tmp_path / "01 Mi lección.toml").write_bytes(
        (ROOT / "assets/lessons/05-stall.toml").read_bytes()
    )
    flags = ["--url", PUBLISHED, "--lessons", tmp_path]
    tokenlanes("export", tmp_path / "site", *flags, check=True)
    scene = visit((tmp_path / "site" / "index.html").as_uri(), 1024, 768).open("projector=on")
    scene.page.keyboard.press("b")
    assert scanned(scene) == PUBLISHED
    for key in ("PageDown", "PageDown", "b"):
        press(scene, key)
    assert scanned(scene) == f"{PUBLISHED}?lesson=mi-lecci%C3%B3n"

    ask(scene.open("latency_ms=400"), "¿Cuándo acaba? 🎉", ["Pronto", "Tarde"], 1, "Por la red.")
    for key in ("PageDown", "b"):
        press(scene, key)
    link = scanned(scene)
    press(scene, "b")
    scene.button("Share").click()
    assert link == scene["share-link"].input_value()
    assert not re.search("projector|predict|red", link)
    student = visit(scene.url).open(link.partition("?")[2])
    expect(student["banner"].get_by_role("heading")).to_have_text("¿Cuándo acaba? 🎉")
    expect(student["choice"]).to_have_text(["Pronto", "Tarde"])


def test_a_code_of_every_size_is_read_back(node):
    lengths = [*range(1, 60), *range(60, 1000, 13), 1000]
    texts = [("http://é.example/?q=" * 60).encode()[:n].decode(errors="ignore") for n in lengths]
    sizes = set()
    for text in texts:
        rows = node.call("embed/qr.qrCode", text)
        code = Image.new("L", (len(rows) + 8,) * 2, 255)
        modules = bytes(255 * (not dark) for row in rows for dark in row)
        code.paste(Image.frombytes("L", (len(rows),) * 2, modules), (4, 4))
        (read,) = zxingcpp.read_barcodes(code.resize((code.width * 4,) * 2, Image.NEAREST))
        assert (read.bytes.decode(), read.extra["UEC"]) == (text, 1), "with nothing to correct"
        sizes.add(len(rows))
    assert (len(sizes), node.call("embed/qr.qrCode", "x" * 1001)) == (22, None)
