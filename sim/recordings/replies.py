"""From the reads of a body to the replies in it, in a known format or in any other."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from sim import InputError
from sim.recordings import dialects
from sim.recordings.capture import Event, Reply
from sim.recordings.dialects.reading import Reading, dig
from sim.recordings.framing import Frame, Framing, Read, frames

_KEEP_ALIVE = re.compile(r"\W*((type|event)\W+)?(ping|pong|keep.?alive|heartbeat)\W*", re.I)
_THINKING = re.compile(r"\s*<think>(.*?)(?:</think>|\Z)", re.S)
_NOT_TEXT = re.compile(r"[\x00-\x08]")
TOOL_ENDINGS = ("tool_calls", "tool_use")
_WRONG_SHAPE = (AttributeError, LookupError, TypeError, ValueError, OverflowError, RecursionError)


def is_keep_alive(data: str) -> bool:
    return len(data) < 100 and bool(_KEEP_ALIVE.fullmatch(data))


def _is_damaged(frame: Frame) -> bool:
    return frame.value is None and frame.raw.lstrip().startswith(("{", '"'))


def _has_output(reply: Reply) -> bool:
    return bool(reply.texts or reply.thoughts or reply.tool_calls)


def _starts_another(reply: Reply, dialect: dialects.Dialect, payload: Any) -> bool:
    """Whether an event belongs to a later reply than this one."""
    if dialects.opens_a_reply(payload):
        return _has_output(reply) or reply.closed
    if not (reply.closed or reply.stop_reason):
        return False
    dialect(trial := Reading(), payload)
    # Some servers put a stop reason in every event, and only the last is meant.
    return _has_output(trial.reply) and (reply.closed or not trial.reply.stop_reason)


def _known(found: list[Frame]) -> tuple[list[Reply], bool]:
    """The replies, and whether any event was in a known format."""
    readings, understood = [Reading()], False
    for frame in found:
        reading, payload = readings[-1], frame.value
        if payload is None:
            reading.reply.closed |= frame.raw.strip() == "[DONE]"
            reading.reply.damaged_events += _is_damaged(frame)
            continue
        try:
            dialect = dialects.dialect_of(payload)
            if dialect and _starts_another(reading.reply, dialect, payload):
                if reading.reply.stop_reason in TOOL_ENDINGS and not reading.reply.closed:
                    reading.reply.steps, reading.reply.stop_reason = reading.reply.steps + 1, None
                else:
                    readings.append(reading := Reading())
            reading.at = frame.at
            reading.fail(dialects.error_in(payload))
            if dialect:
                dialect(reading, payload)
                reading.note(model=payload.get("model"))
                understood = True
        except _WRONG_SHAPE:
            reading.reply.damaged_events += 1
    return [reading.reply for reading in readings], understood


def _between(events: list[Event], start: int, end: int) -> list[Event]:
    kept, place = [], 0
    for at, text in events:
        if piece := text[max(0, start - place) : max(0, end - place)]:
            kept.append(Event(at, piece))
        place += len(text)
    return kept


def _take_out_thinking(reply: Reply) -> None:
    """Some servers leave a model's reasoning at the start of its text, between tags."""
    whole = "".join(event.text for event in reply.texts)
    if tagged := _THINKING.match(whole):
        reply.thoughts += _between(reply.texts, *tagged.span(1))
        reply.texts, reply.thinks_unseen = _between(reply.texts, tagged.end(), len(whole)), True


def _strings(value: Any, path: tuple[str, ...] = ()) -> Iterator[tuple[str, str]]:
    if isinstance(value, str):
        yield ".".join(path), value
    elif isinstance(value, dict | list) and len(path) < 6:
        for key, item in value.items() if isinstance(value, dict) else enumerate(value[:1]):
            yield from _strings(item, (*path, str(key)))


def _likely_field(found: list[Frame]) -> str | None:
    """Text differs from event to event and has spaces, which ids and kinds of event do not."""
    seen = {pair for frame in found[:500] for pair in _strings(frame.value)}
    scores: Counter[str] = Counter()
    for path, text in sorted(seen):
        scores[path] += 1 + 3 * (" " in text) - 2 * bool(re.search(r"\w_\w|\d{4}", text))
    return max(scores, key=lambda path: scores[path], default=None)


def _in_another_format(
    reply: Reply, found: list[Frame], framing: Framing, field: str | None
) -> None:
    carried = [
        frame
        for frame in found
        if framing == "plain"
        or not (
            frame.raw.strip() == "[DONE]"
            or is_keep_alive(frame.raw)
            or (frame.value and dialects.error_in(frame.value))
        )
    ]
    objects = [frame for frame in carried if frame.value is not None]
    if field:
        texts = (Event(frame.at, dig(frame.value, *field.split("."))) for frame in objects)
        reply.texts = [event for event in texts if event.text and isinstance(event.text, str)]
        if objects and not reply.texts:
            hint = f" Perhaps it is {likely}." if (likely := _likely_field(objects)) else ""
            raise InputError(f"none of its events has text in the field {field}.{hint}")
    if objects and not field:
        reply.unread = [Event(frame.at, frame.raw) for frame in objects]
        reply.likely_field = _likely_field(objects)
    elif not objects:
        events = [Event(frame.at, frame.raw) for frame in carried if frame.raw]
        is_text = not any(_NOT_TEXT.search(event.text) for event in events)
        (reply.texts if is_text else reply.unread).extend(events)
        reply.damaged_events = 0


def _check_it_is_a_reply(
    reply: Reply, found: list[Frame], framing: Framing, understood: bool
) -> None:
    """For a file that nothing but its content shows to be a response."""
    if reply.error and not understood and not reply.output:
        raise InputError(f"it holds an error and no reply: {reply.error!r}.")
    if framing == "plain":
        raise InputError(
            "it holds no reply: it is plain text, with no events and no times. To time a plain"
            " stream, use tokenlanes record -o FILE -- COMMAND."
        )
    if framing == "json" and not any(frame.value for frame in found):
        raise InputError("its JSON is broken or cut short.")
    has_reply = reply.stop_reason or reply.closed or _has_output(reply)
    if framing == "json" and not has_reply and (len(found) == 1 or not reply.unread):
        raise InputError(
            "it holds no reply: it is JSON of another kind. If one of its fields does hold a reply,"
            " name that with --text-field."
        )


def read_replies(
    reads: Sequence[Read], *, is_a_response: bool = False, text_field: str | None = None
) -> list[Reply]:
    """A body that is known to be a response is never refused for its format."""
    framing, lazily = frames(reads)
    found = list(lazily)
    replies, understood = _known(found)
    if text_field or not understood:
        first = replies[0]
        replies = [Reply(error=first.error, error_ms=first.error_ms, closed=first.closed)]
        replies[0].damaged_events = sum(map(_is_damaged, found))
        _in_another_format(replies[0], found, framing, text_field)
    if not is_a_response:
        _check_it_is_a_reply(replies[0], found, framing, understood)
    if replies[-1].damaged_events and _is_damaged(found[-1]):
        replies[-1].damaged_events -= 1
        replies[-1].cut_short = "its last event is incomplete"
    for reply in replies:
        _take_out_thinking(reply)
        has_ended = reply.closed or reply.stop_reason or reply.error or reply.cut_short
        if understood and not has_ended:
            reply.cut_short = "it ended with no stop reason and no closing event"
    if len(replies) == 1:
        replies[0].bytes = sum(len(text.encode(errors="replace")) for _, text in reads)
    return replies
