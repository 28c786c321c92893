"""What every kind of file becomes. What a file does not tell is None."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from sim.recordings.stop_reasons import Ending, ending_of

Format = Literal["model", "data", "text", "unknown", "page", "trace"]
"""A model's API, events of plain data, bare text, or events of an unknown kind. A web page and a
trace of HTTP are no reply."""

CHARACTERS_PER_TOKEN = 4
# A silence this long after the last text is the server's doing, and not the network's.
TAIL_MS = 1500
# The response headers that tell who may have held a stream. No other is ever kept.
TELLING_HEADERS = (
    "content-encoding",
    "content-type",
    "content-length",
    "transfer-encoding",
    "server",
    "x-powered-by",
    "via",
    "cache-control",
    "x-cache",
    "cf-cache-status",
    "x-accel-buffering",
    "retry-after",
)
# How the cause of a cut begins, where it was the recording's own side that gave up.
INTERRUPTED = "stopped with"
TIMED_OUT = "it timed out"
TOO_LARGE = "it passed the limit"
CURL_TIMED_OUT = "curl reached its own limit of time"
NOT_UNPACKED = "curl could not unpack it"


class Event(NamedTuple):
    at: float | None
    text: str


@dataclass
class Reply:
    texts: list[Event] = field(default_factory=list)
    thoughts: list[Event] = field(default_factory=list)
    tool_calls: list[Event] = field(default_factory=list)
    """The events that carry a part of a tool call. Each has as many dots as it had characters."""
    unread: list[Event] = field(default_factory=list)
    """In an unknown format: its reads, or its events with what seems to be their text."""
    likely_field: str | None = None
    """In an unknown format: the field that seems to hold the text."""
    stop_reason: str | None = None
    stop_detail: str | None = None
    error: str | None = None
    error_ms: float | None = None
    model: str | None = None
    input_tokens: int | None = None
    cached_tokens: int | None = None
    output_tokens: int | None = None
    reasoning_tokens: int | None = None
    other_choices: bool = False
    thinks_unseen: bool = False
    """Whether it shows that it reasoned, without the words."""
    steps: int = 1
    """A reply that calls a tool may go on in another, and then its usage is of the last alone."""
    closed: bool = False
    """Whether the event came by which its format ends a stream."""
    finished: bool = False
    """Whether the model's own last event came, in a format that may give no stop reason."""
    format: Format = "model"
    left_open: bool = False
    is_starred: bool = False
    """Whether a credential was taken out of its text."""
    odd_events: list[Event] = field(default_factory=list)
    """The events that were not understood, each by its name or its fields."""
    stray_text: str | None = None
    """The first event that was bare words, in a format whose events are JSON."""
    last_odd: str | None = None
    """Either of those two, if no output followed it."""
    restart: int | None = None
    """How many text events had come when it began again."""
    missing_characters: int = 0
    """What the reply's own closing text has, and its events lacked."""
    damaged_events: int = 0
    times: Literal["observed", "stamps", "request"] | None = None
    """Observed times count from the request. Stamps are the server's, from its first. Some files
    time only the request: its headers and its end."""
    first_byte_ms: float | None = None
    last_read_ms: float | None = None
    total_ms: float | None = None
    connect_ms: float | None = None
    bytes: int | None = None
    status: int | None = None
    headers: dict[str, str] = field(default_factory=dict)
    cut_short: str | None = None

    @property
    def text(self) -> str:
        return _joined(self.texts)

    @property
    def reasoning_text(self) -> str:
        return _joined(self.thoughts)

    @property
    def encoding(self) -> str | None:
        encoding = self.headers.get("content-encoding")
        return None if encoding == "identity" else encoding

    @property
    def output(self) -> list[Event]:
        """All that the model wrote, in the order of arrival."""
        return in_order(self.thoughts, self.texts, self.tool_calls, self.unread)

    @property
    def ending(self) -> Ending | None:
        if not self.stop_reason:
            return None
        ending = ending_of(self.stop_reason)
        detail = ending_of(self.stop_detail or "")
        return detail if ending == "other" and detail in ("capped", "filtered") else ending

    @property
    def has_ending(self) -> bool:
        """Whether it says that it is over. Any hop can add `[DONE]` to a model's broken stream."""
        return bool(self.stop_reason or self.finished or (self.closed and self.format != "model"))

    @property
    def awaits_a_tool(self) -> bool:
        """If so, an agent may go on once the tool has run."""
        return self.ending == "tool" or bool(
            self.tool_calls and self.output[-1] is self.tool_calls[-1]
        )

    @property
    def tail_ms(self) -> float:
        """From the last output to the end."""
        last = max((event.at or 0 for event in self.output), default=None)
        is_known = self.times == "observed" and last is not None
        return (self.total_ms or 0) - (last or 0) if is_known else 0

    @property
    def counted_tokens(self) -> int | None:
        """The visible tokens, if the provider's usage tells them and can be believed."""
        reasons = self.thoughts or self.thinks_unseen
        unsplit = self.other_choices or self.tool_calls or (reasons and not self.reasoning_tokens)
        is_partial = self.steps > 1 or self.restart is not None
        # After a silence, the usage may count what was written in it and never sent.
        if self.output_tokens is None or unsplit or is_partial or self.tail_ms >= TAIL_MS:
            return None
        visible = self.output_tokens - (self.reasoning_tokens or 0)
        # More tokens than the text could make means that the usage counts something hidden.
        most = max(_most_tokens(self.text), len(self.texts)) + 1
        return visible if len(self.texts) <= visible <= most else None

    @property
    def tokens(self) -> int:
        """The count or an estimate, since an event is not a token."""
        return (self.counted_tokens or estimated_tokens(self.texts)) if self.texts else 0


def _most_tokens(text: str) -> int:
    """Any byte may be a token, but in words a token has at least two letters."""
    others = re.sub("[A-Za-z ]+", "", text)
    return len(others.encode()) + (len(text) - len(others) + 1) // 2


def estimated_tokens(events: list[Event]) -> int:
    characters = sum(len(event.text) for event in events)
    one_each = characters <= 2 * CHARACTERS_PER_TOKEN * len(events)
    return len(events) if one_each else round(characters / CHARACTERS_PER_TOKEN)


def in_order(*kinds: list[Event]) -> list[Event]:
    return sorted((event for kind in kinds for event in kind), key=lambda event: event.at or 0)


def telling(headers: Iterable[tuple[str, str]]) -> dict[str, str]:
    lowered = ((name.strip().lower(), value.strip()) for name, value in headers)
    return {name: readable(value[:200]) for name, value in lowered if name in TELLING_HEADERS}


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
    max_tokens: int | None = None
    """The cap that the request asked for."""
    repeats: list[Reply] = field(default_factory=list)
    """Further streamed replies to the same request."""
