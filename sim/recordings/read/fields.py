"""Finds the text among the fields of events whose format is unknown."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import Any

Fields = dict[str, str]
"""An event's strings, each by its path, such as `data.token`."""

_DEEPEST = 8
_MOST_ITEMS = 4
_NAMES_OF_TEXT = re.compile(r"text|content|token|answer|value|delta|message|output", re.I)
_NAMES_OF_OTHER_THINGS = re.compile(r"tool|input|argument|reason|think|status|(\b|_)id\b", re.I)


def _strings(value: Any, path: tuple[str, ...]) -> Iterator[tuple[str, str]]:
    if isinstance(value, str) and value:
        yield ".".join(path), value
    elif isinstance(value, dict | list) and len(path) < _DEEPEST:
        for key, item in (
            value.items() if isinstance(value, dict) else enumerate(value[:_MOST_ITEMS])
        ):
            yield from _strings(item, (*path, str(key)))


def fields_of(payload: dict[str, Any]) -> Fields:
    return dict(_strings(payload, ()))


def likely_field(events: list[Fields]) -> str | None:
    """Text differs from event to event and has spaces, which ids and kinds of event do not."""
    sample = events[:: len(events) // 500 + 1]
    scores: Counter[str] = Counter()
    for path, text in sorted({pair for fields in sample for pair in fields.items()}):
        scores[path] += 1 + 3 * (" " in text) - 2 * bool(re.search(r"\w_\w|\d{4}", text))

    def rank(path: str) -> float:
        weight = 0.05 if _NAMES_OF_OTHER_THINGS.search(path) else 1
        return scores[path] * weight * (2 if _NAMES_OF_TEXT.search(path) else 1)

    return max(scores, key=rank, default=None)


def are_pieces_of_prose(texts: list[str]) -> bool:
    """A model's pieces often begin or end with a space, and the lines of a log do not."""
    return len(texts) > 1 and 4 * sum(text != text.strip(" ") for text in texts) >= len(texts)
