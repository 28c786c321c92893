import asyncio
import gzip
import re
import time
from collections.abc import Awaitable, Callable, Iterator
from concurrent.futures import ThreadPoolExecutor

from tornado.httpclient import AsyncHTTPClient
from tornado.websocket import websocket_connect

from benchmarks import Bench, Result
from benchmarks.playback import PROBES
from tests.support.processes import TOKENLANES, free_port, in_own_process, serving

_PULL = ('{"msgid":"1","msgtype":"PULL-DOC-REQ"}', "{}", "{}")


async def _fetch(url: str) -> bytes:
    client = AsyncHTTPClient(max_clients=1000)
    headers = {"Accept-Encoding": "gzip"}
    return (
        await client.fetch(url, headers=headers, decompress_response=False, request_timeout=60)
    ).body


async def _live_visit(url: str) -> None:
    """The page, then its session's document over a socket. Scripts are not fetched."""
    token = re.search(r'"token":"([^"]+)"', gzip.decompress(await _fetch(url)).decode())
    assert token
    socket = await websocket_connect(f"ws{url[4:]}ws", subprotocols=["bokeh", token[1]])
    for part in _PULL:
        await socket.write_message(part)
    while "roots" not in str(message := await socket.read_message()):
        assert message is not None
    socket.close()


def _crowd(visit: Callable[[], Awaitable[object]], size: int) -> tuple[float, int]:
    async def arrive() -> tuple[float, int]:
        start = time.perf_counter()
        outcomes = await asyncio.gather(*(visit() for _ in range(size)), return_exceptions=True)
        return time.perf_counter() - start, sum(isinstance(each, Exception) for each in outcomes)

    with ThreadPoolExecutor(1) as thread:  # Playwright has this thread's event loop
        return thread.submit(asyncio.run, arrive()).result()


def measure(bench: Bench) -> Iterator[Result]:
    flags = ["--no-browser", "--address", "127.0.0.1", "--port", str(free_port())]
    with serving([*TOKENLANES, "classroom", *flags]) as served:
        seconds, errors = _crowd(lambda: _fetch(served.url), 300)
    yield Result("300 students at once: the last is served after", seconds, "s", at_most=3)
    yield Result("  errors", errors, "", at_most=0)
    seconds, errors = _crowd(lambda: _live_visit(bench.hosts["live"]), 100)
    yield Result("100 at the live app: the last has a session after", seconds, "s", at_most=5)
    yield Result("  errors", errors, "", at_most=0)

    with bench.tab(bench.hosts["static"]) as scene:
        scene.open(view="sweep", vary="prompt_tokens", reply_tokens=200)
        scene["sweep-curves"].get_by_text("Total time").wait_for()
        scene.page.add_script_tag(path=PROBES)
        fps = scene.page.evaluate("probes.sweepRedraws('latency_ms', 4000)")
    yield Result("A 50-point sweep under a dragged slider", fps, "fps", at_least=30)

    start = time.perf_counter()
    axes = ["--vary", "latency_ms=0:1000:40", "--vary", "tokens_per_second=5:500:40:log"]
    in_own_process("sweep", *axes, "--reply-tokens", 200, check=True)
    yield Result("A 40 × 40 sweep from the shell", time.perf_counter() - start, "s", at_most=3)
