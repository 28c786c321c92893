"""From the reads of a body to a `Reply`: server-sent events, NDJSON or one JSON value."""

import json
import re
from collections.abc import Iterator, Sequence
from typing import Any

import httpx2

from sim import InputError
from sim.recordings.capture import Reply
from sim.recordings.dialects import Reading

Read = tuple[float | None, str]

_DATA_LINE = re.compile(r"(?:^|[\r\n])data:")
_JSON_LINE = re.compile(r"^[ \t]*[{\[]", re.M)
KNOWN = "OpenAI (chat or Responses), Anthropic, Gemini or Ollama, or an API like one of those"


def _server_sent(reads: Sequence[Read]) -> Iterator[Read]:
    """The parser pulls one read at a time, so an event's time is that of the read that ends it."""
    now = None

    def chunks() -> Iterator[bytes]:
        nonlocal now
        for now, text in reads:  # noqa: B007 (read below)
            yield text.encode(errors="replace")
        yield b"\n\n"  # a saved file often lacks its last blank line

    headers = {"content-type": "text/event-stream; charset=utf-8"}
    request = httpx2.Request("GET", "file:///")
    response = httpx2.Response(200, headers=headers, content=chunks(), request=request)
    for event in httpx2.EventSource(response, max_event_size=None):
        # Where blank lines were lost in copying, one event holds several payloads.
        whole = "\n" not in event.data or not event.data.partition("\n")[0].rstrip().endswith("}")
        for data in [event.data] if whole else event.data.split("\n"):
            yield now, data


def _payloads(reads: Sequence[Read]) -> Iterator[Read]:
    body = "".join(text for _, text in reads)
    if _DATA_LINE.search(body):
        yield from _server_sent(reads)
    elif start := _JSON_LINE.search(body):
        # Not splitlines, which would also split at a U+2028 inside a string.
        lines = body[start.start() :].split("\n")
        one_to_a_line = lines[0].rstrip().endswith("}")
        for payload in lines if one_to_a_line else [body[start.start() :]]:
            yield reads[-1][0], payload


def read_reply(reads: Sequence[Read], *, may_be_empty: bool = False) -> Reply:
    reading, broken = Reading(), None
    payloads = ((at, data.strip()) for at, data in _payloads(reads))
    for number, (at, data) in enumerate((p for p in payloads if p[1]), start=1):
        if broken:
            raise InputError(f"event {broken} is not JSON, and it is not the last.")
        if data == "[DONE]":
            continue
        try:
            value: Any = json.loads(data)
        except (ValueError, RecursionError):
            broken = number
            continue
        try:
            for payload in value if isinstance(value, list) else [value]:
                reading.take(payload, at)
        except (AttributeError, KeyError, TypeError, ValueError, OverflowError):
            raise InputError(f"event {number} has a shape that no known API sends.") from None

    reply = reading.reply
    if not (reading.understood or may_be_empty):
        if reply.error:
            raise InputError(f"it holds an error and no reply: {reply.error!r}.")
        cause = "its JSON is broken or cut short" if broken else "it holds no reply"
        raise InputError(f"{cause}. It must be a reply from {KNOWN}.")
    if broken:
        reply.cut_short = "its last event is incomplete"
    reply.bytes = sum(len(text.encode(errors="replace")) for _, text in reads)
    return reply
