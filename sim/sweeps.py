"""Runs a scenario over a range of one or two settings."""

import math
from collections.abc import Iterator, Sequence
from itertools import product
from typing import Any

import numpy as np

from sim import InputError
from sim.engine import simulate
from sim.report import LANE_FIGURES, rounded
from sim.scenario import Scenario
from sim.settings import Quantity
from sim.text.presets import Preset

MOST_RUNS = 40_000
MOST_TOKENS = 20_000_000
_LANES = ("streaming", "buffered")
_NAMES = list(LANE_FIGURES)
COLUMNS = [(lane, name) for group in (_NAMES[:2], _NAMES[2:]) for lane in _LANES for name in group]

Axis = tuple[str, list[float]]


def read_axis(text: str) -> Axis:
    """Reads NAME=FROM:TO:COUNT, with :log after it for steps of equal ratio."""

    def refusal(rule: str) -> InputError:
        return InputError(f"vary cannot be {text!r}: {rule}.")

    name, _, span = text.lower().partition("=")
    name, parts = name.strip().replace("-", "_"), [part.strip() for part in span.split(":")]
    numeric = {n: s for n, s in Scenario.declared().items() if isinstance(s, Quantity)}
    if len(parts) < 3 or parts[3:] not in ([], ["log"]):
        raise refusal("it must be NAME=FROM:TO:COUNT or NAME=FROM:TO:COUNT:log")
    if name not in numeric:
        raise refusal(f"NAME must be one of {', '.join(numeric)}")
    start, end = map(numeric[name].read, parts[:2])
    if not (parts[2].isdecimal() and len(parts[2]) < 10 and 1 <= int(parts[2]) <= MOST_RUNS):
        raise refusal(f"COUNT must be a whole number from 1 to {MOST_RUNS:,}")
    if parts[3:] and min(start, end) <= 0:
        raise refusal("with :log, FROM and TO must be above 0")
    steps = (np.geomspace if parts[3:] else np.linspace)(start, end, int(parts[2]))
    values = (float(round(step) if numeric[name].whole else f"{step:.10g}") for step in steps)
    return name, [int(value) if value.is_integer() else value for value in values]


def grid(scenario: Scenario, axes: Sequence[Axis]) -> list[dict[str, float]]:
    """Every combination, if it is within the limits. `scenario` has its lengths filled in."""
    names = [name for name, _ in axes]
    if len(names) > 2 or len(set(names)) < len(names):
        raise InputError(
            f"vary cannot name {', '.join(names)}: it takes one setting, or two different ones."
        )
    runs = math.prod(len(values) for _, values in axes)
    tokens = round(runs * np.mean(dict(axes).get("reply_tokens", [scenario.reply_tokens])))
    if runs > MOST_RUNS or tokens > MOST_TOKENS:
        raise InputError(
            f"this sweep has {runs:,} runs and {tokens:,} reply tokens in all;"
            f" {MOST_RUNS:,} runs and {MOST_TOKENS:,} tokens are allowed."
        )
    return [dict(zip(names, point, strict=True)) for point in product(*(v for _, v in axes))]


def figures_over(
    scenario: Scenario, changes: Sequence[dict[str, Any]], own_words: Preset | None = None
) -> Iterator[dict[str, dict[str, Any]]]:
    values = {name: getattr(scenario, name) for name in scenario.changed()}
    for change in changes:
        yield simulate(Scenario(**(values | change)), own_words).figures()


def row(figures: dict[str, dict[str, Any]]) -> list[Any]:
    return [rounded(name, figures[lane][name]) for lane, name in COLUMNS]
