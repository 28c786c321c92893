"""Rewrites `widgets/generated.d.ts` from Python's declarations, so that `tsc` knows their names."""

import json
from collections.abc import Iterable, Mapping
from pathlib import Path
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints

import numpy as np
from bokeh.models import ColumnDataSource

from sim.metrics import LaneMetrics, Metrics
from sim.phases import PHASES, Phase, PhaseKind
from sim.recordings.replay import UNSENT, WORDED, Replay, Shown
from sim.scenario import Scenario
from sim.settings import Choice, Names, Order, Quantity, Setting, Switch
from sim.text.presets import Preset
from sim.timeline import Lane, Packets, Timeline, Tokens, Usage
from widgets.hosts.live.services import SERVICES
from widgets.page import page_data
from widgets.state.display import Display
from widgets.theme import COLOURS

FILE = Path(__file__).resolve().parent.parent / "widgets" / "generated.d.ts"
_SCALARS = {int: "number", float: "number", str: "string", bool: "boolean", NoneType: "null"}
# Each class, with the fields that are added or narrowed on its way to the page.
_CLASSES: dict[type, dict[str, str]] = {
    Phase: {"name": "PhaseName"},
    **{each: {} for each in (PhaseKind, Tokens, Packets, Lane, Usage, LaneMetrics, Metrics, Shown)},
    Timeline: {"metrics": "Metrics"},
    Preset: {"lengths": "Lengths", "words": "number", "sizes": "number[]"}
    | {"brought?": "boolean", "explanations?": "Record<string, string>"},
    Replay: {"lengths": "Lengths", "fit": "Partial<Settings> | null"}
    | {"findings": "Shown[]", "is_pair": "boolean"}
    | dict.fromkeys(WORDED, "string"),
}
# The page treats these as names, which it looks up.
_OPEN_CHOICES = ("preset", "lesson", "situation", "tour", "lang")


def _union(names: Iterable[str]) -> str:
    return " | ".join(map(json.dumps, names))


def _type(hint: Any) -> str:
    origin = get_origin(hint)
    arguments = get_args(hint)
    if origin is Literal:
        return _union(arguments)
    if origin in (Union, UnionType):
        return " | ".join(map(_type, arguments))
    if origin is list or (origin is tuple and arguments[-1] is ...):
        return f"Array<{_type(arguments[0])}>"
    if origin is tuple:
        return f"[{', '.join(map(_type, arguments))}]"
    if origin is np.ndarray or getattr(origin, "__name__", "") == "NDArray":
        return "number[]"
    return _SCALARS.get(hint) or str(hint.__name__)


def _value_type(setting: Setting) -> str:
    if isinstance(setting, Names):
        return f"Array<{_union(setting.names)}>"
    if isinstance(setting, Order):
        return "string[]"
    if isinstance(setting, Choice) and setting.name not in _OPEN_CHOICES:
        return _union(setting.choices)
    kinds = {Quantity: "number", Switch: "boolean", Setting: "string"}
    return next(name for kind, name in kinds.items() if isinstance(setting, kind))


def _interface(name: str, fields: Mapping[str, str]) -> str:
    return "\n".join([f"interface {name} {{", *(f"  {k}: {v};" for k, v in fields.items()), "}"])


def _source_columns() -> dict[str, str]:
    plots = (plot for group in page_data.plots().values() for plot in group)
    sources = (m for plot in plots for m in plot.references() if isinstance(m, ColumnDataSource))
    return dict(sorted((str(source.name), _union(map(str, source.data))) for source in sources))


def declarations() -> str:
    settings = {name: _value_type(each) for name, each in Scenario.declared().items()}
    display = {
        name: _value_type(each) + " | null" * (each.default is None)
        for name, each in Display.declared().items()
    }
    unions: dict[str, Iterable[str]] = {
        "Role": COLOURS,
        "PhaseName": PHASES,
        "ServiceName": SERVICES,
        "PlotGroup": page_data.plots(),
    }
    parts = [
        "// Written by scripts/write_types.py. Do not edit.",
        *(f"type {name} = {_union(members)};" for name, members in unions.items()),
        _interface("Settings", settings),
        _interface("Display", display),
        _interface("SourceColumns", _source_columns()),
    ]
    for kind, changed in _CLASSES.items():
        hints = get_type_hints(kind).items()
        unsent = UNSENT if kind is Replay else ()
        fields = {name: changed.get(name) or _type(h) for name, h in hints if name not in unsent}
        parts.append(_interface(kind.__name__, fields | changed))
    return "\n\n".join(parts) + "\n"


if __name__ == "__main__":
    FILE.write_text(declarations(), "utf-8")
