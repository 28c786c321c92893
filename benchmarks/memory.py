import time
from collections.abc import Iterator

import psutil

from benchmarks import Bench, Result
from tests.support.processes import free_port, live_app

SESSION_EXPIRY_S = 40


def page_growth(bench: Bench) -> Iterator[Result]:
    with bench.tab(bench.hosts["live"]) as scene:
        scene.open(speed=10)
        devtools = scene.page.context.new_cdp_session(scene.page)

        def after(replays: int) -> tuple[float, int]:
            for _ in range(replays):
                scene.watch()
            devtools.send("HeapProfiler.collectGarbage")
            heap = devtools.send("Runtime.getHeapUsage")["usedSize"] / 1e6
            return heap, devtools.send("Memory.getDOMCounters")["nodes"]

        (heap, nodes) = after(20)
        (later_heap, later_nodes) = after(50)
    yield Result("Page heap growth over 50 replays", later_heap - heap, "MB", at_most=1)
    yield Result("  DOM nodes", later_nodes - nodes, "", at_most=0)


def server_growth(bench: Bench) -> Result:
    with live_app("--port", free_port()) as served, bench.tab(served.url) as scene:

        def after(visits: int) -> float:
            for _ in range(visits):
                scene.open()
            scene.page.goto("about:blank")
            time.sleep(SESSION_EXPIRY_S)
            return psutil.Process(served.process.pid).memory_info().rss / 1e6

        # The first visits fill the allocator's pools with sessions that wait to expire.
        before = after(80)
        growth = after(200) - before
    return Result("Server growth over 200 closed visits", growth, "MB", at_most=5)


def measure(bench: Bench) -> Iterator[Result]:
    yield from page_growth(bench)
    yield server_growth(bench)
