"""Cuts a body into its events, each with the time of the read that completes it."""

import json
import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import Any, Literal, NamedTuple

Read = tuple[float | None, str]
Framing = Literal["events", "json", "plain"]

# Not `$`, which a file with bare carriage returns would never reach.
_LINE = re.compile(r"([^\r\n]*)(?:\r\n?|\n|\Z)")
_SERVER_SENT = re.compile(r"(?:^|[\r\n])data:|\A\s*(?::|event:|error: ?\{)")
_PART = re.compile(r'^([0-9a-k]):(["{\[].*)', re.M)
_JSON_START = re.compile(r'^[ \t]*(\{\s*"|\[\s*\{)', re.M)
_BETWEEN_VALUES = re.compile(r"[\s,\[\]]*")
KEEP_ALIVE_NAMES = r"(?:ping|pong|keep.?alive|heartbeat)"
_KEEP_ALIVE = re.compile(
    rf'\W*{KEEP_ALIVE_NAMES}\W*|\{{.*"(type|event)"\W+{KEEP_ALIVE_NAMES}".*|\{{"{KEEP_ALIVE_NAMES}":.*',
    re.I,
)
_MOST_DAMAGED = 1000
_DECODER = json.JSONDecoder()
# The codes of the AI SDK's data stream, as the types and the fields of its message stream.
_PARTS = {
    "0": ("text-delta", "delta"),
    "g": ("reasoning-delta", "delta"),
    "3": ("error", "errorText"),
    **dict.fromkeys("9bc", ("tool-input-delta", "input")),
}


class Frame(NamedTuple):
    at: float | None
    raw: str
    value: Any
    """Its JSON, if it is an object."""


def is_keep_alive(data: str) -> bool:
    return len(data) < 200 and bool(_KEEP_ALIVE.fullmatch(data.strip()))


def _parsed(raw: str) -> Any:
    try:
        value = json.loads(raw)
    except (ValueError, RecursionError):
        return None
    return value if isinstance(value, dict) else None


def server_sent(body: str) -> Iterator[tuple[int, str, str]]:
    """Each event's end, name and data. This takes what servers and copying really leave: lost blank
    lines, an `error:` line, and a bare JSON error."""
    name, end = "", 0
    data: list[str] = []
    for line in _LINE.finditer(body):
        text = line[1]
        field, _, value = ("data", "", text) if text.startswith("{") else text.partition(":")
        is_whole = len(data) == 1 and data[0].rstrip().endswith(("}", "[DONE]"))
        if data and (not text or is_whole):
            yield end, name, "\n".join(data)
            name, data = "", []
        if field in ("data", "error"):
            data.append(value.removeprefix(" "))
            name, end = "error" if field == "error" else name, line.end(1)
        elif field == "event":
            name = value.strip()


def _server_sent(body: str) -> Iterator[tuple[int, str, Any]]:
    for end, name, data in server_sent(body):
        value = _parsed(data)
        if name == "error" and not (value and "error" in value):
            value = {"error": value or data}
        if not is_keep_alive(name):
            yield end, data, value
        if name in ("done", "end"):
            yield end, "[DONE]", None


def _parts(body: str) -> Iterator[tuple[int, str, Any]]:
    for line in _PART.finditer(body):
        code, part = line[1], _parsed(f'{{"value": {line[2]}}}')
        kind, field = _PARTS.get(code, ("start-step", "other"))
        if part and code == "d" and isinstance(part["value"], dict):
            yield line.end(), line[0], part["value"] | {"type": "finish"}
        else:
            yield line.end(), line[2], part and {"type": kind, field: part["value"]}


def _values(body: str, start: int) -> Iterator[tuple[int, str, Any]]:
    """One JSON value, one on each line, or the items of an array."""
    damaged = 0
    while damaged < _MOST_DAMAGED:
        between = _BETWEEN_VALUES.match(body, start)
        if not between or (start := between.end()) == len(body):
            return
        try:
            value, end = _DECODER.raw_decode(body, start)
        except (ValueError, RecursionError):
            value, damaged = None, damaged + 1
            end = body.find("\n{", start) + 1 or len(body)
        yield end, body[start:end], value if isinstance(value, dict) else None
        start = end


def frames(reads: Sequence[Read]) -> tuple[Framing, Iterator[Frame]]:
    body = "".join(text for _, text in reads)
    ends = list(accumulate(len(text) for _, text in reads))

    def timed(found: Iterator[tuple[int, str, Any]]) -> Iterator[Frame]:
        return (Frame(reads[bisect_left(ends, end)][0], raw, value) for end, raw, value in found)

    if _SERVER_SENT.search(body):
        return "events", timed(_server_sent(body))
    if re.search(r'^(0:"|[df]:\{")', body, re.M):
        return "events", timed(_parts(body))
    if start := _JSON_START.search(body):
        return "json", timed(_values(body, start.start()))
    return "plain", (Frame(at, text, None) for at, text in reads if text)
