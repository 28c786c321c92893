"""One request's answer: when its bytes came, and what they said."""

from dataclasses import dataclass, field, replace
from http.client import responses
from itertools import pairwise
from typing import Self, get_args

from sim import InputError
from sim.recordings.capture import Format, Reply, readable, telling
from sim.recordings.read import formats, keeping
from sim.recordings.read.formats import Stream, Timed
from sim.recordings.read.framing import Body
from sim.recordings.read.replies import MissingFieldError, replies_in
from sim.recordings.read.update import Update
from sim.recordings.secrets import Secrets

_LARGEST = 10**10


@dataclass
class Exchange:
    """Times are ms since the request was sent."""

    connect_ms: float | None = None
    headers_ms: float | None = None
    encoding: str | None = None
    reads: list[tuple[float, int, str]] = field(default_factory=list)
    """For each read: its time, its bytes on the wire, and its text, until `kept` drops that."""
    ended_ms: float = 0
    cut_short: str | None = None
    status: int | None = None
    headers: dict[str, str] = field(default_factory=dict)
    left_open: bool = False
    """Whether the connection stayed open after the closing event."""
    format: Format | None = None
    events: list[Timed] = field(default_factory=list)
    """What `kept` made of the text. It also sets `format`."""
    is_starred: bool = False

    @property
    def has_failed(self) -> bool:
        return self.status is not None and self.status >= 300

    def _stream(self, text_field: str | None) -> Stream:
        if self.format:
            return Stream(self.format, [(at, Update().note(**each)) for at, each in self.events])
        body = Body([(at, text) for at, _, text in self.reads])
        if self.has_failed:
            return formats.refusal_of(body, int(self.status or 0))
        content_type = self.headers.get("content-type", "")
        return formats.stream_of(body, content_type, may_be_known=not text_field)

    def kept(self, secrets: Secrets, text_field: str | None = None) -> Self:
        """With the reply's events in place of the body, and so fit to be stored."""
        stream, is_starred = keeping.kept(self._stream(text_field), secrets, text_field)
        return replace(
            self,
            reads=[(at, size, "") for at, size, _ in self.reads],
            headers={name: secrets.reply(value) for name, value in self.headers.items()},
            encoding=self.encoding and secrets.reply(self.encoding),
            format=stream.format,
            events=list(stream.updates),
            is_starred=is_starred,
        )

    def _check(self) -> None:
        sizes = [size for _, size, _ in self.reads]
        for number in (self.connect_ms, self.headers_ms, self.status, *sizes):
            if number is not None and not 0 <= number <= _LARGEST:
                raise InputError("one of its numbers is out of range.")
        for timed in (self.reads, self.events):
            times = [0, self.headers_ms or 0, *(each[0] for each in timed), self.ended_ms]
            if not all(early <= late <= _LARGEST for early, late in pairwise(times)):  # type: ignore[operator]
                raise InputError("its times do not run forwards from 0.")
        if self.format not in (None, *get_args(Format)):
            raise InputError(f"it names the unknown format {self.format!r}.")

    def reply(self, text_field: str | None = None) -> Reply:
        self._check()
        (reply,) = replies_in(self._stream(text_field), text_field, as_one=True)
        if text_field and reply.format == "model" and not self.has_failed:
            raise MissingFieldError(
                "its format is known, so only its text was kept. Leave out --text-field, or record"
                " again with it."
            )
        encoding = {"content-encoding": self.encoding} if self.encoding else {}
        reply.headers = telling((self.headers | encoding).items())
        reply.status = self.status and int(self.status)
        if self.has_failed:
            reply.error = reply.error or responses.get(reply.status or 0, str(reply.status))
            reply.cut_short = None
        elif reply.format in ("page", "trace"):
            reply.error = reply.headers.get("content-type", "it is not a reply")
        # A connection that is lost after the last closing event has lost nothing.
        elif self.cut_short and (reply.awaits_a_tool or not reply.closed):
            reply.cut_short = readable(str(self.cut_short))
        reply.times = "observed"
        reply.connect_ms = self.connect_ms
        reply.first_byte_ms = self.headers_ms
        reply.total_ms = self.ended_ms
        reply.last_read_ms = self.reads[-1][0] if self.reads else self.headers_ms or 0
        reply.bytes = sum(int(size) for _, size, _ in self.reads) or (None if self.reads else 0)
        reply.left_open = bool(self.left_open)
        reply.is_starred = bool(self.is_starred)
        return reply
