"""The mechanisms between the model and the screen, one small stage for each."""

from dataclasses import dataclass

_MASK = 0xFFFFFFFF


@dataclass(frozen=True)
class Pace:
    """When the model writes. Instants come from the index, so that no error builds up."""

    first_ms: float
    tokens_per_second: float

    def written(self, index: float) -> float:
        return self.first_ms + index * 1000 / self.tokens_per_second


def index_at_percent(percent: float, tokens: int) -> float:
    """A place in the span of writing. One that falls on a token does so exactly."""
    index = percent * (tokens - 1) / 100
    return round(index) if abs(index - round(index)) < 1e-9 else index


@dataclass(frozen=True)
class Chunker:
    """Closes a packet every `size` tokens, and at the end. The gate is a chunker of full size."""

    size: int
    tokens: int

    def closes_packet(self, index: int) -> bool:
        return (index + 1) % self.size == 0 or index + 1 == self.tokens


@dataclass(frozen=True)
class Stall:
    start_ms: float
    end_ms: float

    def departure(self, ready_ms: float) -> float:
        return self.end_ms if self.start_ms <= ready_ms < self.end_ms else ready_ms


@dataclass(frozen=True)
class Jitter:
    most_ms: float
    seed: int

    def delay(self, index: int) -> float:
        """A hash, not a random generator: a browser can repeat it bit for bit."""
        if not self.most_ms:
            return 0
        bits = (self.seed * 0x9E3779B1 + index + 1) & _MASK
        bits = ((bits ^ bits >> 16) * 0x7FEB352D) & _MASK
        bits = ((bits ^ bits >> 15) * 0x846CA68B) & _MASK
        return self.most_ms * ((bits ^ bits >> 16) / 2**32)
