import gzip
from collections.abc import Iterator
from statistics import median

from playwright.sync_api import Page

from benchmarks import Bench, Result
from benchmarks.playback import PROBES
from tests.support.blog import PROSE, hosting, post
from tests.support.scene import ScenePage
from widgets.embed import snippet
from widgets.state.page_state import PageState

WATCH = """
window.shifted = 0;
new PerformanceObserver((list) => {
  for (const entry of list.getEntries()) shifted += entry.value;
}).observe({ type: "layout-shift", buffered: true });
new MutationObserver(() => {
  if (document.querySelector("[data-playing]")) window.startedAt ??= performance.now();
}).observe(document, { attributeFilter: ["data-playing"], subtree: true });
"""


SCROLL = """async (pixelsPerSecond) => {
  const frame = () => new Promise(requestAnimationFrame);
  const [start, end] = [await frame(), document.documentElement.scrollHeight - innerHeight];
  let [now, frames] = [start, 0];
  for (; scrollY < end - 1; frames++) {
    now = await frame();
    scrollTo(0, ((now - start) * pixelsPerSecond) / 1000);
  }
  return (frames * 1000) / (now - start);
}"""


def slow_down(page: Page, megabits: float) -> None:
    devtools = page.context.new_cdp_session(page)
    devtools.send("Network.enable")
    rate = megabits * 1e6 / 8
    link = {"latency": 150, "downloadThroughput": rate, "uploadThroughput": rate}
    devtools.send("Network.emulateNetworkConditions", {"offline": False, **link})


def odds_shown(bench: Bench) -> float:
    with bench.tab(f"{bench.hosts['static']}#show=none&controls=none&view=odds") as scene:
        slow_down(scene.page, 1.6)
        scene.page.goto(scene.url, wait_until="commit")
        shown = "document.querySelector('.candidate') && performance.now()"
        return float(scene.page.wait_for_function(shown).json_value())


def load(bench: Bench, megabits: float | None, keys: str = "") -> list[float]:
    """When the first text is painted, when it plays, and the layout shift to its end."""
    with bench.tab(bench.hosts["static"] + keys, autoplay=True) as scene:
        if megabits:
            slow_down(scene.page, megabits)
        scene.page.add_init_script(WATCH)
        scene.open().page.wait_for_function("window.startedAt")
        scene.button("Play").wait_for()
        painted = "performance.getEntriesByName('first-contentful-paint')[0].startTime"
        return list(scene.page.evaluate(f"[{painted}, startedAt, shifted]"))


def three_figures(bench: Bench) -> Iterator[Result]:
    frame = snippet.snippet("index.html#preset=textbook", PageState())
    (bench.site / "post.html").write_text(post(PROSE.join([frame] * 3), snippet.RESIZER), "utf-8")
    with bench.tab("", autoplay=True) as tab:
        page = tab.page
        page.add_init_script(WATCH)
        page.goto(f"{bench.hosts['static']}post.html")
        for element in page.locator("iframe").element_handles():
            element.evaluate("(frame) => frame.scrollIntoView()")
            scene = ScenePage(page, "", element.content_frame()).ready()
            scene.button("Pause").wait_for()
        scene.frame.add_script_tag(path=PROBES)
        frames = scene.frame.evaluate("probes.frames(4000)")
        fps = (len(frames) - 1) * 1000 / (frames[-1][0] - frames[0][0])
        playing = sum(each.locator("[data-playing]").count() for each in page.frames)
        yield Result("A post with three figures", fps, "fps", at_least=55)
        yield Result("  figures playing", playing, "", at_most=1)
        yield Result("  the post's layout shift", page.evaluate("shifted"), "", at_most=0)


def essay(bench: Bench) -> Iterator[Result]:
    """From top to bottom on a first visit, so the figures load and start to play on the way."""
    for name, width, height in (("a laptop's", 1280, 720), ("a phone's", 360, 740)):
        with hosting(bench.site, max_age=600) as origin, bench.tab("", autoplay=True) as tab:
            tab.page.set_viewport_size({"width": width, "height": height})
            tab.page.goto(f"{origin}/essay.html")
            fps = tab.page.evaluate(SCROLL, 500)
            fetched = "performance.getEntriesByType('navigation')[0].transferSize"
            size = sum(frame.evaluate(fetched) for frame in tab.page.frames) / 1000
        yield Result(f"Scrolling the essay at {name} size", fps, "fps", at_least=55)
        yield Result("  all of it, on the wire", size, "kB")


def measure(bench: Bench) -> Iterator[Result]:
    size = len(gzip.compress((bench.site / "index.html").read_bytes(), 6)) / 1000
    yield Result("The exported file, gzipped", size, "kB", at_most=530)
    for name, megabits, target in (("on loopback", None, 1000), ("at 1.6 Mbit/s", 1.6, 3500)):
        loads = [load(bench, megabits) for _ in range(5)]
        painted, playing, shifted = zip(*loads, strict=True)
        yield Result(f"Playing {name}", median(playing), "ms", at_most=target)
        yield Result("  first text painted", median(painted), "ms")
        yield Result(
            "  layout shift, loading and playing, in thousandths",
            max(shifted) * 1000,
            "",
            at_most=0,
        )
    for name, keys in (("two chats", "show=panes"), ("the wire", "show=none&view=wire")):
        started = median(load(bench, 1.6, f"#{keys}&controls=none")[1] for _ in range(5))
        yield Result(f"A figure of {name}, playing at 1.6 Mbit/s", started, "ms", at_most=1000)
    drawn = median(odds_shown(bench) for _ in range(5))
    yield Result("A figure of the odds, shown at 1.6 Mbit/s", drawn, "ms", at_most=1000)
    yield from three_figures(bench)
    yield from essay(bench)
