"""Tells what kind of file this is, and reads it."""

import codecs
import json
import re
import sys
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from sim import InputError
from sim.recordings.capture import Capture, telling
from sim.recordings.read import eventstream, file_format, har
from sim.recordings.read.saved_body import saved_replies
from sim.text.reading import read_past

MOST_MEGABYTES = 100
STANDARD_INPUT = Path("-")
# What `curl -i` puts on top. A proxy or "100 Continue" adds blocks of its own.
HTTP_HEAD = re.compile(r"\s*(HTTP/[0-9.]+ ([0-9]{3}).*\n((?:[^\r\n].*\n)*)\r?\n)+")
_DOCUMENT = re.compile(r'^([ \t]*)\{\s*"', re.M)
# An event, a line of JSON as a file or a recording holds it, and a recording's reads and events.
_SIGNS_OF_AN_EVENT = ("data:", "\n{", "\\n{", '"], [', "}], [")


@dataclass(frozen=True)
class Wanted:
    """How a file is to be read."""

    text_field: str | None = None
    most_events: int | None = None
    """For a replay. A file with more is refused before it is parsed."""
    entry: int | None = None


def headers_in(head: re.Match[str]) -> dict[str, str]:
    return telling(line.partition(":")[::2] for line in head[3].splitlines())


def _text_of(content: bytes) -> str:
    if eventstream.is_eventstream(content):
        return eventstream.as_json_lines(content)
    try:
        # Incremental, because a file that was cut short may end inside a character.
        return codecs.getincrementaldecoder(json.detect_encoding(content))().decode(content)
    except UnicodeError as error:
        is_packed = content.startswith((b"\x1f\x8b", b"PK", b"\x28\xb5\x2f\xfd"))
        cause = (
            "It is compressed, so unpack it."
            if is_packed
            else f"Byte {getattr(error, 'start', 0) + 1:,} is the first that is not."
        )
        raise InputError(f"it is not UTF-8 text. {cause}") from None


def _check_length(text: str, most_events: int | None) -> None:
    is_har = '"log"' in text[:1000]  # which holds much else, and whose reply may be short
    if most_events and not is_har and max(map(text.count, _SIGNS_OF_AN_EVENT)) > most_events:
        raise InputError(
            f"it has over {most_events:,} events, which is too many to replay. tokenlanes inspect"
            " can read it."
        )


def _documents(text: str) -> Iterator[Any]:
    """The first JSON object, whatever stands around it, and any recordings appended to that."""
    end = 0
    with suppress(ValueError, RecursionError):
        while start := _DOCUMENT.search(text, end):
            document, end = json.JSONDecoder().raw_decode(text, start.end(1))
            yield document
            if document.get("format") != file_format.FORMAT:
                return


def _captures(content: bytes, wanted: Wanted) -> dict[int, Capture]:
    text = _text_of(content)
    if not text or text.isspace():
        raise InputError("it is empty.")
    _check_length(text, wanted.most_events)
    text = text if "\n" in text else text.replace("\r", "\n")
    if head := HTTP_HEAD.match(text):
        text = text[head.end() :]
    documents = list(_documents(text))
    document = documents[0] if documents else {}
    if document.get("format") == file_format.FORMAT:
        files = enumerate(documents, start=1)
        return {n: file_format.capture_of(file, wanted.text_field) for n, file in files}
    if isinstance(log := document.get("log"), dict) and isinstance(log.get("entries"), list):
        return {
            n: Capture(reply)
            for n, reply in har.replies_in(log, wanted.text_field, wanted.entry).items()
        }
    replies = saved_replies(
        text,
        wanted.text_field,
        status=int(head[2]) if head else 200 if eventstream.is_eventstream(content) else None,
        headers=headers_in(head) if head else {},
    )
    return {number: Capture(reply) for number, reply in enumerate(replies, start=1)}


def read_all(name: str, content: bytes, wanted: Wanted) -> dict[int, Capture]:
    """Every reply in a file, by the number that `--entry` takes."""
    try:
        if len(content) > MOST_MEGABYTES * 10**6:
            raise InputError(f"it is larger than {MOST_MEGABYTES} MB.")
        return _captures(content, wanted)
    except InputError as error:
        raise InputError(f"{name} cannot be read: {error}") from None


def _chosen(name: str, captures: dict[int, Capture], entry: int | None) -> Capture:
    if entry is None and len(captures) == 1:
        (entry,) = captures
    if entry not in captures:
        listed = "; ".join(
            f"{n} ({(c.streamed.error or c.streamed.text)[:30]!r})"
            for n, c in list(captures.items())[:10]
        )
        raise InputError(
            f"{name} cannot be read: its replies are in entries {listed}. Choose one with --entry."
        )
    return captures[entry]


def name_of(path: Path) -> str:
    return "standard input" if path == STANDARD_INPUT else str(path)


def content_of(path: Path) -> bytes:
    most = MOST_MEGABYTES * 10**6
    return sys.stdin.buffer.read(most + 1) if path == STANDARD_INPUT else read_past(path, most)


def read_bytes(name: str, content: bytes, wanted: Wanted | None = None) -> Capture:
    wanted = wanted or Wanted()
    return _chosen(name, read_all(name, content, wanted), wanted.entry)


def read_file(path: Path, wanted: Wanted | None = None) -> Capture:
    return read_bytes(name_of(path), content_of(path), wanted)
