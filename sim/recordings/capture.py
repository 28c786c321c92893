"""What every kind of file becomes. What a file does not tell is None."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

CHARACTERS_PER_TOKEN = 4


class Event(NamedTuple):
    at: float | None
    text: str


@dataclass
class Reply:
    texts: list[Event] = field(default_factory=list)
    thoughts: list[Event] = field(default_factory=list)
    stop_reason: str | None = None
    error: str | None = None
    model: str | None = None
    input_tokens: int | None = None
    cached_tokens: int | None = None
    output_tokens: int | None = None
    reasoning_tokens: int | None = None
    other_output: bool = False
    """Other choices or tool calls, which usage counts together with the text."""
    times: Literal["observed", "stamps"] | None = None
    """Observed times count from the request. Stamps are the server's, from its first."""
    first_byte_ms: float | None = None
    total_ms: float | None = None
    connect_ms: float | None = None
    bytes: int = 0
    encoding: str | None = None
    cut_short: str | None = None

    @property
    def text(self) -> str:
        return _joined(self.texts)

    @property
    def reasoning_text(self) -> str:
        return _joined(self.thoughts)

    @property
    def counted_tokens(self) -> int | None:
        """The visible tokens, if the provider's usage tells them."""
        unsplit = self.other_output or (self.thoughts and not self.reasoning_tokens)
        if self.output_tokens is None or unsplit:
            return None
        visible = self.output_tokens - (self.reasoning_tokens or 0)
        # More tokens than bytes means that usage counts something hidden.
        return visible if len(self.texts) <= visible <= len(self.text.encode()) + 1 else None

    @property
    def tokens(self) -> int:
        """The count or an estimate, since an event is not a token."""
        by_length = round(len(self.text) / CHARACTERS_PER_TOKEN)
        one_each = len(self.text) <= 2 * CHARACTERS_PER_TOKEN * len(self.texts)
        return self.counted_tokens or (len(self.texts) if one_each else by_length)


def readable(text: str) -> str:
    """Joins the two halves of an emoji, which JSON can split. A half alone becomes U+FFFD."""
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def _joined(events: list[Event]) -> str:
    return readable("".join(event.text for event in events))


@dataclass
class Capture:
    streamed: Reply
    buffered: Reply | None = None
    prompt: str | None = None
    origin: str | None = None
    fresh_prefix: bool | None = None
    """Whether each request began with words of its own, which a prompt cache cannot match."""
