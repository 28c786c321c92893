from collections.abc import Iterator
from urllib.parse import urlsplit

from playwright.sync_api import Request

from benchmarks import Bench, Result


def measure(bench: Bench) -> Iterator[Result]:
    requests: list[Request] = []
    frames: list[str | bytes] = []
    with bench.tab(bench.hosts["live"]) as scene:
        scene.page.on("request", lambda request: requests.append(request))
        scene.page.on("websocket", lambda ws: ws.on("framereceived", lambda f: frames.append(f)))
        scene.open().page.wait_for_load_state("networkidle")
        fetched = [request for request in requests if request.url.startswith("http")]
        sizes = [request.sizes() for request in fetched]
    received = sum(size["responseBodySize"] + size["responseHeadersSize"] for size in sizes)
    total = received + sum(map(len, frames))
    outside = sum(urlsplit(request.url).hostname != "127.0.0.1" for request in fetched)
    yield Result("live: first visit, on the wire", total / 1000, "kB", at_most=900)
    yield Result("  requests to outside hosts", outside, "", at_most=0)
