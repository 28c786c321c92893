"""The replies in a browser's HAR file. Its other entries may be private."""

import base64
import json
import re
from contextlib import suppress
from datetime import datetime
from itertools import accumulate
from typing import Any

from sim import InputError
from sim.recordings.capture import Event, Reply
from sim.recordings.read import eventstream
from sim.recordings.read.exchange import Exchange
from sim.recordings.read.fields import are_pieces_of_prose
from sim.recordings.read.framing import server_sent
from sim.recordings.secrets import Secrets

_STREAM_TYPES = re.compile(r"event-?stream|ndjson|jsonl|stream\+json", re.I)
_AS_LATIN_1 = {ord(bytes([n]).decode("cp1252", "replace")): n for n in range(0x80, 0xA0)} | {
    0xFFFD: 0xFFFD
}
_FILE_TYPES = re.compile(r"^(image|font|video|audio)/|script|css")
_BROWSERS = re.compile(r"web ?inspector|firefox|chrom|safari|playwright", re.I)
_MOST_LISTED = 10
_NOT_A_REPLY = (AttributeError, LookupError, TypeError, ValueError, OverflowError)


def _as_sent(text: str) -> str:
    """Chromium saves a body whose type names no charset as if it were Windows-1252."""
    with suppress(UnicodeError):
        return text.translate(_AS_LATIN_1).encode("latin-1").decode()
    return text


def _body(content: dict[str, Any]) -> str:
    if content.get("encoding") != "base64":
        text = str(content.get("text") or "")
        return text if "charset" in content.get("mimeType", "") else _as_sent(text)
    packed = base64.b64decode(content["text"])
    if eventstream.is_eventstream(packed):
        return eventstream.as_json_lines(packed)
    return packed.decode(errors="replace")


def _ms(entry: dict[str, Any], *phases: str) -> float:
    """A phase that did not happen is given as -1."""
    return sum(max(0.0, float((entry.get("timings") or {}).get(name) or 0)) for name in phases)


def _timed_events(entry: dict[str, Any], body: str) -> list[tuple[float, int, str]]:
    """Chromium notes each event's time. A sanitized file has the data in the body alone."""
    messages = entry.get("_eventSourceMessages") or []
    if not messages:
        return []
    events = [(name, data) for _, name, data, _ in server_sent(body)]
    if len(events) != len(messages):
        if events and "data" not in messages[0]:
            return []
        events = [(each.get("eventName", ""), each.get("data", "{}")) for each in messages]
    sent = datetime.fromisoformat(entry["startedDateTime"]).timestamp() * 1000
    sent += _ms(entry, "blocked", "dns", "connect")
    instants = (round(each["time"] * 1000 - sent, 2) for each in messages)
    _, *times = accumulate(instants, max, initial=_ms(entry, "send", "wait"))
    texts = (
        f"event: {name}\ndata: " + data.replace("\n", "\ndata: ") + "\n\n" for name, data in events
    )
    return [(at, 0, text) for at, text in zip(times, texts, strict=True)]


def _exchange(entry: dict[str, Any]) -> tuple[Exchange, bool]:
    """Also whether each of its events has a time."""
    response = entry["response"]
    body = _body(response["content"])
    ended = _ms(entry, "send", "wait", "receive")
    timed = _timed_events(entry, body)
    size = len(body.encode(errors="replace")) or int(response["content"].get("size") or 0)
    reads = timed or [(ended, 0, body)]
    reads[-1] = (reads[-1][0], max(0, size), reads[-1][2])
    exchange = Exchange(
        connect_ms=_ms(entry, "connect") or None,
        headers_ms=_ms(entry, "send", "wait"),
        reads=reads,
        ended_ms=max(ended, reads[-1][0]),
        cut_short=response.get("_error") and f"the browser reported {response['_error']}",
        status=response.get("status") or None,
        headers={each["name"].lower(): each["value"] for each in response.get("headers") or []},
    )
    return exchange, bool(timed)


def _secrets_of(entry: dict[str, Any]) -> Secrets:
    """What its request sent, and the cookies that it was given."""
    request = entry.get("request") or {}
    headers = (f"{each['name']}: {each['value']}" for each in request.get("headers") or [])
    cookies = (f"{each['name']}={each['value']}" for each in request.get("cookies") or [])
    body = (request.get("postData") or {}).get("text") or ""
    answered = entry["response"].get("headers") or []
    given = (each["value"] for each in answered if each["name"].lower() == "set-cookie")
    return Secrets([str(request.get("url", "")), *given, *headers, *cookies, str(body)])


def _reply(entry: dict[str, Any], text_field: str | None, *, is_from_a_browser: bool) -> Reply:
    exchange, is_timed = _exchange(entry)
    reply = exchange.kept(_secrets_of(entry), text_field).reply(text_field)
    if is_timed:
        return reply
    for name in ("texts", "thoughts", "tool_calls", "unread"):
        setattr(reply, name, [Event(None, event.text) for event in getattr(reply, name)])
    reply.times = "request" if reply.total_ms else None
    reply.total_ms = reply.total_ms or None
    reply.error_ms = reply.last_read_ms = None
    # Other tools time only the whole request, and put all of it down as the wait.
    if not (_ms(entry, "receive") or (is_from_a_browser and reply.total_ms)):
        reply.first_byte_ms = None
    return reply


def _type_of(entry: dict[str, Any]) -> str:
    return str(entry["response"]["content"].get("mimeType") or "")


def _method(entry: dict[str, Any]) -> str:
    return str((entry.get("request") or {}).get("method"))


def _is_plainly_a_reply(entry: dict[str, Any], text_field: str | None) -> bool:
    is_typed_as_a_stream = _STREAM_TYPES.search(_type_of(entry))
    if _FILE_TYPES.search(_type_of(entry)) or (
        _method(entry) == "GET" and not is_typed_as_a_stream
    ):
        return False
    reply = _exchange(entry)[0].reply(text_field)
    if reply.format == "model":
        is_a_stream = len(reply.output) > 1 or is_typed_as_a_stream
        return bool(reply.stop_reason or (reply.output and is_a_stream))
    # Of an unknown format, no text is shown but that of the field that was named.
    pieces = [event.text for event in reply.output]
    return reply.format == "unknown" and _method(entry) == "POST" and are_pieces_of_prose(pieces)


def _described(entry: dict[str, Any]) -> str:
    """By nothing that could be private, as its URL or its text could."""
    kind = re.match(r"[a-z]+/[a-z.+-]+|", _type_of(entry))
    size = len(_body(entry["response"]["content"]))
    status = int(entry["response"].get("status") or 0)
    return f"status {status}, {(kind and kind[0]) or 'no type'}, {size:,} characters"


def _why_none(entries: dict[int, Any], text_field: str | None) -> str:
    listed = []
    sockets = []
    empty = []
    for number, entry in entries.items():
        with suppress(*_NOT_A_REPLY):
            is_a_stream = _STREAM_TYPES.search(_type_of(entry))
            if "_webSocketMessages" in entry:
                sockets.append(number)
            elif is_a_stream and not any(text for *_, text in _exchange(entry)[0].reads):
                empty.append(number)
            elif is_a_stream or _method(entry) == "POST":
                listed.append(f"{number} ({_described(entry)})")
    field = f" with text in the field {text_field}" if text_field else ""
    reasons = [f"none of its entries ({len(entries):,}) is plainly a model's reply{field}."]
    if empty:
        reasons.append(
            f"In entry {empty[-1]}, its stream has no content. Save the HAR with content, after the"
            " reply has ended."
        )
    if sockets:
        reasons.append(
            f"Entry {sockets[-1]} is a WebSocket, and WebSockets are not read. To time one,"
            " record a command that prints each frame on a line."
        )
    if listed and not empty:
        choices = "; ".join(listed[-_MOST_LISTED:])
        reasons.append(f"If one of these is the reply, choose it with --entry: {choices}.")
    return " ".join(reasons)


def replies_in(log: dict[str, Any], text_field: str | None, chosen: int | None) -> dict[int, Reply]:
    """By the number of their entries, from 1. Unless one is chosen, only a model's replies."""
    entries = dict(enumerate(log["entries"], start=1))
    maker = log.get("browser") or log.get("creator")
    is_from_a_browser = not maker or bool(_BROWSERS.search(json.dumps(maker)))
    if chosen is not None:
        try:
            if "_webSocketMessages" in entries[chosen]:
                raise InputError(f"entry {chosen} is a WebSocket, and WebSockets are not read.")
            return {
                chosen: _reply(entries[chosen], text_field, is_from_a_browser=is_from_a_browser)
            }
        except InputError:
            raise
        except _NOT_A_REPLY:
            raise InputError(
                f"it has no entry {chosen} with an answer. Its entries are 1 to {len(entries):,}."
            ) from None
    replies = {}
    for number, entry in entries.items():
        with suppress(InputError, *_NOT_A_REPLY):
            if _is_plainly_a_reply(entry, text_field):
                replies[number] = _reply(entry, text_field, is_from_a_browser=is_from_a_browser)
    if not replies:
        raise InputError(_why_none(entries, text_field))
    return replies
