"""Cuts a body into its events, each with the time of the read that completes it."""

import json
import re
from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate
from typing import Any, NamedTuple

Read = tuple[float | None, str]
_Found = Iterator[tuple[int, str, str, Any]]
"""Each event's end in the body, and the other fields of its `Frame`."""

# Not `$`, which a file with bare carriage returns would never reach.
_LINE = re.compile(r"([^\r\n]*)(?:\r\n?|\n|\Z)")
_DATA_LINE = re.compile(r"(?:^|[\r\n])data:")
_BLANK_LINE_BEFORE_MORE = re.compile(r"(?:\n\r?\n|\r\r)(?:data|event|id|):")
_PART = re.compile(r'^([0-9a-k]):(["{\[].*)', re.M)
JSON_START = re.compile(r'^[ \t]*(\{\s*"|\[\s*\{)', re.M)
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
    name: str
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


def _has_lost_its_blank_lines(body: str) -> bool:
    """As a file does that was copied out of a log. Each line of JSON is then an event."""
    first = _DATA_LINE.search(body)
    if not first or _BLANK_LINE_BEFORE_MORE.search(body, first.end()):
        return False
    return _parsed(re.split("[\r\n]", body[first.end() :], maxsplit=1)[0]) is not None


def server_sent(body: str) -> _Found:
    """By WHATWG's rules, except that the last event needs no blank line after it.

    Servers also report an error on a line of its own, as `error: {…}` or as bare JSON.
    """
    name = ""
    end = 0
    is_unspaced = _has_lost_its_blank_lines(body)
    data: list[str] = []
    for line in _LINE.finditer(body):
        text = line[1]
        field, _, value = text.partition(":")
        if data and (not text or is_unspaced):
            raw = "\n".join(data)
            yield end, name, raw, _parsed(raw)
            name = ""
            data = []
        if not text:
            name = ""
        elif field == "data":
            data.append(value.removeprefix(" "))
            end = line.end(1)
        elif field == "event":
            name = value.strip()
        elif field == "error" or text.startswith('{"error"'):
            raw = value if field == "error" else text
            yield line.end(1), "error", raw, _parsed(raw)


def data_stream_parts(body: str) -> _Found:
    for line in _PART.finditer(body):
        code = line[1]
        part = _parsed(f'{{"value": {line[2]}}}')
        kind, field = _PARTS.get(code, ("start-step", "other"))
        if part and code == "d" and isinstance(part["value"], dict):
            yield line.end(), "", line[0], part["value"] | {"type": "finish"}
        else:
            yield line.end(), "", line[2], part and {"type": kind, field: part["value"]}


def json_values(body: str) -> _Found:
    """One JSON value, one on each line, or the items of an array. Other lines are passed over."""
    first = JSON_START.search(body)
    start = first.start() if first else len(body)
    failures = 0
    while failures < _MOST_DAMAGED:
        between = _BETWEEN_VALUES.match(body, start)
        if not between or (start := between.end()) == len(body):
            return
        try:
            value, end = _DECODER.raw_decode(body, start)
        except (ValueError, RecursionError):
            value = None
            failures = failures + 1
            end = body.find("\n{", start) + 1 or len(body)
        # curl's trace has lines such as "{ [5 bytes data]".
        if body[start] == "{" and not body.startswith("{ [", start):
            yield end, "", body[start:end], value
        start = end


class Body:
    def __init__(self, reads: Sequence[Read]) -> None:
        self.reads = [(at, text) for at, text in reads if text]
        if self.reads:
            at, first = self.reads[0]
            self.reads[0] = (at, first.removeprefix("\N{BYTE ORDER MARK}"))
        self.text = "".join(text for _, text in self.reads)
        self._ends = list(accumulate(len(text) for _, text in self.reads))

    def frames(self, cut: Callable[[str], _Found]) -> Iterator[Frame]:
        for end, name, raw, value in cut(self.text):
            yield Frame(self.reads[bisect_left(self._ends, end)][0], name, raw, value)
