"""Kinds of setting. Each knows its limits, reads typed text and describes itself to the page."""

import re
from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any, Self

import param

from sim import InputError

# The page reads typed numbers by the same pattern. A comma may only group thousands.
NUMBER_PATTERN = r"[+-]?(([1-9][0-9]{0,2}(,[0-9]{3})+|[0-9]+)(\.[0-9]*)?|\.[0-9]+)(e[+-]?[0-9]+)?"
_SWITCH_WORDS = dict.fromkeys(("on", "1", "true", "yes"), True) | dict.fromkeys(
    ("off", "0", "false", "no"), False
)
_ROUND_TENTHS = (10, 12, 15, 20, 25, 30, 40, 50, 60, 80)


def round_stops(low: float, high: float) -> list[float]:
    """Slider stops at round numbers, whole and about ten for each power of ten."""
    stops = (tenths * 10**power / 100 for power in range(9) for tenths in _ROUND_TENTHS)
    return [int(stop) for stop in stops if low <= stop <= high and stop.is_integer()]


class Setting(param.Parameter[Any]):
    """One name that serves as a parameter, a flag and a link key."""

    __slots__ = ()

    @property
    def allowed(self) -> str:
        raise NotImplementedError

    def accepts(self, value: object) -> bool:
        raise NotImplementedError

    def _from_text(self, text: str) -> object:
        return text

    def read(self, text: str) -> Any:
        """The value that typed text stands for."""
        value = self._from_text(text.strip().lower())
        if not self.accepts(value):
            raise self._refusal(text)
        return value

    def as_text(self, value: Any) -> str:
        return str(value)

    def describe(self) -> dict[str, Any]:
        return {
            "name": self.name,
            "label": self.label,
            "help": self.doc,
            "default": self.default,
            "allowed": self.allowed,
        }

    def _validate_value(self, value: Any, allow_None: bool) -> None:  # noqa: N803
        if not (self.accepts(value) or (value is None and allow_None)):
            raise self._refusal(value)

    def _validate(self, val: Any) -> None:
        self._validate_value(val, self.default is None)

    def _refusal(self, value: object) -> InputError:
        return InputError(f"{self.name} cannot be {value!r}: it must be {self.allowed}.")


class Quantity(Setting):
    """A number with limits. `stops` are the places of its slider, the useful part of the range."""

    __slots__ = ("limits", "stops", "unit", "whole")

    def __init__(
        self,
        default: float | None,
        *,
        limits: tuple[float, float],
        label: str,
        doc: str,
        unit: str = "",
        stops: Sequence[float] = (),
        whole: bool = False,
    ) -> None:
        self.limits, self.stops, self.unit, self.whole = limits, list(stops), unit, whole
        super().__init__(default=default, label=label, doc=doc)

    @property
    def allowed(self) -> str:
        low, high = self.limits
        return f"a {'whole ' if self.whole else ''}number from {low:,} to {high:,}"

    def accepts(self, value: object) -> bool:
        if isinstance(value, bool) or not isinstance(value, int if self.whole else int | float):
            return False
        return bool(self.limits[0] <= value <= self.limits[1])

    def _from_text(self, text: str) -> object:
        if not re.fullmatch(NUMBER_PATTERN, text):
            return None
        number = float(text.replace(",", ""))
        return int(number) if number.is_integer() else number

    def describe(self) -> dict[str, Any]:
        own = {"limits": self.limits, "stops": self.stops, "unit": self.unit, "whole": self.whole}
        return {**super().describe(), "kind": "quantity", **own}


class Choice(Setting):
    """One of a few names. `choices` maps each to its label."""

    __slots__ = ("choices",)

    def __init__(self, default: str, *, choices: Mapping[str, str], label: str, doc: str) -> None:
        self.choices = dict(choices)
        super().__init__(default=default, label=label, doc=doc)

    @property
    def allowed(self) -> str:
        return f"one of {', '.join(self.choices)}"

    def accepts(self, value: object) -> bool:
        return isinstance(value, str) and value in self.choices

    def describe(self) -> dict[str, Any]:
        return {**super().describe(), "kind": "choice", "choices": self.choices}


class Switch(Setting):
    __slots__ = ()
    allowed = "on or off"

    def accepts(self, value: object) -> bool:
        return isinstance(value, bool)

    def _from_text(self, text: str) -> object:
        return _SWITCH_WORDS.get(text)

    def as_text(self, value: Any) -> str:
        return "on" if value else "off"

    def describe(self) -> dict[str, Any]:
        return {**super().describe(), "kind": "switch", "words": _SWITCH_WORDS}


class Names(Setting):
    """Any of a few names, kept in their declared order."""

    __slots__ = ("names",)

    def __init__(
        self, default: tuple[str, ...], *, names: Sequence[str], label: str, doc: str
    ) -> None:
        self.names = tuple(names)
        super().__init__(default=default, label=label, doc=doc)

    @property
    def allowed(self) -> str:
        return f"all, none, or a list with commas from {', '.join(self.names)}"

    def accepts(self, value: object) -> bool:
        return isinstance(value, tuple) and set(value) <= set(self.names)

    def _from_text(self, text: str) -> object:
        given = set(re.split(r"[,\s]+", text.replace("-", "_"))) - {"", "none"}
        if given - {"all", *self.names}:
            return None
        return tuple(name for name in self.names if given & {name, "all"})

    def as_text(self, value: Any) -> str:
        return "all" if value == self.names else ",".join(value) or "none"

    def describe(self) -> dict[str, Any]:
        return {**super().describe(), "kind": "names", "names": self.names}


class Text(Setting):
    """Free text, kept as it was typed."""

    __slots__ = ("longest",)

    def __init__(self, *, longest: int, label: str, doc: str) -> None:
        self.longest = longest
        super().__init__(default=None, label=label, doc=doc)

    @property
    def allowed(self) -> str:
        return f"text of up to {self.longest:,} characters"

    def accepts(self, value: object) -> bool:
        return isinstance(value, str) and len(value) <= self.longest

    def read(self, text: str) -> Any:
        self._validate(text.strip())
        return text.strip() or None

    def describe(self) -> dict[str, Any]:
        return {**super().describe(), "kind": "text", "longest": self.longest}


class Settings(param.Parameterized):
    """A group of settings."""

    def __init__(self, **values: Any) -> None:
        super().__init__(**values)  # type: ignore[no-untyped-call]

    @classmethod
    @cache
    def declared(cls) -> dict[str, Setting]:
        found = cls.param.objects(instance=False).items()
        return {name: setting for name, setting in found if isinstance(setting, Setting)}

    @classmethod
    def from_text(cls, typed: Mapping[str, object]) -> Self:
        """Reads this group's settings from flags. Other names, and None, are passed over."""
        given = ((name, setting, typed.get(name)) for name, setting in cls.declared().items())
        return cls(**{name: s.read(str(text)) for name, s, text in given if text is not None})

    def values(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in self.declared()}

    def but(self, **changes: Any) -> Self:
        return type(self)(**(self.values() | changes))

    def changed(self) -> dict[str, str]:
        """The values that differ from their defaults, as they stand in a link."""
        pairs = ((name, s, getattr(self, name)) for name, s in self.declared().items())
        return {name: s.as_text(value) for name, s, value in pairs if value != s.default}
