from concurrent.futures import ThreadPoolExecutor

import pytest
from PIL import Image, ImageChops, ImageSequence

from tests.support.processes import in_own_process, tokenlanes

pytestmark = pytest.mark.usefixtures("browser")


def test_a_png_shows_the_moment_asked_for_and_alt_text_is_printed(tmp_path):
    path, pictures = tmp_path / "moment.png", []
    for t in (0, 1000):
        done = in_own_process("picture", path, "--t", t, "--width", 700, check=True)
        pictures.append(Image.open(path).convert("RGB"))
    assert pictures[0].width == 1400
    assert ImageChops.difference(*pictures).getbbox()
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
    ],
)
def test_what_cannot_be_drawn_is_refused(tmp_path, name, flags, words):
    Image.new("RGB", (3, 3)).save(tmp_path / "mine.png")
    done = refused("picture", tmp_path / name, *flags)
    assert (done.returncode, words in done.stderr) == (2, True)
    assert [Image.open(path).size for path in tmp_path.iterdir()] == [(3, 3)]
