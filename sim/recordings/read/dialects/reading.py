"""One reply, as it is put together from its events."""

from datetime import datetime
from typing import Any

from sim.recordings.capture import Event, Reply, readable

Json = dict[str, Any]
_MOST_TOKENS = 10**12


class Reading:
    def __init__(self) -> None:
        self.reply = Reply()
        self.at: float | None = None
        self.block_start = 0
        """The first event of the stretch of text that is being written."""
        self._first_stamp: datetime | None = None

    def say(self, text: str | None, *, thought: bool = False) -> None:
        if not isinstance(text, str | None):
            raise TypeError(text)
        if text:
            (self.reply.thoughts if thought else self.reply.texts).append(Event(self.at, text))

    def call_tool(self, part: object) -> None:
        if part:
            self.reply.tool_calls.append(Event(self.at, part if isinstance(part, str) else "…"))

    def note(self, **facts: Any) -> None:
        for name, value in facts.items():
            if value in (None, ""):
                continue
            if name.endswith("_tokens") and not 0 <= value < _MOST_TOKENS:
                raise ValueError(value)
            setattr(
                self.reply, name, int(value) if name.endswith("_tokens") else readable(str(value))
            )

    def fail(self, error: Any) -> None:
        """The first error is the cause of any others."""
        if error and not self.reply.error:
            self.note(error=(error.get("message") or error) if isinstance(error, dict) else error)
            self.reply.error_ms = self.at

    def close(self) -> None:
        self.reply.closed = True

    def confirm(self, whole: str) -> None:
        """Takes text that the server repeats in full, and that its events should spell."""
        texts = self.reply.texts
        block = texts[self.block_start :]
        spelled = "".join(event.text for event in block)
        if readable(spelled) != readable(whole):
            if block:
                self.reply.missing_characters += max(1, abs(len(whole) - len(spelled)))
            kept = block[:-1] if whole.startswith(spelled) else []
            rest = whole[sum(len(event.text) for event in kept) :]
            texts[self.block_start :] = [*kept, Event(block[-1].at if block else self.at, rest)]
        self.block_start = len(texts)

    def stamp(self, iso_time: str) -> None:
        time = datetime.fromisoformat(iso_time)
        self._first_stamp = self._first_stamp or time
        self.at, self.reply.times = (time - self._first_stamp).total_seconds() * 1000, "stamps"


def dig(payload: Any, *keys: str) -> Any:
    for key in keys:
        if isinstance(payload, list) and key.isdecimal():
            payload = next(iter(payload[int(key) :]), None)
        else:
            payload = payload.get(key) if isinstance(payload, dict) else None
    return payload
