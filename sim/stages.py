"""The mechanisms between the model and the network, one small stage for each.

A stage takes packets in order and hands them on in order. It may hold one, or make it later.
"""

from collections.abc import Callable
from dataclasses import dataclass
from math import floor
from typing import Literal

from sim.text.presets import Preset
from sim.wire import BARE_BYTES

_MASK = 0xFFFFFFFF


@dataclass(slots=True)
class Packet:
    kind: Literal["summary", "event", "closing"]
    first_token: int
    last_token: int
    ready: float
    leaves: float


Onward = Callable[[Packet], None]


def draw(seed: int, index: int) -> float:
    """From 0 up to 1. A hash, not a random generator: a browser can repeat it bit for bit."""
    bits = (seed * 0x9E3779B1 + index + 1) & _MASK
    bits = ((bits ^ bits >> 16) * 0x7FEB352D) & _MASK
    bits = ((bits ^ bits >> 15) * 0x846CA68B) & _MASK
    return (bits ^ bits >> 16) / 2**32


class Chunker:
    """Gathers tokens into packets. The buffered lane's gate is a chunker that never fills."""

    def __init__(
        self, onward: Onward, size: int, spread: float = 0, seed: int = 0, first_alone: bool = False
    ) -> None:
        self.onward = onward
        self.size = size
        self.spread = spread
        self.seed = seed
        self.start = 0
        self.full_at = 0 if first_alone else self._next_size() - 1

    def _next_size(self) -> int:
        if not self.spread:
            return self.size
        # Negative indices, so that these draws are not the jitter's.
        swing = self.spread / 100 * (2 * draw(self.seed, -2 - self.start) - 1)
        return max(1, floor(self.size * (1 + swing) + 0.5))

    def take(self, index: int, written: float, last: bool) -> None:
        if index == self.full_at or last:
            self.onward(Packet("event", self.start, index, written, written))
            self.start = index + 1
            self.full_at = index + self._next_size()


class Filter:
    """Holds text until its window is full, and releases it after a scan."""

    def __init__(self, onward: Onward, window: int, scan_ms: float) -> None:
        self.onward = onward
        self.window = window
        self.scan_ms = scan_ms
        self.held: list[Packet] = []

    def take(self, packet: Packet) -> None:
        self.held.append(packet)
        if packet.kind == "closing":
            self._release(packet.leaves)

    def see(self, index: int, written: float) -> None:
        if (index + 1) % self.window == 0:
            self._release(written)

    def _release(self, instant: float) -> None:
        for packet in self.held:
            packet.leaves = instant + self.scan_ms
            self.onward(packet)
        self.held.clear()


def rate_limited(onward: Onward, first_ms: float, tokens_per_second: float) -> Onward:
    def take(packet: Packet) -> None:
        allowed = first_ms + packet.last_token * 1000 / tokens_per_second
        packet.leaves = max(packet.leaves, allowed)
        onward(packet)

    return take


class Proxy:
    """Forwards nothing until enough bytes have gathered, or the stream ends."""

    def __init__(self, onward: Onward, enough_bytes: float, text: Preset) -> None:
        self.onward = onward
        self.enough_bytes = enough_bytes
        self.text = text
        self.held: list[Packet] = []
        self.gathered = 0

    def take(self, packet: Packet) -> None:
        self.held.append(packet)
        words = self.text.bytes_in(packet.last_token + 1) - self.text.bytes_in(packet.first_token)
        self.gathered += BARE_BYTES[packet.kind] + words
        if self.gathered >= self.enough_bytes or packet.kind == "closing":
            for each in self.held:
                each.leaves = packet.leaves
                self.onward(each)
            self.held = []
            self.gathered = 0
