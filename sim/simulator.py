"""The discrete-event simulation: one model and one network on one SimPy clock."""

from collections import deque
from collections.abc import Generator
from typing import Any

import numpy as np
import simpy

from sim.scenario import Scenario
from sim.stages import Chunker, Jitter, Pace, Stall, index_at_percent
from sim.timeline import Lane, Timeline, frozen

Process = Generator[simpy.Event, Any, None]


class Clock(simpy.Environment):
    def until(self, instant: float) -> simpy.Timeout:
        """Waits for an instant and yields it exactly; `now` is a sum, and may be a bit off."""
        return simpy.Timeout(self, max(0.0, instant - self.now), instant)


class Receiver:
    """The far end of a lane, which notes each packet that lands."""

    def __init__(self) -> None:
        self.packets: list[tuple[int, float, float, float]] = []

    def lane(self) -> Lane:
        last_token, *instants = zip(*self.packets, strict=True)
        return Lane(frozen(last_token, np.int64), *map(frozen, instants))


class Network:
    """Carries the packets of both lanes in the order sent, so none overtakes another."""

    def __init__(self, clock: Clock, latency_ms: float, stall: Stall, jitter: Jitter) -> None:
        self.clock, self.latency_ms, self.stall, self.jitter = clock, latency_ms, stall, jitter
        self.sent: deque[tuple[Receiver, int, float]] = deque()
        self.wake = clock.event()

    def send(self, receiver: Receiver, last_token: int, ready: float) -> None:
        self.sent.append((receiver, last_token, ready))
        if not self.wake.triggered:
            self.wake.succeed()

    def carry(self) -> Process:
        landed = 0.0
        while True:
            if not self.sent:
                self.wake = self.clock.event()
                yield self.wake
            receiver, last_token, ready = self.sent.popleft()
            departed = self.stall.departure(ready)
            due = departed + self.latency_ms + self.jitter.delay(last_token)
            if due > landed:
                landed = yield self.clock.until(due)
            receiver.packets.append((last_token, ready, departed, landed))


class Run:
    """One request, from Send to the last landing."""

    def __init__(self, scenario: Scenario) -> None:
        self.scenario = scenario
        self.clock = Clock()
        self.tokens = scenario.reply_length
        prefill_ms = scenario.prompt_length * 1000 / scenario.prefill_tokens_per_second
        self.pace = Pace(
            scenario.latency_ms + scenario.queue_ms + prefill_ms, scenario.tokens_per_second
        )
        stall_start = self.pace.written(index_at_percent(scenario.stall_at_percent, self.tokens))
        self.stall = Stall(stall_start, stall_start + scenario.stall_ms)
        jitter = Jitter(scenario.jitter_ms, scenario.seed)
        self.network = Network(self.clock, scenario.latency_ms, self.stall, jitter)
        self.streaming, self.buffered = Receiver(), Receiver()
        self.written: list[float] = []

    def serve(self) -> Process:
        self.arrived: float = yield self.clock.until(self.scenario.latency_ms)
        self.prefill_began: float = yield self.clock.until(self.arrived + self.scenario.queue_ms)
        lanes = (
            (Chunker(self.scenario.chunk_tokens, self.tokens), self.streaming),
            (Chunker(self.tokens, self.tokens), self.buffered),
        )
        for index in range(self.tokens):
            written = yield self.clock.until(self.pace.written(index))
            self.written.append(written)
            for chunker, receiver in lanes:
                if chunker.closes_packet(index):
                    self.network.send(receiver, index, written)


def simulate(scenario: Scenario) -> Timeline:
    run = Run(scenario)
    run.clock.process(run.network.carry())
    run.clock.process(run.serve())
    run.clock.run()
    return Timeline(
        arrived=run.arrived,
        prefill_began=run.prefill_began,
        written=frozen(run.written),
        stall=(run.stall.start_ms, run.stall.end_ms) if scenario.stall_ms else None,
        streaming=run.streaming.lane(),
        buffered=run.buffered.lane(),
    )
