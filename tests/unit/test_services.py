"""The live app's answers, with no socket in between."""

import asyncio
import json
import os
from concurrent.futures import ThreadPoolExecutor

import pytest

from sim.scenario import Scenario
from widgets.hosts.live import services, workers

SETTINGS = Scenario().filled_in().values()
LONG_SWEEP = {"settings": SETTINGS | {"reply_tokens": 20_000}, "points": [{"seed": 1}] * 50}


class Page:
    def __init__(self):
        self.answers, self.is_open = asyncio.Queue(), True
        self.visit = services.Visit(services.Offer(), self.answers.put_nowait, lambda: self.is_open)

    def send(self, **message):
        self.visit.receive(json.dumps(message))

    async def answer(self):
        return json.loads(await asyncio.wait_for(self.answers.get(), 60))


def play(story):
    with ThreadPoolExecutor(1) as thread:  # Playwright may have this thread's event loop
        return thread.submit(lambda: asyncio.run(story(Page()))).result()


@pytest.mark.parametrize(
    ("service", "request_", "words"),
    [
        ("simulate", {"settings": SETTINGS | {"latency_ms": -1}}, "latency_ms cannot be -1"),
        ("simulate", {}, "The server failed to do that (KeyError)"),
        ("metrics", {"settings": SETTINGS, "points": [{}] * 101}, "may have 100 points"),
        ("open", {"name": "a.txt", "content": "SGk="}, "a.txt cannot be read"),
        ("open", {"name": "a.txt", "content": "S"}, "The server failed"),
        ("dance", {}, "The server failed"),
    ],
)
def test_every_request_gets_an_answer_and_the_next_one_works(service, request_, words):
    async def story(page):
        page.send(id=1, service=service, request=request_)
        assert words in (await page.answer())["error"]
        page.send(id=2, service="simulate", request={"settings": SETTINGS})
        assert (await page.answer())["result"]["metrics"]["streaming"]["ttft_ms"] == 263

    play(story)


@pytest.mark.parametrize("ending", ["withdrawn", "closed"])
def test_a_sweep_that_nobody_waits_for_stops(monkeypatch, ending):
    jobs = []

    async def story(page):
        async def run(job, *arguments):
            jobs.append(job)
            if len(jobs) == 3 and ending == "withdrawn":
                page.send(id=1)
            page.is_open = ending != "closed" or len(jobs) < 3
            await asyncio.sleep(0)
            return [None]

        monkeypatch.setattr(workers, "run", run)
        page.send(id=1, service="metrics", request=LONG_SWEEP)
        await asyncio.sleep(0.1)

    play(story)
    assert len(jobs) == 3


def test_a_slider_is_answered_before_another_visitors_sweeps():
    async def story(page):
        other = Page()
        for number in range(8):
            other.send(id=number, service="metrics", request=LONG_SWEEP)
        for tokens in (200, 20_000):
            page.send(
                id=1, service="simulate", request={"settings": SETTINGS | {"reply_tokens": tokens}}
            )
            assert (await page.answer())["result"]["usage"]["reply_tokens"] == tokens
        assert other.answers.empty()

    play(story)


def test_a_worker_that_dies_is_replaced():
    async def story(_):
        with pytest.raises(workers.BrokenProcessPool):
            await workers.run(os._exit, 1)
        assert await workers.run(abs, -2) == 2

    play(story)
