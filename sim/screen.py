"""The far end of a lane: what lands, how it ends, and when it is painted."""

from math import inf

import numpy as np

from sim.scenario import Scenario
from sim.stages import Packet
from sim.text.presets import Preset
from sim.timeline import Lane, Paints, frozen
from sim.wire import BARE_BYTES

# A gap that equals the timeout is in time, whichever way its last bit was rounded.
_ROUNDING_MS = 1e-6


class Screen:
    def __init__(self, scenario: Scenario, text: Preset, finish: str, *, streams: bool) -> None:
        self.scenario, self.text, self.finish, self.streams = scenario, text, finish, streams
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
            self.ending, self.closed = (landed, self.finish), True

    def _smoothed(self, landings: Paints) -> Paints:
        gap = 1000 / self.scenario.smoothing_tokens_per_second
        instants, latest = [], -inf
        for landed in np.repeat(landings.at, np.diff(landings.last_token, prepend=-1)).tolist():
            latest = max(landed, latest + gap)
            instants.append(latest)
        assert self.ending
        if self.closed and latest > self.ending[0]:
            self.ending = (
                (latest, self.finish) if latest <= self.stop_at else (self.stop_at, "stopped")
            )
        painted = [instant for instant in instants if instant <= self.ending[0]]
        return Paints(frozen(range(len(painted)), np.int64), frozen(painted))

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

    def lane(self, tokens_written: int) -> Lane:
        if not self.ending:  # the request was cancelled, so no closing packet came
            self._give_up(inf)
        assert self.ending
        # A packet that leaves after the end is no part of the lesson.
        table = np.array(self.packets).reshape(-1, 4)
        last_token, ready, departed, landed = table[table[:, 2] <= self.ending[0]].T
        last_token = frozen(last_token, np.int64)
        first_byte = self.first_byte if self.first_byte <= self.ending[0] else None
        landings = Paints(last_token[: self.delivered], frozen(landed[: self.delivered]))
        smoothing = self.streams and self.scenario.smoothing_tokens_per_second
        smoothed = self._smoothed(landings) if smoothing else None
        return Lane(
            last_token=last_token,
            ready=frozen(ready),
            departed=frozen(departed),
            landed=frozen(landed),
            delivered=self.delivered,
            smoothed=smoothed,
            summaries=frozen(self.summaries),
            first_byte=first_byte,
            closed=self.latest if self.closed else None,
            ended=self.ending[0],
            stop_reason=self.ending[1],
            bytes=self._bytes(landings.tokens),
            tokens_written=tokens_written,
            reading_ms=60_000
            * self.text.words
            / (self.scenario.words_per_minute * len(self.text.ids)),
        )
