"""The file that `tokenlanes record` writes. `docs/recording.md` describes it."""

import json
import re
from dataclasses import asdict, dataclass, field, replace
from http.client import responses
from itertools import pairwise
from typing import Any

from sim import InputError
from sim.recordings.capture import Capture, Reply, readable, telling
from sim.recordings.read.other_formats import MissingFieldError
from sim.recordings.read.replies import read_replies

FORMAT = "tokenlanes-recording"
VERSION = 2
_PAGE = re.compile(r"\s*<(!doctype |html)", re.I)
_LARGEST = 10**10


def _as_one(replies: list[Reply]) -> Reply:
    """What one request brought is one reply, though an app may have asked its model many times."""
    *earlier, last = replies
    for name in ("texts", "thoughts", "tool_calls"):
        setattr(last, name, [event for reply in replies for event in getattr(reply, name)])
    for reply in reversed(earlier):
        last.steps += reply.steps
        last.damaged_events += reply.damaged_events
        last.missing_characters += reply.missing_characters
        if reply.error:
            last.error, last.error_ms = reply.error, reply.error_ms
    return last


def _refusal(reply: Reply, status: int) -> Reply:
    """What comes with a failing status is no reply, though it may say why."""
    said = reply.error or "".join(event.text for event in reply.output)
    words = " ".join(re.sub(r"<[^<>]*>", " ", said[:2000]).split())[:200]
    return Reply(error=readable(words) or responses.get(status, str(status)))


@dataclass
class Exchange:
    """One request. Times are ms since it was sent."""

    connect_ms: float | None = None
    headers_ms: float | None = None
    encoding: str | None = None
    reads: list[tuple[float, int, str]] = field(default_factory=list)
    """For each read: its time, its bytes on the wire, and its text."""
    ended_ms: float = 0
    cut_short: str | None = None
    status: int | None = None
    headers: dict[str, str] = field(default_factory=dict)
    left_open: bool = False
    """Whether the connection stayed open after the closing event."""

    @property
    def has_failed(self) -> bool:
        return self.status is not None and self.status >= 300

    def reply(self, text_field: str | None = None) -> Reply:
        sizes = [size for _, size, _ in self.reads]
        for number in (self.connect_ms, self.headers_ms, self.status, *sizes):
            if number is not None and not 0 <= number <= _LARGEST:
                raise InputError("one of its numbers is out of range.")
        times = [0, self.headers_ms or 0, *(at for at, _, _ in self.reads), self.ended_ms]
        if not all(early <= late <= _LARGEST for early, late in pairwise(times)):
            raise InputError("its times do not run forwards from 0.")
        failed, reads = self.has_failed, [(at, text) for at, _, text in self.reads]
        replies = read_replies(reads, is_a_response=True, text_field=None if failed else text_field)
        # A page, such as one to sign in on, is no reply, whatever its status.
        is_page = "html" in self.headers.get("content-type", "") and _PAGE.match(replies[0].text)
        is_refusal = failed or is_page
        reply = _refusal(replies[0], int(self.status or 0)) if is_refusal else _as_one(replies)
        reply.is_a_page, reply.left_open = bool(is_page) and not failed, bool(self.left_open)
        reply.times, reply.status = "observed", self.status and int(self.status)
        reply.first_byte_ms, reply.total_ms = self.headers_ms, self.ended_ms
        reply.last_read_ms = times[-2]
        reply.bytes = sum(map(int, sizes)) or (None if reads else 0)
        reply.connect_ms = self.connect_ms
        encoding = {"content-encoding": self.encoding} if self.encoding else {}
        reply.headers = telling((self.headers | encoding).items())
        # A connection that is lost after the closing event has lost nothing.
        if self.cut_short and not (reply.closed or failed):
            reply.cut_short = readable(str(self.cut_short))
        return reply


def _repeated(exchange: Exchange, text_field: str | None) -> Reply:
    """The first run has vouched for the field, so a later one that lacks it has no text."""
    try:
        return exchange.reply(text_field)
    except MissingFieldError:
        return replace(exchange.reply(), unread=[], likely_field=None)


@dataclass
class Recording:
    origin: str
    api: str | None
    model: str | None
    prompt: str | None
    fresh_prefix: bool | None
    streamed: Exchange
    buffered: Exchange | None = None
    max_tokens: int | None = None
    repeats: list[Exchange] = field(default_factory=list)
    text_field: str | None = None

    def as_bytes(self) -> bytes:
        return json.dumps({"format": FORMAT, "version": VERSION, **asdict(self)}).encode() + b"\n"

    def capture(self, text_field: str | None = None) -> Capture:
        text_field = text_field or self.text_field
        return Capture(
            streamed=self.streamed.reply(text_field),
            buffered=self.buffered.reply() if self.buffered else None,
            prompt=readable(str(self.prompt)) if self.prompt is not None else None,
            origin=readable(str(self.origin or "")) or None,
            fresh_prefix=self.fresh_prefix,
            max_tokens=self.max_tokens and int(self.max_tokens),
            repeats=[_repeated(each, text_field) for each in self.repeats],
        )


def capture_of(file: dict[str, Any], text_field: str | None = None) -> Capture:
    """Version 2 only added fields, so version 1 is read as it is."""
    fields = {name: value for name, value in file.items() if name not in ("format", "version")}
    if file.get("version") not in range(1, VERSION + 1):
        raise InputError(
            f"it is a recording of version {file.get('version')!r}, and this Token Lanes reads"
            f" versions 1 to {VERSION}. Upgrade Token Lanes."
        )
    if not fields.get("streamed"):
        raise InputError("it is a damaged recording (it has no streamed reply).")
    try:
        fields |= {n: Exchange(**fields[n]) for n in ("streamed", "buffered") if fields.get(n)}
        fields["repeats"] = [Exchange(**each) for each in fields.get("repeats", [])]
        return Recording(**fields).capture(text_field)
    except InputError:
        raise
    except (AttributeError, TypeError, ValueError, OverflowError) as error:
        cause = str(error).rpartition("__init__() ")[2]
        raise InputError(f"it is a damaged recording ({cause}).") from None
