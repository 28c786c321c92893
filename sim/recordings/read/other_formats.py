"""A stream in no known format: plain text, or events of some app's own making."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import Any

from sim import InputError
from sim.recordings.capture import Event, Reply
from sim.recordings.read import dialects
from sim.recordings.read.dialects.reading import dig
from sim.recordings.read.framing import Frame, Framing, is_keep_alive

_NOT_TEXT = re.compile(r"[\x00-\x08]")
_ENDING = re.compile(r"\[DONE\]|done|end|finish(ed)?|completed?|message_end", re.I)
_ENOUGH_TO_BE_THE_TEXT = 12


class MissingFieldError(InputError):
    """No event has text in the field that was named."""


def _strings(value: Any, path: tuple[str, ...] = ()) -> Iterator[tuple[str, str]]:
    if isinstance(value, str):
        yield ".".join(path), value
    elif isinstance(value, dict | list) and len(path) < 6:
        for key, item in value.items() if isinstance(value, dict) else enumerate(value[:1]):
            yield from _strings(item, (*path, str(key)))


def _likely_field(objects: list[Frame]) -> str | None:
    """Text differs from event to event and has spaces, which ids and kinds of event do not."""
    sample = objects[:: len(objects) // 500 + 1]
    scores: Counter[str] = Counter()
    for path, text in sorted({pair for frame in sample for pair in _strings(frame.value)}):
        scores[path] += 1 + 3 * (" " in text) - 2 * bool(re.search(r"\w_\w|\d{4}", text))
    return max(scores, key=lambda path: scores[path], default=None)


def _texts_in(objects: list[Frame], field: str) -> list[Event]:
    texts = (Event(frame.at, dig(frame.value, *field.split("."))) for frame in objects)
    return [event for event in texts if event.text and isinstance(event.text, str)]


def _is_an_ending(frame: Frame) -> bool:
    if frame.value is None:
        return frame.raw.strip() == "[DONE]"
    names = (str(frame.value.get(field)) for field in ("type", "event", "status"))
    return frame.value.get("done") is True or any(map(_ENDING.fullmatch, names))


def _unread(objects: list[Frame], likely: str | None) -> list[Event]:
    """Only those that seem to hold text are timed, or a status would pass for the first word."""
    texts = _texts_in(objects, likely) if likely else []
    is_sure = len(texts) >= min(_ENOUGH_TO_BE_THE_TEXT, len(objects) / 2)
    return texts if is_sure else [Event(frame.at, "") for frame in objects]


def _without_padding(reads: list[Frame]) -> list[Event]:
    """Spaces alone may be keep-alives, so they count as a part of what follows."""
    events, padding = [], ""
    for read in reads:
        padding += read.raw
        if not read.raw.isspace() or read is reads[-1]:
            events.append(Event(read.at, padding))
            padding = ""
    return events


def read_into(reply: Reply, found: list[Frame], framing: Framing, field: str | None) -> None:
    if framing == "plain":
        events, reply.is_plain = _without_padding(found), True
    else:
        found = [frame for frame in found if not is_keep_alive(frame.raw)]
        reply.closed = any(map(_is_an_ending, found[-1:]))
        events = [Event(f.at, f.raw) for f in found if f.raw and not _is_an_ending(f)]
    objects = [f for f in found if f.value is not None and not dialects.error_in(f.value)]
    if objects and field:
        reply.texts = _texts_in(objects, field)
        if not (reply.texts or reply.error):
            hint = f" Perhaps it is {likely}." if (likely := _likely_field(objects)) else ""
            raise MissingFieldError(f"none of its events has text in the field {field}.{hint}")
    elif objects:
        reply.likely_field = _likely_field(objects)
        reply.unread = _unread(objects, reply.likely_field)
    elif not any(frame.value for frame in found):
        is_text = not any(_NOT_TEXT.search(event.text) for event in events)
        (reply.texts if is_text else reply.unread).extend(events)
        reply.damaged_events = 0
