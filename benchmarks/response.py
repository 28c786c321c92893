from collections.abc import Iterator, Sequence
from statistics import median

from benchmarks import Bench, Result
from benchmarks.playback import PROBES
from tests.support.scene import ScenePage

TARGET_MS = {"live": 50, "static": 33}


def drag_latency(scene: ScenePage, stops: Sequence[int]) -> float:
    wanted = f"network {stops[-1] * 10} ms"
    script = "([stops, wanted]) => probes.slide('latency_ms', stops, wanted)"
    return float(scene.page.evaluate(script, [list(stops), wanted]))


def measure(bench: Bench) -> Iterator[Result]:
    for host, url in bench.hosts.items():
        for tokens, hidden in ((200, 0), (200, 200_000), (20_000, 0)):
            target = TARGET_MS[host] if tokens == 200 else None
            with bench.tab(url) as scene:
                scene.open(reply_tokens=tokens, reasoning_tokens=hidden)
                scene.page.add_script_tag(path=PROBES)
                single = median(drag_latency(scene, [stop]) for stop in range(10, 40))
                dragged = median(drag_latency(scene, range(1, end)) for end in range(60, 65))
            name = (
                f"{host}: slider to redrawn waterfall, {tokens:,} tokens"
                + ", 200,000 hidden" * bool(hidden)
            )
            yield Result(name, single, "ms", at_most=target)
            yield Result("  after a fast drag", dragged, "ms", at_most=target)
