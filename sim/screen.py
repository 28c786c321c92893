"""The far end of a lane: what lands, how it ends, and when it is painted."""

from math import inf

import numpy as np

from sim.scenario import Scenario
from sim.stages import Packet
from sim.text.presets import Preset
from sim.timeline import Column, Lane, Packets, column
from sim.wire import BARE_BYTES

# A gap that equals the timeout is in time, whichever way its last bit was rounded.
_ROUNDING_MS = 1e-6


class Screen:
    def __init__(self, scenario: Scenario, text: Preset, finish: str, *, streams: bool) -> None:
        self.scenario = scenario
        self.text = text
        self.finish = finish
        self.streams = streams
        self.idle_ms = scenario.idle_timeout_ms or inf
        self.stop_at = scenario.stop_at_ms or inf
        lost_at = scenario.disconnect_at_ms or inf
        self.cut = (
            (self.stop_at, "stopped") if self.stop_at <= lost_at else (lost_at, "connection_lost")
        )
        self.packets: list[tuple[int, float, float, float]] = []
        self.summaries: list[float] = []
        self.delivered = 0
        self.first_byte = inf
        self.latest = 0.0
        self.ending: tuple[float, str] | None = None
        self.closed = False

    def _give_up(self, landed: float) -> None:
        idle_at = self.latest + self.idle_ms
        if landed > idle_at + _ROUNDING_MS and idle_at < self.cut[0]:
            self.ending = (idle_at, "timeout")
        elif landed > self.cut[0]:
            self.ending = self.cut

    def land(self, packet: Packet, landed: float) -> None:
        if not self.ending:
            self._give_up(landed)
        if packet.kind == "event":
            self.packets.append((packet.last_token, packet.ready, packet.leaves, landed))
        if self.ending:
            return
        self.latest = landed
        if landed < self.first_byte:
            self.first_byte = landed
        if packet.kind == "event":
            self.delivered += 1
        elif packet.kind == "summary":
            self.summaries.append(landed)
        else:
            self.ending = (landed, self.finish)
            self.closed = True

    def _smoothed(self, landings: list[float]) -> list[float]:
        """Painting may outlast the stream, and so put off the lane's end."""
        gap = 1000 / self.scenario.smoothing_tokens_per_second
        instants = []
        latest = -inf
        for landed in landings:
            latest = max(landed, latest + gap)
            instants.append(latest)
        assert self.ending
        if self.closed and latest > self.ending[0]:
            self.ending = (
                (latest, self.finish) if latest <= self.stop_at else (self.stop_at, "stopped")
            )
        return [instant for instant in instants if instant <= self.ending[0]]

    def _bytes(self, tokens: int) -> int:
        if self.finish == "prompt_too_long" or not self.streams:
            form = "error" if self.finish == "prompt_too_long" else "body"
            return self.closed * (BARE_BYTES[form] + len(self.finish) + self.text.bytes_in(tokens))
        return (
            len(self.summaries) * BARE_BYTES["summary"]
            + self.delivered * BARE_BYTES["event"]
            + self.text.bytes_in(tokens)
            + self.closed * (BARE_BYTES["closing"] + len(self.finish))
        )

    def result(self, tokens_written: int) -> tuple[Lane, Column]:
        """The lane, and when it displayed each token."""
        if not self.ending:  # the request was cancelled, so no closing packet came
            self._give_up(inf)
        assert self.ending
        table = np.array(self.packets).reshape(-1, 4)
        left_in_time = table[:, 2] <= self.ending[0]
        last_token, ready, departed, due = map(column, table[left_in_time].T)
        packets = Packets(last_token, ready, departed, due, column(due[: self.delivered], len(due)))
        first_byte = self.first_byte if self.first_byte <= self.ending[0] else None
        landings = np.repeat(due[: self.delivered], packets.tokens[: self.delivered])
        smooths = self.streams and self.scenario.smoothing_tokens_per_second
        displayed = self._smoothed(landings.tolist()) if smooths else landings
        pace = self.scenario.words_per_minute
        length = len(self.text.ids)
        lane = Lane(
            packets=packets,
            summaries_ms=column(self.summaries),
            first_byte_ms=first_byte,
            closed_ms=self.latest if self.closed else None,
            ended_ms=self.ending[0],
            stop_reason=self.ending[1],
            bytes=self._bytes(len(landings)),
            reading_ms=60_000 * self.text.words / (pace * length),
        )
        return lane, column(displayed, tokens_written)
