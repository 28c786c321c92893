import asyncio
import gzip
import re
import time
from collections.abc import Awaitable, Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory

from tornado.httpclient import AsyncHTTPClient
from tornado.websocket import websocket_connect

from benchmarks import Bench, Result
from benchmarks.playback import PROBES
from tests.support.processes import in_own_process
from tests.support.room import Socket, classroom

_PULL = ('{"msgid":"1","msgtype":"PULL-DOC-REQ"}', "{}", "{}")
_STUDENTS = 300
_NOTE_THE_COUNT = """(voted, all) => new MutationObserver(() => {
  if (parseInt(voted.textContent) === all) window.countedAt ??= Date.now();
}).observe(voted, { subtree: true, childList: true, characterData: true })"""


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
    for _ in _PULL:  # Bokeh listens only once it has greeted the page, in as many parts
        await socket.read_message()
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


def _a_class(bench: Bench) -> Iterator[Result]:
    """The teacher's page is a real one, so the time ends when its count has changed."""
    devices = iter(range(_STUDENTS))
    sockets: list[Socket] = []
    sent: list[float] = []

    async def join_and_vote() -> None:
        device = next(devices)
        socket, state = await Socket.join(room.url, str(device))
        sockets.append(socket)
        sent.append(time.time())
        await socket.ask(do="pick", vote_id=state["vote"]["id"], choice=device % 3)

    with (
        TemporaryDirectory() as folder,
        classroom(Path(folder), "--lesson", "sooner", before="ulimit -Sn 256") as room,
        bench.tab(room.teachers_url) as teacher,
    ):
        seconds, errors = _crowd(lambda: _fetch(room.url), _STUDENTS)
        yield Result("300 students at once: the last is served after", seconds, "s", at_most=3)
        yield Result("  errors", errors, "", at_most=0)
        teacher.open().button("Open the vote").click()
        teacher["voted"].get_by_text("0 have voted").wait_for()
        teacher["voted"].evaluate(_NOTE_THE_COUNT, _STUDENTS)
        seconds, errors = _crowd(join_and_vote, _STUDENTS)
        counted_at = teacher.page.wait_for_function("window.countedAt").json_value() / 1000
        teacher.button("Reveal").click()
        teacher["votes"].first.wait_for()
        tally = [int(count) for count in teacher["votes"].all_inner_texts()]
    yield Result("300 phones join and vote at once, in", seconds, "s", at_most=3)
    lost = errors + sum(abs(count - _STUDENTS // 3) for count in tally)
    yield Result("  votes lost or miscounted", lost, "", at_most=0)
    yield Result("  the count follows the last vote by", counted_at - max(sent), "s", at_most=1)


def measure(bench: Bench) -> Iterator[Result]:
    yield from _a_class(bench)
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
