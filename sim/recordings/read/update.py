"""What one event adds to a reply, in the same terms for every format.

A recording stores these, so a name here is a part of its format.
"""

import json
from typing import Any

Json = dict[str, Any]
_MOST_TOKENS = 10**12
_MOST_TOOL_CHARACTERS = 10**5

TEXTS = ("text", "thought", "whole_text")
MESSAGES = ("error", "odd", "stray", "stop_detail")
NAMES = ("stop_reason", "model")
COUNTS = ("input_tokens", "cached_tokens", "output_tokens", "reasoning_tokens")
_TYPES: dict[str, type] = {
    **dict.fromkeys((*TEXTS, *MESSAGES, *NAMES, "stamp", "id"), str),
    **dict.fromkeys((*COUNTS, "tool_characters"), int),
    **dict.fromkeys(("opens", "may_open", "closed", "finished", "damaged", "incomplete"), bool),
    **dict.fromkeys(("thinks_unseen", "other_choices"), bool),
    "fields": dict,
}


class Update(dict[str, Any]):
    @property
    def has_output(self) -> bool:
        return "text" in self or "thought" in self or "tool_characters" in self

    def note(self, **facts: Any) -> "Update":
        """Leaves out what is absent, and raises for what cannot be."""
        for name, value in facts.items():
            if value is None or value is False or value == "":
                continue
            kind = _TYPES[name]
            if kind is int and not 0 <= value < _MOST_TOKENS:
                raise ValueError(f"{name} is out of range")
            if kind is dict:
                value = {path: str(text) for path, text in value.items()}
            self[name] = kind(value)
        return self

    def say(self, text: str | None, *, thought: bool = False) -> None:
        if not isinstance(text, str | None):
            raise TypeError(text)
        if text:
            name = "thought" if thought else "text"
            self[name] = self.get(name, "") + text

    def call_tool(self, part: object) -> None:
        """Only its size is noted, since arguments are never shown."""
        if part:
            size = 1 if part is True else len(part if isinstance(part, str) else json.dumps(part))
            self["tool_characters"] = self.get("tool_characters", 0) + size

    def fail(self, error: Any) -> None:
        """The first error is the cause of any others."""
        if error and "error" not in self:
            fields = ("message", "detail", "error", "code", "type")
            said = (error.get(name) for name in fields) if isinstance(error, dict) else [error]
            words = (each for each in said if each and isinstance(each, str | int))
            self.note(error=next(words, "error"))

    def skip(self, names: list[str]) -> None:
        """Notes the parts that no reader knows, which may hold text."""
        self.note(odd=", ".join(names[:3]))

    def tool_placeholder(self) -> str:
        return "." * min(int(self["tool_characters"]), _MOST_TOOL_CHARACTERS)


def dig(payload: Any, *keys: str) -> Any:
    for key in keys:
        if isinstance(payload, list) and key.isdecimal():
            payload = next(iter(payload[int(key) :]), None)
        else:
            payload = payload.get(key) if isinstance(payload, dict) else None
    return payload
