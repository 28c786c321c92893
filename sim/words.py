"""The catalogue of words, `assets/words/en.toml`, whose head explains its forms.

`widgets/text/words.js` reads the same entries on the page. The commands speak English, and a page
is made inside `speaking`.
"""

import re
import tomllib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from functools import cache, cached_property, wraps
from typing import Any, TypeVar

from babel import Locale
from babel.numbers import get_decimal_symbol, get_group_symbol

from sim import ASSETS

Result = TypeVar("Result")

MARKED = re.compile(r"\[([^\]]+)\]\((\??\w+)\)")
HOLE = re.compile(r"\{(\w+)\}")


def flattened(table: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for name, entry in table.items():
        if isinstance(entry, dict) and not entry.keys() & {"one", "other"}:
            yield from flattened(entry, f"{prefix}{name}.")
        else:
            yield prefix + name, entry


@dataclass(frozen=True, eq=False)
class Catalogue:
    entries: dict[str, Any]

    @cached_property
    def locale(self) -> Locale:
        return Locale.parse(self.entries["language"], sep="-")

    @cached_property
    def signs(self) -> dict[int, str]:
        """What stands for the point and the comma of an English number."""
        return {ord("."): get_decimal_symbol(self.locale), ord(","): get_group_symbol(self.locale)}


WORDS = dict(flattened(tomllib.loads((ASSETS / "words" / "en.toml").read_text("utf-8"))))
ENGLISH = Catalogue(WORDS)
spoken = ContextVar("spoken", default=ENGLISH)


@contextmanager
def speaking(catalogue: Catalogue) -> Iterator[None]:
    before = spoken.set(catalogue)
    try:
        yield
    finally:
        spoken.reset(before)


def once_for_each_language(make: Callable[[], Result]) -> Callable[[], Result]:
    made = cache(lambda _: make())
    return wraps(make)(lambda: made(spoken.get()))


def localized(number: str) -> str:
    """Takes a number as English writes it, such as 12,345.6."""
    catalogue = spoken.get()
    if catalogue.entries["format.thousand"].isdecimal():
        number = re.sub(r"^(-?\d),(\d{3})(?!,)", r"\1\2", number)
    return number.translate(catalogue.signs)


def _as_text(value: object) -> str:
    return localized(f"{value:,}") if isinstance(value, int | float) else str(value)


def parts(template: str, **holes: object) -> list[tuple[str, str]]:
    """Each stretch of text with its mark. Holes are filled last, so what fills them stays text."""
    pieces = [*MARKED.split(template), ""]
    stretches = [
        stretch
        for start in range(0, len(pieces), 3)
        for stretch in ((pieces[start], ""), pieces[start + 1 : start + 3])
    ]
    return [
        (HOLE.sub(lambda hole: _as_text(holes[hole[1]]), text), "".join(mark))
        for text, *mark in stretches
        if text
    ]


def sentence(key: str, **holes: Any) -> list[tuple[str, str]]:
    catalogue = spoken.get()
    entry = catalogue.entries[key]
    if isinstance(entry, dict):
        entry = entry.get(catalogue.locale.plural_form(holes["count"]), entry["other"])
    return parts(entry, **holes)


def say(key: str, **holes: object) -> str:
    return "".join(text for text, _ in sentence(key, **holes))
