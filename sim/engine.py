"""The discrete-event simulation: one model and one network on one SimPy clock."""

from collections import deque
from collections.abc import Generator
from math import inf
from typing import Any

import simpy

from sim.cost import usage
from sim.model import Model
from sim.phases import phases_until
from sim.scenario import Scenario
from sim.screen import Screen
from sim.stages import Chunker, Filter, Onward, Packet, Proxy, draw, rate_limited
from sim.text.presets import PRESETS, Preset
from sim.timeline import Span, Timeline, Tokens, column

Process = Generator[simpy.Event, Any, None]


class Clock(simpy.Environment):
    def until(self, instant: float) -> simpy.Timeout:
        """Waits for an instant and yields it exactly; `now` is a sum, and may be a bit off."""
        delay = instant - self.now
        return simpy.Timeout(self, delay if delay > 0 else 0, instant)


class Network:
    """Carries the packets of both lanes in the order sent, so none overtakes another."""

    def __init__(self, clock: Clock, scenario: Scenario, stall: Span | None) -> None:
        self.clock = clock
        self.scenario = scenario
        self.stall = stall
        self.sent: deque[tuple[Screen, Packet]] = deque()
        self.wake = clock.event()

    def to(self, screen: Screen) -> Onward:
        def send(packet: Packet) -> None:
            self.sent.append((screen, packet))
            if not self.wake.triggered:
                self.wake.succeed()

        return send

    def carry(self) -> Process:
        latency = self.scenario.latency_ms
        jitter = self.scenario.jitter_ms
        seed = self.scenario.seed
        stall_start, stall_end = self.stall or (inf, inf)
        landed = 0.0
        while True:
            if not self.sent:
                self.wake = self.clock.event()
                yield self.wake
            screen, packet = self.sent.popleft()
            if stall_start <= packet.leaves < stall_end:
                packet.leaves = stall_end
            due = packet.leaves + latency
            if jitter and packet.last_token >= 0:
                due += jitter * draw(seed, packet.last_token)
            if due > landed:
                landed = yield self.clock.until(due)
            screen.land(packet, landed)


class Route:
    """One lane's stages, built from the network back to the model. One that is off is left out."""

    def __init__(
        self, s: Scenario, text: Preset, model: Model, network: Network, streams: bool
    ) -> None:
        self.model = model
        self.screen = Screen(s, text, model.stop_reason, streams=streams)
        onward = network.to(self.screen)
        proxied = s.proxy_gzip or s.proxy_bytes
        if streams and proxied:
            onward = Proxy(onward, inf if s.proxy_gzip else s.proxy_bytes, text).take
        elif streams:
            self.screen.first_byte = model.wait_ends["queue"] + s.latency_ms  # the headers
        self.past_the_checks = onward
        if s.rate_limit_tokens_per_second and model.tokens:
            onward = rate_limited(onward, model.written(0), s.rate_limit_tokens_per_second)
        self.filter = None
        if s.filter_tokens and model.tokens:
            self.filter = Filter(onward, s.filter_tokens, s.filter_scan_ms)
            onward = self.filter.take
        self.onward = onward
        self.chunker = (
            Chunker(onward, s.chunk_tokens, s.chunk_spread_percent, s.seed, s.first_token_at_once)
            if streams
            else Chunker(onward, model.tokens)
        )

    def take(self, index: int, written: float) -> None:
        last = index == self.model.tokens - 1
        if last and self.model.stop_reason == "refusal":
            if self.filter:
                self.filter.held.clear()
            return
        self.chunker.take(index, written, last)
        if self.filter:
            self.filter.see(index, written)

    def close(self) -> None:
        tokens = self.model.tokens
        ended = self.model.ended
        self.onward(Packet("closing", tokens, tokens - 1, ended, ended))


class Request:
    """One request, from Send to the last landing."""

    def __init__(self, scenario: Scenario, text: Preset) -> None:
        self.scenario = scenario
        self.clock = Clock()
        self.model = Model(scenario)
        self.stall: Span | None = None
        if scenario.stall_ms and self.model.tokens:
            start = self.model.at_percent(scenario.stall_at_percent)
            self.stall = (start, start + scenario.stall_ms)
        self.network = Network(self.clock, scenario, self.stall)
        self.streaming = Route(scenario, text, self.model, self.network, streams=True)
        self.buffered = Route(scenario, text, self.model, self.network, streams=False)
        cancels = scenario.stop_at_ms and scenario.stop_cancels
        self.cancelled_at = scenario.stop_at_ms + scenario.latency_ms if cancels else inf
        self.written: list[float] = []

    def serve(self) -> Process:
        model = self.model
        clock = self.clock
        for end in model.wait_ends.values():
            yield clock.until(end)
        for ready in model.summaries() if self.scenario.reasoning_summary else []:
            if (yield clock.until(ready)) > self.cancelled_at:
                return
            self.streaming.past_the_checks(Packet("summary", 0, -1, ready, ready))
        for index, written in enumerate(model.all_written()):
            if (yield clock.until(written)) > self.cancelled_at:
                return
            self.written.append(written)
            self.streaming.take(index, written)
        if (yield clock.until(model.ended)) <= self.cancelled_at:
            self.streaming.close()
            # The gate opens. Its packet goes behind the stream's last, and so lands with it.
            if self.written:
                self.buffered.take(model.tokens - 1, model.ended)
            self.buffered.close()

    def timeline(self) -> Timeline:
        model = self.model
        tokens = len(self.written)
        ended = min(model.ended, self.cancelled_at)
        read = not model.refuses_prompt and model.prefill_ended <= ended
        streaming, streaming_ms = self.streaming.screen.result(tokens)
        buffered, buffered_ms = self.buffered.screen.result(tokens)
        return Timeline(
            phases=phases_until(ended, model.phase_ends()),
            tokens=Tokens(column(self.written), streaming_ms, buffered_ms),
            streaming=streaming,
            buffered=buffered,
            stall=self.stall,
            usage=usage(
                prompt=read * self.scenario.prompt_tokens,
                cached=read * model.cached,
                reasoning=model.reasoned_by(ended),
                reply=tokens,
                reason="stopped" if ended < model.ended else model.stop_reason,
                kv_cache=self.scenario.kv_cache,
            ),
        )


def simulate(scenario: Scenario, own_words: Preset | None = None) -> Timeline:
    text = own_words or PRESETS[scenario.preset]
    request = Request(scenario.filled_in(text), text)
    request.clock.process(request.network.carry())
    request.clock.process(request.serve())
    request.clock.run()
    return request.timeline()
