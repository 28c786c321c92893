"""From the reads of a body to the replies in it, in a known format or in any other."""

import re
from collections.abc import Iterable, Sequence
from typing import Any

from sim import InputError
from sim.recordings.capture import Event, Reply
from sim.recordings.read import dialects, other_formats
from sim.recordings.read.dialects.reading import Reading
from sim.recordings.read.framing import Frame, Framing, Read, frames

_THINKING = re.compile(r"\s*<think>(.*?)(?:</think>|\Z)", re.S)
TOOL_ENDINGS = ("tool_calls", "tool_use")
_WRONG_SHAPE = (AttributeError, LookupError, TypeError, ValueError, OverflowError, RecursionError)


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


def _known(found: Iterable[Frame]) -> tuple[list[Reply], bool, bool]:
    """The replies, whether any event was in a known format, and whether the last is incomplete.

    No event is kept, since a file may have millions.
    """
    readings, understood, is_damaged = [Reading()], False, False
    for frame in found:
        reading, payload, is_damaged = readings[-1], frame.value, _is_damaged(frame)
        if payload is None:
            reading.reply.closed |= frame.raw.strip() == "[DONE]"
            reading.reply.damaged_events += is_damaged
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
    return [reading.reply for reading in readings], understood, is_damaged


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
    if framing == "json" and not understood and not any(frame.value for frame in found):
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
    replies, understood, ends_damaged = _known(lazily)
    found: list[Frame] = []
    if text_field or not understood:
        first, found = replies[0], list(frames(reads)[1])
        replies = [Reply(error=first.error, error_ms=first.error_ms)]
        replies[0].damaged_events = sum(map(_is_damaged, found))
        other_formats.read_into(replies[0], found, framing, text_field)
    if not is_a_response:
        _check_it_is_a_reply(replies[0], found, framing, understood)
    if replies[-1].damaged_events and ends_damaged:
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
