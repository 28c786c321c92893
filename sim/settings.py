"""Kinds of setting. Each is one of param's own, and also reads typed text and describes itself."""

import re
from collections.abc import Mapping, Sequence
from difflib import get_close_matches
from functools import cache
from typing import Any, Self, TypeVar

import param

from sim import InputError
from sim.words import say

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


def _builtin(value: Any) -> Any:
    """A NumPy scalar as Python's own, so that it can go into JSON and into a link."""
    return value.item() if getattr(value, "shape", None) == () else value


class Setting(param.Parameter[Any]):
    """One name that serves as a parameter, a flag and a link key."""

    __slots__ = ()

    @property
    def allowed(self) -> str:
        raise NotImplementedError

    @property
    def title(self) -> str:
        """The label without its unit."""
        return str(self.label)

    def set_title(self, title: str) -> None:
        self.label = title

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

    def checked(self, value: Any) -> Any:
        """A value from Python, as it is stored."""
        value = _builtin(value)
        self._validate(value)
        return value

    def as_text(self, value: Any) -> str:
        return str(value)

    def describe(self) -> dict[str, Any]:
        return {"name": self.name, "default": self.default}

    def __set__(self, obj: Any, val: Any) -> None:
        super().__set__(obj, self.checked(val))

    def _validate(self, val: Any) -> None:
        if not (self.accepts(val) or (val is None and self.default is None)):
            raise self._refusal(val)

    def _refusal(self, value: object) -> InputError:
        return InputError(f"{self.name} cannot be {value!r}: it must be {self.allowed}.")


class Quantity(Setting, param.Number[Any]):
    """A number within bounds. `stops` are its slider's places, in the useful part of the range."""

    __slots__ = ("stops", "unit")
    whole = False
    bounds: tuple[float, float]

    def __init__(
        self,
        default: float | None,
        *,
        bounds: tuple[float, float],
        unit: str = "",
        stops: Sequence[float] = (),
        label: str = "",
        doc: str = "",
    ) -> None:
        self.stops = list(stops)
        self.unit = unit
        slider = {"softbounds": (stops[0], stops[-1]), "step": stops[1] - stops[0]} if stops else {}
        numeric: dict[str, Any] = {"bounds": bounds, **slider}
        super().__init__(default=default, doc=doc, **numeric)
        self.set_title(label)

    @property
    def title(self) -> str:
        return str(self.label).removesuffix(f" ({self.unit})")

    def set_title(self, title: str) -> None:
        self.label = f"{title} ({self.unit})" if self.unit else title

    @property
    def allowed(self) -> str:
        low, high = self.bounds
        return f"a {'whole ' if self.whole else ''}number from {low:,} to {high:,}"

    def accepts(self, value: object) -> bool:
        if isinstance(value, bool) or not isinstance(value, int if self.whole else int | float):
            return False
        return bool(self.bounds[0] <= value <= self.bounds[1])

    def _from_text(self, text: str) -> object:
        if not re.fullmatch(NUMBER_PATTERN, text):
            return None
        number = float(text.replace(",", ""))
        return int(number) if number.is_integer() else number

    def describe(self) -> dict[str, Any]:
        own = {"bounds": self.bounds, "stops": self.stops, "unit": self.unit, "whole": self.whole}
        return {**super().describe(), "kind": "quantity", **own}


class Count(Quantity, param.Integer[Any]):
    __slots__ = ()
    whole = True

    def checked(self, value: Any) -> Any:
        value = _builtin(value)
        is_whole = isinstance(value, float) and value.is_integer()
        return super().checked(int(value) if is_whole else value)


class Choice(Setting, param.Selector[Any]):
    """One of a few names. `choices` maps each to its label."""

    __slots__ = ("choices",)

    def __init__(self, default: str, *, choices: Mapping[str, str]) -> None:
        self.choices = dict(choices)
        menu: dict[str, Any] = {"objects": {title: name for name, title in choices.items()}}
        super().__init__(default=default, **menu)

    @property
    def allowed(self) -> str:
        return f"one of {', '.join(self.choices)}"

    def accepts(self, value: object) -> bool:
        return isinstance(value, str) and value in self.choices

    def describe(self) -> dict[str, Any]:
        return {**super().describe(), "kind": "choice", "choices": list(self.choices)}


class OpenChoice(Choice):
    """`choices` are those that are built in. A user's files bring others, so the page checks."""

    __slots__ = ()

    @property
    def allowed(self) -> str:
        return f"{super().allowed}, or your own"

    def accepts(self, value: object) -> bool:
        return isinstance(value, str)


class Level(Choice):
    """One of a few numbers, which the page offers as a slider."""

    __slots__ = ()

    def describe(self) -> dict[str, Any]:
        return {**super().describe(), "stops": [*map(float, self.choices)], "unit": ""}


class Switch(Setting, param.Boolean[Any]):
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

    def __init__(self, default: tuple[str, ...], *, names: Sequence[str]) -> None:
        self.names = tuple(names)
        super().__init__(default=default)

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


class Order(Setting):
    """Names of lessons, in the order given. The page checks them against those that it has."""

    __slots__ = ()
    allowed = "none, or names of lessons with commas between them"

    def accepts(self, value: object) -> bool:
        return isinstance(value, tuple)

    def _from_text(self, text: str) -> object:
        return tuple(dict.fromkeys(n for n in re.split(r"[,\s]+", text) if n not in ("", "none")))

    def as_text(self, value: Any) -> str:
        return ",".join(value) or "none"

    def describe(self) -> dict[str, Any]:
        return {**super().describe(), "kind": "order"}


class Text(Setting, param.String[Any]):
    """Free text, kept as it was typed."""

    __slots__ = ("longest",)

    def __init__(self, *, longest: int) -> None:
        self.longest = longest
        super().__init__(default=None)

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


class Packed(Text):
    """Text in base64url, which nobody reads at a glance."""

    __slots__ = ()
    allowed = "what Ask wrote into a link"
    _PATTERN = r"(([A-Za-z0-9_-]{4}){2,}([A-Za-z0-9_-]{2,3})?)?"

    def accepts(self, value: object) -> bool:
        return super().accepts(value) and bool(re.fullmatch(self._PATTERN, str(value)))

    def describe(self) -> dict[str, Any]:
        return {**super().describe(), "pattern": self._PATTERN}


class Settings(param.Parameterized):
    """A group of settings."""

    def __init__(self, **values: Any) -> None:
        for name in values.keys() - self.declared().keys() - {"name"}:
            self.setting(name)
        super().__init__(**values)  # type: ignore[no-untyped-call]

    @classmethod
    def setting(cls, name: str) -> Setting:
        if name not in cls.declared():
            near = get_close_matches(name, cls.declared(), n=1)
            hint = f" Did you mean {near[0]}?" if near else ""
            raise InputError(f"{name!r} is not a setting.{hint}")
        return cls.declared()[name]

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

    def changed(self) -> dict[str, Any]:
        """The values that differ from their defaults."""
        declared = self.declared()
        return {name: v for name, v in self.values().items() if v != declared[name].default}


Group = TypeVar("Group", bound=type[Settings])


def worded(group: Group) -> Group:
    """Gives each of a group's settings its label and its help from the catalogue of words."""
    for name, setting in group.declared().items():
        setting.set_title(say(f"setting.{name}.label"))
        setting.doc = say(f"setting.{name}.help")
    return group
