import re
from concurrent.futures import ThreadPoolExecutor

import pytest
from PIL import Image, ImageChops, ImageSequence

from sim import InputError
from tests.support.counts import some
from tests.support.processes import in_own_process, tokenlanes
from widgets.hosts.export import pictures
from widgets.state.page_state import PageState

pytestmark = pytest.mark.usefixtures("browser")


def test_a_png_shows_the_moment_asked_for_and_alt_text_is_printed(tmp_path):
    path, drawn = tmp_path / "moment.png", []
    for t in (0, 1000):
        done = in_own_process("picture", path, "--t", t, "--width", 700, check=True)
        drawn.append(Image.open(path).convert("RGB"))
    assert drawn[0].width == 1400
    assert ImageChops.difference(*drawn).getbbox()
    assert "“Why is the sky blue?”" in done.stdout
    assert "After 1.00 s, tokens written: 25; on screen: 23." in done.stdout


def test_a_gif_lasts_as_long_as_the_run_and_shows_progress(tmp_path):
    done = in_own_process("picture", tmp_path / "run.gif", "--speed", 5, "--width", 400, check=True)
    durations = [
        f.info["duration"] for f in ImageSequence.Iterator(Image.open(tmp_path / "run.gif"))
    ]
    assert sum(durations[:-1]) == pytest.approx(3363 / 5, abs=50)
    assert "15/15" in done.stderr


def refused(*arguments):
    """In a thread, since the tests' own Playwright has this one's event loop."""
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(tokenlanes, *arguments).result()


@pytest.mark.parametrize(
    ("name", "flags", "words"),
    [
        ("a.gif", ["--reply-tokens", 2000], "600 are allowed"),
        ("a.jpg", [], ".png or .gif"),
        ("mine.png", [], "left alone"),
        ("mine.png/a.png", [], "cannot be written"),
        (f"{'a' * 300}.png", [], "cannot be written"),
    ],
)
def test_what_cannot_be_drawn_is_refused(tmp_path, monkeypatch, name, flags, words):
    if not flags:  # a path is checked before any browser is looked for
        monkeypatch.setenv("TOKENLANES_CHROMIUM", "no-such-browser")
    Image.new("RGB", (3, 3)).save(tmp_path / "mine.png")
    done = refused("picture", tmp_path / name, *flags)
    assert (done.returncode, words in done.stderr) == (2, True)
    assert [Image.open(path).size for path in tmp_path.iterdir()] == [(3, 3)]


@pytest.mark.parametrize("end", [30_001, 66_863, 299_500, 299_501, 666_897])
@pytest.mark.parametrize("speed", [0.5, 1])
def test_the_advice_on_too_long_a_gif_can_be_followed(end, speed):
    with pytest.raises(InputError) as refusal:
        pictures._instants(PageState.from_text({"speed": speed}), end)
    advised = dict(re.findall(r"--(\w+) ([\d.]*\d)", str(refusal.value)))
    assert pictures._instants(PageState.from_text(advised), end)[-1] == end


SLIDE = """() => [
  [...document.querySelectorAll("button:not(.term, .choice, .candidate), select")]
    .filter((each) => each.checkVisibility()).length,
  document.documentElement.scrollHeight - innerHeight,
  document.querySelector(".column").offsetHeight,
  parseFloat(getComputedStyle(document.documentElement).fontSize),
]"""


@pytest.mark.parametrize(
    "keys",
    some([{}, {"preset": "real_stall"}, {"lesson": "stall"}, {"show": "none", "view": "odds"}]),
)
def test_a_slide_is_filled_with_readable_type_and_has_no_buttons(keys):
    def measure():
        state, canvas = PageState.from_text({"controls": "none"} | keys), pictures.Canvas(960, True)
        with pictures._open(state, canvas, 2, "still") as page:
            pictures._shoot(page, canvas, 0)
            # By its end, a lesson has grown by its answer and its pinned run.
            return pictures._shoot(page, canvas, 20_000).size, page.evaluate(SLIDE)

    with ThreadPoolExecutor(1) as thread:
        size, (buttons, overflow, height, rem) = thread.submit(measure).result()
    assert (size, buttons, overflow, height) == ((1920, 1080), 0, 0, 540)
    assert 2 * 0.75 * rem >= (18 if "lesson" in keys else 20), (
        "the smallest type, in pixels of 1,080"
    )
