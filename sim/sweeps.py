"""Runs a scenario over several values of one or two settings."""

import math
import re
from collections.abc import Iterator, Sequence
from itertools import product
from typing import Any

import numpy as np

from sim import InputError
from sim.engine import simulate
from sim.formats import LANE_METRICS, rounded
from sim.metrics import Metrics, metrics_of
from sim.scenario import Scenario
from sim.settings import Quantity
from sim.text.presets import Preset
from sim.timeline import LANES

MOST_RUNS = 40_000
MOST_TOKENS = 20_000_000
_NAMES = list(LANE_METRICS)
COLUMNS = [(lane, name) for group in (_NAMES[:2], _NAMES[2:]) for lane in LANES for name in group]

Axis = tuple[str, list[Any]]
Point = dict[str, Any]


def _refusal(text: str, rule: str) -> InputError:
    return InputError(f"vary cannot be {text!r}: {rule}.")


def _steps(text: str, name: str, parts: list[str]) -> list[Any]:
    numeric = {n: s for n, s in Scenario.declared().items() if isinstance(s, Quantity)}
    if len(parts) < 3 or parts[3:] not in ([], ["log"]):
        raise _refusal(text, "it must be NAME=A,B,C, NAME=FROM:TO:COUNT or NAME=FROM:TO:COUNT:log")
    if name not in numeric:
        raise _refusal(text, f"NAME must be one of {', '.join(numeric)}")
    start, end = map(numeric[name].read, parts[:2])
    if not (parts[2].isdecimal() and len(parts[2]) < 10 and 1 <= int(parts[2]) <= MOST_RUNS):
        raise _refusal(text, f"COUNT must be a whole number from 1 to {MOST_RUNS:,}")
    if parts[3:] and min(start, end) <= 0:
        raise _refusal(text, "with :log, FROM and TO must be above 0")
    steps = (np.geomspace if parts[3:] else np.linspace)(start, end, int(parts[2]))
    values = (float(round(step) if numeric[name].whole else f"{step:.10g}") for step in steps)
    return [int(value) if value.is_integer() else value for value in values]


def read_axis(text: str) -> Axis:
    """Reads NAME=A,B,C, or NAME=FROM:TO:COUNT with :log after it for steps of equal ratio."""
    name, _, values = text.lower().partition("=")
    name = name.strip().replace("-", "_")
    if ":" in values or not values.strip():
        return name, _steps(text, name, [part.strip() for part in values.split(":")])
    if re.search(r",0\d\d", values):
        raise _refusal(text, "in a list a comma parts the values, so write 1000 for 1,000")
    return name, [Scenario.setting(name).read(value) for value in values.split(",")]


def grid(scenario: Scenario, axes: Sequence[Axis], own_words: Preset | None = None) -> list[Point]:
    """Every combination, if it is within the limits."""
    names = [name for name, _ in axes]
    if len(names) > 2 or len(set(names)) < len(names):
        raise InputError(
            f"a sweep cannot vary {', '.join(names)}: it takes one setting, or two different ones."
        )
    if own_words and "preset" in names:
        raise InputError("a sweep cannot vary preset beside own words, which take its place.")
    runs = math.prod(len(values) for _, values in axes)
    lengths = dict(axes).get("reply_tokens", [scenario.filled_in(own_words).reply_tokens])
    tokens = round(runs * np.mean(lengths))
    if runs > MOST_RUNS or tokens > MOST_TOKENS:
        raise InputError(
            f"this sweep has {runs:,} runs and {tokens:,} reply tokens in all;"
            f" {MOST_RUNS:,} runs and {MOST_TOKENS:,} tokens are allowed."
        )
    return [dict(zip(names, point, strict=True)) for point in product(*(v for _, v in axes))]


def metrics_over(
    scenario: Scenario, points: Sequence[Point], own_words: Preset | None = None
) -> Iterator[Metrics]:
    shared = scenario.changed()
    for point in points:
        yield metrics_of(simulate(Scenario(**(shared | point)), own_words))


def header(points: Sequence[Point]) -> list[str]:
    return [*points[0], *map("_".join, COLUMNS)]


def row(point: Point, metrics: Metrics) -> list[Any]:
    return [*point.values(), *(rounded(name, metrics[lane].get(name)) for lane, name in COLUMNS)]
