"""The page, as tests and the benchmark drive it."""

import re
from collections.abc import Sequence
from typing import Any
from urllib.parse import urlencode

from playwright.sync_api import Frame, Locator, Page

SCENE = "(await import('#widgets/hosts/static/static.js')).scene"
_VIEW = """(element) => Bokeh.index.roots.find((root) => element.contains(root.el))"""
_ROWS = f"""(element, name) => {{
  const {{ data }} = ({_VIEW})(element).model.renderers
    .map((each) => each.data_source).find((source) => source.name === name);
  const columns = Object.keys(data);
  const row = (_, i) => Object.fromEntries(columns.map((column) => [column, data[column][i]]));
  return [...data[columns[0]]].map(row);
}}"""
_PIXEL = f"""(element, [x, y]) => {{
  const {{ frame, el }} = ({_VIEW})(element);
  const {{ left, top }} = el.getBoundingClientRect();
  return [left + frame.x_scale.compute(x), top + frame.y_scale.compute(y)];
}}"""
_RANGE = f"""(element) => {{
  const {{ start, end }} = ({_VIEW})(element).model.x_range;
  return [start, end];
}}"""

_WATCH = """(ids) => new Promise((resolve) => {
  const scene = document.getElementById("scene");
  const read = (id) => {
    const element = document.querySelector(`[data-testid=${id}]`);
    return [id, element.hidden ? null : element.textContent];
  };
  const frames = [];
  const look = () => {
    frames.push({ ...Object.fromEntries(ids.map(read)), wall: performance.now() });
    if ("playing" in scene.dataset) requestAnimationFrame(() => setTimeout(look));
    else resolve(frames);
  };
  document.querySelector("[data-ref=play]").click();
  requestAnimationFrame(() => setTimeout(look));
})"""


def milliseconds(text: str) -> float:
    number, unit = text.replace(",", "").split()[-2:]
    return float(number) * {"ms": 1, "s": 1000}[unit]


def leading_number(text: str) -> int:
    return int(text.split()[0].replace(",", ""))


class ScenePage:
    def __init__(self, page: Page, url: str, frame: Frame | None = None) -> None:
        self.page, self.url, self.frame = page, url, frame or page.main_frame

    def open(self, query: str = "", **keys: object) -> "ScenePage":
        query = query or urlencode(keys)
        self.page.goto(self.url + (f"?{query}" if query else ""))
        return self.ready()

    def ready(self) -> "ScenePage":
        self.frame.wait_for_selector("#scene[data-ready]", state="attached")
        self.settle()
        return self

    def seek(self, t: float) -> "ScenePage":
        """For the static page alone."""
        self.frame.evaluate(f"async (t) => {SCENE}.player.seek(t)", t)
        return self

    def settle(self) -> None:
        self.frame.evaluate(
            "() => new Promise((r) => requestAnimationFrame(() => requestAnimationFrame(r)))"
        )

    def __getitem__(self, test_id: str) -> Locator:
        return self.frame.get_by_test_id(test_id)

    def text(self, test_id: str) -> str:
        self.settle()
        # Quoted tokens are set off by invisible marks of direction.
        return re.sub("[\u2068\u2069]", "", self[test_id].text_content() or "")

    def ms(self, test_id: str) -> float:
        return milliseconds(self.text(test_id))

    def count(self, test_id: str) -> int:
        return leading_number(self.text(test_id))

    def playback(self) -> "ScenePage":
        """Unfolds Step, Restart, Stop, the speed and the modes."""
        self.button("Playback controls").click()
        return self

    def touch(self, *moves: Sequence[Sequence[float]]) -> None:
        """Puts fingers down at the first points, moves them through the others, and lifts them."""
        devtools = self.page.context.new_cdp_session(self.page)
        for step, fingers in enumerate([*moves, []]):
            kind = "touchEnd" if not fingers else "touchMove" if step else "touchStart"
            points = [{"x": x, "y": y, "id": finger} for finger, (x, y) in enumerate(fingers)]
            devtools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    def button(self, name: str) -> Locator:
        return self.frame.get_by_role("button", name=name, exact=True)

    def box(self, name: str) -> Locator:
        return self[f"setting-{name}"].get_by_role("textbox")

    def slider(self, name: str) -> Locator:
        return self[f"setting-{name}"].get_by_role("slider")

    def type(self, name: str, value: object) -> None:
        self.box(name).fill(str(value))
        self.box(name).press("Enter")

    def plot(self, name: str | Locator) -> Locator:
        self.settle()
        return self[name] if isinstance(name, str) else name

    def rows(self, plot: str | Locator, source: str) -> list[dict[str, Any]]:
        """What one source of a Bokeh plot holds."""
        return list(self.plot(plot).evaluate(_ROWS, source))

    def labels(self, plot: str, source: str) -> list[str]:
        return [row["text"] for row in self.rows(plot, source)]

    def notes(self) -> str:
        return " | ".join(self.labels("waterfall", "notes"))

    def pixel(self, plot: str | Locator, x: float, y: float) -> list[float]:
        """Where a place in a plot's data is in the window."""
        return list(self.plot(plot).evaluate(_PIXEL, [x, y]))

    def x_range(self, plot: str | Locator = "waterfall") -> list[float]:
        return list(self.plot(plot).evaluate(_RANGE))

    def colour(self, role: str) -> str:
        script = "(role) => getComputedStyle(document.body).getPropertyValue(`--${role}`).trim()"
        return str(self.frame.evaluate(script, role))

    def note_traffic(self) -> list[object]:
        """A list that gains an entry whenever the page sends anything."""
        sent: list[object] = []
        self.page.on("request", lambda request: sent.append(request))
        self.page.on("websocket", lambda ws: ws.on("framesent", lambda frame: sent.append(frame)))
        return sent

    def watch(self, *test_ids: str) -> list[dict[str, Any]]:
        """Presses Play, and notes these elements' texts in every frame until it stops."""
        return list(self.frame.evaluate(_WATCH, list(test_ids)))
