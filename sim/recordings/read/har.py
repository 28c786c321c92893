"""The replies in a browser's HAR file. A request's headers, cookies and body are not read."""

import base64
import re
from contextlib import suppress
from datetime import datetime
from itertools import accumulate
from typing import Any

from sim import InputError
from sim.recordings.capture import Event, Reply
from sim.recordings.read import eventstream
from sim.recordings.read.file_format import Exchange
from sim.recordings.read.framing import server_sent

_STREAM_TYPES = re.compile(r"event-?stream|ndjson|jsonl|stream\+json", re.I)
_AS_LATIN_1 = {ord(bytes([n]).decode("cp1252", "replace")): n for n in range(0x80, 0xA0)} | {
    0xFFFD: 0xFFFD
}
_GAVE_UP_WAITING = (408, 502, 504, 524)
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
    events = [(name, data) for _, name, data in server_sent(body)]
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


def _without_event_times(reply: Reply, entry: dict[str, Any]) -> None:
    for name in ("texts", "thoughts", "tool_calls", "unread"):
        setattr(reply, name, [Event(None, event.text) for event in getattr(reply, name)])
    reply.times = "request" if reply.total_ms else None
    reply.total_ms, reply.error_ms, reply.last_read_ms = reply.total_ms or None, None, None
    # Tools that time only the whole request put all of it down as the wait.
    if not _ms(entry, "receive"):
        reply.first_byte_ms = None


def _reply(entry: dict[str, Any], text_field: str | None) -> Reply:
    response = entry["response"]
    body, ended = _body(response["content"]), _ms(entry, "send", "wait", "receive")
    timed = _timed_events(entry, body)
    reply = Exchange(
        connect_ms=_ms(entry, "connect") or None,
        headers_ms=_ms(entry, "send", "wait"),
        reads=timed or [(ended, 0, body)],
        ended_ms=max(ended, timed[-1][0]) if timed else ended,
        cut_short=response.get("_error") and f"the browser reported {response['_error']}",
        status=response.get("status") or None,
        headers={each["name"].lower(): each["value"] for each in response.get("headers") or []},
    ).reply(text_field)
    reply.bytes = (
        len(body.encode(errors="replace")) or int(response["content"].get("size") or 0) or None
    )
    if not timed:
        _without_event_times(reply, entry)
    return reply


def _likelihood(entry: dict[str, Any], reply: Reply) -> int:
    """2 for a stream or a model's reply, 1 for what may be one, and 0 for anything else."""
    kind = str(entry["response"]["content"].get("mimeType", ""))
    is_post = (entry.get("request") or {}).get("method") == "POST"
    is_a_models = (reply.stop_reason or reply.closed) and not reply.unread
    if reply.output and (_STREAM_TYPES.search(kind) or reply.times == "observed" or is_a_models):
        return 2
    if is_post and reply.status in _GAVE_UP_WAITING:
        return 2
    is_plain = kind.startswith("text/plain") and "content-length" not in reply.headers
    has_failed = reply.cut_short or (reply.status or 0) >= 500
    return int(
        bool(
            (reply.cut_short and reply.texts and not kind)
            or (is_post and ((is_plain and reply.texts) or has_failed))
        )
    )


def replies_in(entries: list[Any], text_field: str | None) -> dict[int, Reply]:
    """By the number of their entries, from 1."""
    ranked: dict[int, dict[int, Reply]] = {0: {}, 1: {}, 2: {}}
    for number, entry in enumerate(entries, start=1):
        with suppress(InputError, *_NOT_A_REPLY):  # most entries are something else
            if re.search(
                "^(image|font|video|audio)/|script|css",
                entry["response"]["content"].get("mimeType") or "",
            ):
                continue
            reply = _reply(entry, text_field)
            ranked[_likelihood(entry, reply)][number] = reply
    if replies := ranked[2] or ranked[1]:
        return replies
    if text_field:
        raise InputError(f"none of its entries has events with text in the field {text_field}.")
    if any(
        _STREAM_TYPES.search(reply.headers.get("content-type", "")) for reply in ranked[0].values()
    ):
        raise InputError(
            "its stream has no content. Save the HAR with content, after the reply has ended."
        )
    raise InputError(f"none of its entries ({len(entries):,}) holds a stream or a model's reply.")
