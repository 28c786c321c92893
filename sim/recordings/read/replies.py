"""Puts a stream's updates together into the replies that it holds."""

import re
from datetime import datetime
from itertools import accumulate

from sim import InputError
from sim.recordings.capture import Event, Format, Reply, readable
from sim.recordings.read.fields import Fields, likely_field
from sim.recordings.read.formats import Stream
from sim.recordings.read.update import COUNTS, Update
from sim.recordings.secrets import Secrets

_THINKING = re.compile(r"\s*<think>(.*?)(?:</think>|\Z)", re.S)
_ENOUGH_TO_BE_THE_TEXT = 12
_FLAGS = ("closed", "finished", "thinks_unseen", "other_choices")
# A file may be from anywhere, and what it quotes may end up in a published page.
_cleaned = Secrets().message


class MissingFieldError(InputError):
    """No event has text in the field that was named."""


def _between(events: list[Event], start: int, end: int) -> list[Event]:
    kept = []
    place = 0
    for at, text in events:
        if piece := text[max(0, start - place) : max(0, end - place)]:
            kept.append(Event(at, piece))
        place += len(text)
    return kept


class _Assembly:
    """One reply. It has several steps if an agent asked its model more than once."""

    def __init__(self, format: Format, text_field: str | None) -> None:
        self.reply = Reply(format=format)
        self._text_field = text_field
        self._unknown: list[tuple[float | None, Fields]] = []
        self._first_stamp: datetime | None = None
        self._block_start = 0
        """The first event of the stretch of text that is being written."""
        self._greetings: list[int] = []
        """How many text events had come, each time that the model introduced itself."""
        self._has_output = False
        self._wrote_a_call_last = False
        self._has_stopped = False
        self._bad_ending: tuple[str | None, str | None] | None = None

    def is_over_at(self, update: Update) -> bool:
        """Whether this step had ended, and the update belongs to a later one."""
        reply = self.reply
        if reply.format != "model":
            return False
        if "opens" in update:
            return reply.closed or self._has_stopped or self._wrote_a_call_last
        # Some servers put a stop reason in every event, and only the last is meant.
        is_over = reply.closed or (self._has_stopped and "stop_reason" not in update)
        return is_over and update.has_output

    @property
    def goes_on(self) -> bool:
        """Whether an agent's next step would follow what it has so far."""
        called = self._wrote_a_call_last or self.reply.ending == "tool"
        return called or self.reply.stop_reason == "pause_turn"

    def begin_a_step(self) -> None:
        reply = self.reply
        if reply.ending not in (None, "whole", "tool") and reply.stop_reason != "pause_turn":
            self._bad_ending = self._bad_ending or (reply.stop_reason, reply.stop_detail)
        reply.steps += 1
        reply.stop_reason = reply.stop_detail = None
        reply.closed = reply.finished = False
        self._has_output = self._wrote_a_call_last = self._has_stopped = False

    def add(self, at: float | None, update: Update) -> None:
        reply = self.reply
        if at is None and "stamp" in update:
            at = self._stamped(update["stamp"])
        if "opens" in update and self._has_output and reply.restart is None:
            reply.restart = self._block_start = len(reply.texts)
        if "may_open" in update and reply.texts:
            self._greetings.append(len(reply.texts))
        if "fields" in update:
            self._unknown.append((at, update["fields"]))
            if text := update["fields"].get(self._text_field):
                update = Update(update, text=text)
        if update.has_output:
            self._add_output(at, update)
        if update.keys() - {"text", "thought", "model"}:
            self._add_the_rest(at, update)
        if "model" in update:
            reply.model = update["model"]

    def _add_output(self, at: float | None, update: Update) -> None:
        reply = self.reply
        if "thought" in update:
            reply.thoughts.append(Event(at, update["thought"]))
        if "text" in update:
            reply.texts.append(Event(at, update["text"]))
        if is_a_call := "tool_characters" in update:
            reply.tool_calls.append(Event(at, update.tool_placeholder()))
        self._has_output = True
        self._wrote_a_call_last = is_a_call
        reply.last_odd = None
        reply.closed = False

    def _add_the_rest(self, at: float | None, update: Update) -> None:
        reply = self.reply
        if "fields" in update and reply.format == "unknown":
            reply.closed = False  # what looked like the last event was not
            reply.stop_reason = None
        for name in update.keys() & {*COUNTS, *_FLAGS}:
            setattr(reply, name, update[name])
        reply.closed |= reply.finished
        if "whole_text" in update:
            self._confirm(at, update["whole_text"])
        if "stop_reason" in update and (
            update.has_output or reply.ending in (None, "whole", "tool")
        ):
            reply.stop_reason = readable(update["stop_reason"])
            reply.stop_detail = readable(_cleaned(update.get("stop_detail", ""))) or None
            self._has_stopped = True
        if "error" in update and not reply.error:
            reply.error = readable(_cleaned(update["error"]))
            reply.error_ms = at
        if "odd" in update and not update.has_output and len(reply.odd_events) < 100:
            reply.last_odd = readable(_cleaned(update["odd"]))
            reply.odd_events.append(Event(at, reply.last_odd))
        if "stray" in update:
            reply.last_odd = readable(_cleaned(update["stray"]))
            reply.stray_text = reply.stray_text or reply.last_odd
        reply.damaged_events += "damaged" in update
        if "incomplete" in update:
            reply.cut_short = "its last event is incomplete"

    def _stamped(self, stamp: str) -> float | None:
        try:
            time = datetime.fromisoformat(stamp)
            self._first_stamp = self._first_stamp or time
            since = time - self._first_stamp
        except (ValueError, TypeError):
            return None
        self.reply.times = "stamps"
        return since.total_seconds() * 1000

    def _confirm(self, at: float | None, whole: str) -> None:
        """Takes text that the server repeats in full, and that its events should spell."""
        texts = self.reply.texts
        block = texts[self._block_start :]
        spelled = "".join(event.text for event in block)
        if readable(spelled) != readable(whole):
            if block:
                self.reply.missing_characters += max(1, abs(len(whole) - len(spelled)))
            # The events keep their times and their sizes, and the last takes what is left.
            pieces = _between(block[:-1], 0, len(whole))
            ends = [0, *accumulate(len(piece.text) for piece in pieces)]
            kept = [
                Event(p.at, whole[a:b]) for p, a, b in zip(pieces, ends, ends[1:], strict=False)
            ]
            rest = Event(block[-1].at if block else at, whole[ends[-1] :])
            texts[self._block_start :] = [*kept, rest] if rest.text else kept
        self._block_start = len(texts)

    def _find_a_quiet_restart(self) -> None:
        """With no new id, a second greeting is a restart only if the text then repeats."""
        texts = [event.text for event in self.reply.texts]
        for place in self._greetings[:10]:
            if place > 2 and "".join(texts[place:]).startswith("".join(texts[:place])):
                self.reply.restart = self.reply.restart or place

    def _mark_what_is_unread(self) -> None:
        """Only the events that seem to hold text are timed, or a status would pass for a word."""
        reply = self.reply
        events = self._unknown
        likely = likely_field([fields for _, fields in events])
        if self._text_field:
            if reply.error:
                return
            hint = f" Perhaps it is {likely}." if likely else ""
            raise MissingFieldError(
                f"none of its events has text in the field {self._text_field}.{hint}"
            )
        texts = [Event(at, fields[likely]) for at, fields in events if likely in fields]
        is_sure = len(texts) >= min(_ENOUGH_TO_BE_THE_TEXT, len(events) / 2)
        reply.unread = texts if is_sure else [Event(at, "") for at, _ in events]
        reply.likely_field = likely and readable(likely)
        reply.odd_events = []

    def _take_out_thinking(self) -> None:
        """Some servers leave a model's reasoning at the start of its text, between tags."""
        reply = self.reply
        whole = "".join(event.text for event in reply.texts)
        if tagged := _THINKING.match(whole):
            reply.thoughts += _between(reply.texts, *tagged.span(1))
            reply.texts = _between(reply.texts, tagged.end(), len(whole))
            reply.thinks_unseen = True

    def finished(self) -> Reply:
        reply = self.reply
        if self._unknown and not reply.texts:
            self._mark_what_is_unread()
        self._find_a_quiet_restart()
        self._take_out_thinking()
        reply.model = reply.model and readable(reply.model)
        if reply.format == "model" and not (reply.closed or reply.stop_reason or reply.error):
            reply.cut_short = reply.cut_short or "it ended with no stop reason and no closing event"
        if self._bad_ending:
            reply.stop_reason, reply.stop_detail = self._bad_ending
        return reply


def replies_in(stream: Stream, text_field: str | None = None, *, as_one: bool) -> list[Reply]:
    """What one request brought is one reply. A saved file may have several, one after another."""
    assemblies = [last := _Assembly(stream.format, text_field)]
    for at, update in stream.updates:
        if last.is_over_at(update):
            if as_one or (last.goes_on and not last.reply.closed):
                last.begin_a_step()
            else:
                assemblies.append(last := _Assembly(stream.format, text_field))
        last.add(at, update)
    return [each.finished() for each in assemblies]
