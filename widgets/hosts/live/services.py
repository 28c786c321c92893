"""What the live page may ask of Python.

A request carries all that it needs, so a new session can take over from one that was lost.
"""

import asyncio
import json
import logging
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from inspect import isawaitable
from typing import Any
from urllib.parse import parse_qsl

from sim import InputError
from sim.recordings.capture import readable
from sim.recordings.replay import Replay
from sim.scenario import Scenario
from sim.text import own_words
from sim.text.presets import DEFAULT_TOKENIZER, PRESETS, Preset
from sim.words import say, speaking
from widgets.course.course import BUILT_IN, Course
from widgets.hosts.live import jobs, workers
from widgets.hosts.static import static
from widgets.page import page_data
from widgets.state.page_state import DROPPED, FILE, OWN, PageState

Request = dict[str, Any]
_MOST_POINTS = 100
# A run of this many tokens takes about 4 ms, which other visitors do not notice.
_QUICK_TOKENS = 1000
# A sweep goes to a worker in jobs of about this many tokens, and can stop between any two.
_JOB_TOKENS = 20_000


@dataclass(frozen=True)
class Offer:
    """What the command line chose for all visitors."""

    tokenizer: str = DEFAULT_TOKENIZER
    """No page makes the server open a path or an address."""
    public_host: str | None = None
    file: Replay | None = None
    css: str = ""
    course: Course = BUILT_IN
    lang: str = "en"


def _export(keys: dict[str, str], own: Preset | None, file: Replay | None, offer: Offer) -> str:
    state = PageState.from_text({"lang": offer.lang} | keys, own, file, offer.course)
    return static.static_page(replace(state, css=offer.css)).decode()


class Visit:
    """Answers one page. `is_open` tells whether that page is still there."""

    def __init__(
        self,
        offer: Offer,
        send: Callable[[str], None],
        is_open: Callable[[], bool],
        lang: str = "en",
    ) -> None:
        self._offer = offer
        self._send = send
        self._is_open = is_open
        self._lang = lang
        self._working: dict[int, asyncio.Task[None]] = {}
        self._turn = asyncio.Lock()
        self._last_cut: tuple[Request, Preset] | None = None

    def receive(self, text: str) -> None:
        """Takes `{id, service, request}`, or `{id}` alone, which withdraws that request."""
        message = json.loads(text)
        number = message["id"]
        if earlier := self._working.pop(number, None):
            earlier.cancel()
        if "service" in message:
            catalogue = self._offer.course.languages[self._lang].catalogue
            with speaking(catalogue), self._answering(message) as answer:
                result = SERVICES[message["service"]](self, message["request"])
                if isawaitable(result):
                    self._working[number] = asyncio.create_task(self._finish(message, result))
                else:
                    answer(result)

    async def _finish(self, message: Request, work: Awaitable[Any]) -> None:
        with self._answering(message) as answer:
            answer(await work)

    @contextmanager
    def _answering(self, message: Request) -> Iterator[Callable[[Any], None]]:
        """Yields a function that sends the result. Whatever fails is sent in its place."""

        def send(**answer: Any) -> None:
            self._working.pop(message["id"], None)
            # One string: Bokeh's serialiser is slow over long lists.
            self._send(json.dumps({"id": message["id"], **answer}, allow_nan=False))

        try:
            yield lambda result: send(result=result)
        except InputError as error:
            send(error=str(error))
        except Exception as error:
            logging.getLogger(__name__).exception("A request for %r failed.", message["service"])
            send(error=say("notice.server_failed", kind=type(error).__name__))

    async def _in_worker(
        self, job: Callable[..., workers.Result], *arguments: Any
    ) -> workers.Result:
        """One job at a time for each visit, so that visitors take turns."""
        async with self._turn:
            if not self._is_open():
                raise InputError("The page has gone.")
            return await workers.run(job, *arguments)

    async def _own(self, words: Request | None) -> Preset | None:
        if not words:
            return None
        if not self._last_cut or self._last_cut[0] != words:
            prompt, reply = (readable(words.get(name, "")) for name in ("prompt", "reply"))
            # In a thread, since the first use waits for a download.
            cut = await asyncio.to_thread(own_words.cut, prompt, reply, self._offer.tokenizer)
            self._last_cut = (words, cut)
        return self._last_cut[1]

    async def _scenario(self, request: Request) -> tuple[Request, Preset | None]:
        settings = request["settings"]
        if (name := settings["preset"]) in PRESETS:
            return settings, None
        text = await self._own(request["words"]) if name == OWN else self._offer.course.texts[name]
        return settings | {"preset": Scenario.preset}, text

    def _simulate(self, request: Request) -> Any:
        """A preset's short run is answered at once, in time for the page's next frame."""
        settings = request["settings"]
        if settings["preset"] in PRESETS and settings["reply_tokens"] <= _QUICK_TOKENS:
            return jobs.timeline(settings, None)
        return self._simulate_later(request)

    async def _simulate_later(self, request: Request) -> Any:
        settings, own = await self._scenario(request)
        if settings["reply_tokens"] <= _QUICK_TOKENS:
            return jobs.timeline(settings, own)
        return await self._in_worker(jobs.timeline, settings, own)

    async def _metrics(self, request: Request) -> list[Any]:
        points = request["points"]
        if len(points) > _MOST_POINTS:
            raise InputError(f"A curve may have {_MOST_POINTS} points.")
        settings, own = await self._scenario(request)
        longest = max((settings | point)["reply_tokens"] for point in points)
        size = max(1, _JOB_TOKENS // longest)
        metrics = []
        for start in range(0, len(points), size):
            metrics += await self._in_worker(
                jobs.metrics, settings, points[start : start + size], own
            )
        return metrics

    def _odds(self, _: Request) -> Any:
        return page_data.odds()

    async def _cut(self, words: Request) -> Any:
        own = await self._own(words)
        course = self._offer.course
        return own and await asyncio.to_thread(page_data.own_words_data, own, course, self._lang)

    async def _open(self, file: Request) -> dict[str, Any]:
        replies = (await self._in_worker(jobs.replay, file)).family(DROPPED)
        return await asyncio.to_thread(lambda: {n: each.as_data() for n, each in replies.items()})

    async def _export(self, request: Request) -> str:
        keys = dict(parse_qsl(request["query"].removeprefix("?"), keep_blank_values=True))
        replies = self._offer.file.family(FILE) if self._offer.file else {}
        if dropped := request.get("file"):
            replies |= (await self._in_worker(jobs.replay, dropped)).family(DROPPED)
        # An export holds the one reply that it shows.
        if file := replies.get(keys.get("preset", "")):
            file = replace(file, others=())
            keys["preset"] = FILE
        own = await self._own(request.get("words"))
        return await self._in_worker(_export, keys, own, file, self._offer)


# Each returns its result, or an awaitable if that takes a while.
SERVICES: dict[str, Callable[[Visit, Request], Any]] = {
    "simulate": Visit._simulate,
    "metrics": Visit._metrics,
    "odds": Visit._odds,
    "cut": Visit._cut,
    "open": Visit._open,
    "export": Visit._export,
}
