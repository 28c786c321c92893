"""A PNG of one moment or a GIF of the run, drawn by the static page in a real browser."""

import io
import math
import tempfile
import textwrap
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

from PIL import Image
from PIL.PngImagePlugin import PngInfo
from playwright.sync_api import Page, sync_playwright
from tqdm import tqdm

from sim import InputError
from sim.recordings.replay import Replay
from sim.words import localized, say, speaking
from widgets.embed import heights, snippet
from widgets.hosts.export import browser
from widgets.hosts.static import static
from widgets.hosts.system import files
from widgets.state.display import VIEWS, Display
from widgets.state.page_state import PageState

MOST_FRAMES = 600
_FRAME_MS = 50
_LAST_FRAME_MS = 2500
_END = """async () => (await import("#widgets/hosts/static/static.js")).scene.player.end"""
_SHOW = """async (t) => {
  (await import("#widgets/hosts/static/static.js")).scene.player.seek(t);
  for (const _ of [1, 2]) await new Promise(requestAnimationFrame);
}"""
# The largest type at which the scene fits, in a slide that is at least so many rem across.
# It only ever shrinks, so a GIF's type changes only if its words outgrow the slide.
_FILL_SLIDE = """async (least) => {
  const page = document.documentElement;
  for (let across = Number(page.dataset.slide ?? least); across <= 120; across++) {
    page.dataset.slide = across;
    page.style.fontSize = `${innerWidth / across}px`;
    for (const _ of [1, 2, 3]) await new Promise(requestAnimationFrame);
    if (page.scrollHeight <= innerHeight) break;
  }
}"""


@dataclass(frozen=True)
class Canvas:
    width: int
    """In CSS pixels."""
    is_slide: bool = False

    def height_for(self, state: PageState) -> int:
        if self.is_slide:
            return round(self.width * 9 / 16)
        return heights.of_frame(state)[self.width <= snippet.NARROW_UP_TO]


@contextmanager
def _open(state: PageState, canvas: Canvas, sharpness: int, kind: str) -> Iterator[Page]:
    still = replace(state, display=state.display.but(autoplay=False))
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        page = browser.launch(playwright).new_page(
            viewport={"width": canvas.width, "height": canvas.height_for(still)},
            device_scale_factor=sharpness,
        )
        path = Path(folder) / "picture.html"
        path.write_bytes(static.static_page(still))
        page.goto(path.as_uri())
        page.wait_for_selector("#scene[data-ready]", state="attached")
        page.evaluate("(kind) => (document.getElementById('scene').dataset.picture = kind)", kind)
        yield page


def _shoot(page: Page, canvas: Canvas, t: float, *, transparent: bool = False) -> Image.Image:
    page.evaluate(_SHOW, t)
    if canvas.is_slide:
        # The journey from the model to the chats runs sideways only in the wide layout.
        journey = page.locator("#scene:is([data-show~=model], [data-show~=lanes])").count()
        page.evaluate(_FILL_SLIDE, 44 if journey else 34)
    shot = page.screenshot(full_page=not canvas.is_slide, omit_background=transparent)
    return Image.open(io.BytesIO(shot))


def _alt_text(page: Page, state: PageState, kind: str) -> str:
    if not state.display.show and state.display.view in VIEWS:
        words = textwrap.shorten(page.get_by_test_id("drawer").inner_text(), 300, placeholder="…")
        return say(
            f"markup.alt.{kind}.view", view=say(f"markup.view.{state.display.view}"), words=words
        )
    outcome = page.get_by_test_id("plan").text_content()
    return say(f"markup.alt.{kind}.reply", prompt=state.text.prompt, outcome=outcome)


def _before_its_run(state: PageState) -> PageState:
    """Any later moment would answer a question to predict. Parts that are still empty go."""
    show = state.display.show
    empty = ("model", "outcome", "arrivals", "waterfall")
    parts = tuple(part for part in show if part not in empty) if "panes" in show else show
    return replace(state, display=state.display.but(t=0, show=parts, pin=None))


def _png(state: PageState, canvas: Canvas, out: io.BytesIO) -> str:
    if state.display.predict and state.display.t is None:
        state = _before_its_run(state)
    with _open(state, canvas, sharpness=2, kind="still") as page:
        end = page.evaluate(_END)
        t = min(end, end * 0.6 if state.display.t is None else state.display.t)
        signature = PngInfo()
        signature.add_text("Software", files.MAKER)
        _shoot(page, canvas, t, transparent=True).save(out, "PNG", pnginfo=signature, optimize=True)
        written, shown = (
            str(page.get_by_test_id(f"tokens-{name}").text_content()).split()[0]
            for name in ("generated", "displayed")
        )
        key = "markup.alt.landed" if isinstance(state.text, Replay) else "markup.alt.moment"
        moment = say(key, time=localized(f"{t / 1000:,.2f}"), written=written, shown=shown)
        return _alt_text(page, state, "still") + f" {moment}" * bool(state.display.show)


def _advice(start: float, end: float) -> str:
    """Flags that bring a GIF within the limit."""
    fastest = Display.param.speed.bounds[1]
    most_ms = (MOST_FRAMES - 1) * _FRAME_MS
    enough = math.ceil((end - start) / most_ms * 10) / 10
    if enough <= fastest:
        return f"Give --speed {enough:g}, or shorten the run."
    later = math.ceil(end - most_ms * fastest)
    return f"Shorten the run, or show its end alone with --speed {fastest:g} --t {later}."


def _instants(state: PageState, end: float) -> list[float]:
    start = min(end, state.display.t or 0)
    step = _FRAME_MS * state.display.speed
    count = math.ceil((end - start) / step) + 1
    if count > MOST_FRAMES:
        raise InputError(
            f"this GIF would have {count:,} frames, and {MOST_FRAMES} are allowed."
            f" {_advice(start, end)}"
        )
    return [min(end, start + index * step) for index in range(count)]


def _gif(state: PageState, canvas: Canvas, out: io.BytesIO) -> str:
    with _open(state, canvas, sharpness=1, kind="moving") as page:
        instants = _instants(state, page.evaluate(_END))
        count = len(instants)
        width = canvas.width
        shots = [_shoot(page, canvas, t) for t in tqdm(instants, unit="frame", desc="Drawing")]
        alt_text = _alt_text(page, state, "moving")
    # One palette for all frames, so that only what moves is stored again.
    samples = shots[:: math.ceil(count / 8)] + shots[-1:]
    sheet = Image.new("RGB", (width, shots[0].height * len(samples)))
    for row, sample in enumerate(samples):
        sheet.paste(sample, (0, row * shots[0].height))
    palette = sheet.quantize(255, Image.Quantize.MEDIANCUT, kmeans=2)

    def frames() -> Iterator[Image.Image]:
        while shots:
            yield shots.pop(0).convert("RGB").quantize(palette=palette, dither=Image.Dither.NONE)

    rest = frames()
    durations = [_FRAME_MS] * (count - 1) + [_LAST_FRAME_MS]
    next(rest).save(
        out,
        "GIF",
        save_all=True,
        append_images=rest,
        duration=durations,
        loop=0,
        comment=files.MAKER,
    )
    return alt_text


def _is_ours(file: bytes) -> bool:
    try:
        info = Image.open(io.BytesIO(file)).info
    except OSError:
        return False
    return info.get("Software") == files.MAKER or info.get("comment") == files.MAKER.encode()


def draw(path: Path, state: PageState, canvas: Canvas) -> str:
    """Writes the picture, and returns its alt text."""
    maker = {".png": _png, ".gif": _gif}.get(path.suffix.lower())
    if maker is None:
        raise InputError(f"the file cannot be {str(path)!r}: its name must end in .png or .gif.")
    files.check_free(path, _is_ours)
    files.check_writable(path)
    out = io.BytesIO()
    with speaking(state.language.catalogue):
        alt_text = maker(state, canvas, out)
    files.write(path, out.getvalue())
    return alt_text
