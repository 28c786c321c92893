"""The public functions. `docs/python.md` describes them."""

from collections.abc import Iterable
from difflib import get_close_matches
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

import pandas as pd
from param.parameterized import batch_call_watchers

from sim import InputError as InputError
from sim import engine, report, sweeps
from sim import scenario as declarations
from sim.recordings import replay
from sim.recordings.diagnose import measures
from sim.recordings.read import importing
from sim.text.presets import PRESETS
from sim.timeline import LANES
from tokenlanes.run import Run as Run
from widgets.state.page_state import FILE, PageState

if TYPE_CHECKING:
    from bokeh.models import Column

_LENGTHS = ("prompt_tokens", "reply_tokens")


class Scenario(declarations.Scenario):
    """The settings of a run, as parameters: `Scenario(latency_ms=400, preset="long")`.

    `prompt_tokens` and `reply_tokens` follow the preset, until they are set.
    """

    _given: frozenset[str] = frozenset()
    """The lengths that are the user's own."""

    def __init__(self, **settings: Any) -> None:
        super().__init__(**settings)
        self._follow_preset()

    def __setattr__(self, name: str, value: Any) -> None:
        if not hasattr(type(self), name) and get_close_matches(name, self.declared()):
            self.setting(name)  # a misspelt setting would otherwise be set, and do nothing
        if name not in ("preset", *_LENGTHS):
            super().__setattr__(name, value)
            return
        with batch_call_watchers(self):  # watchers see the preset and its lengths change together
            super().__setattr__(name, value)
            if name in _LENGTHS:
                self._given = self._given - {name} if value is None else self._given | {name}
            self._follow_preset()

    def __copy__(self) -> Self:
        return type(self)(**self.changed())

    def _follow_preset(self) -> None:
        """A slider needs a number, so a length that is the preset's is filled in."""
        for name, length in PRESETS[self.preset].lengths.items():
            if name not in self._given:
                super().__setattr__(name, length)

    def changed(self) -> dict[str, Any]:
        followers = set(_LENGTHS) - self._given
        return {name: v for name, v in super().changed().items() if name not in followers}


def _declared(scenario: object, changes: dict[str, Any]) -> declarations.Scenario:
    """A copy that later changes do not reach."""
    scenario = Scenario() if scenario is None else scenario
    if not isinstance(scenario, Scenario):
        raise InputError(
            f"scenario cannot be a {type(scenario).__name__}: it must be a Scenario."
            " Give settings by name, as in latency_ms=400."
        )
    return declarations.Scenario(**scenario.changed() | changes)


def simulate(scenario: Scenario | None = None, **settings: Any) -> Run:
    """Runs a scenario. Settings given by name overrule the scenario's."""
    chosen = _declared(scenario, settings)
    timeline = engine.simulate(chosen)
    return Run(PageState(chosen), timeline, LANES, report.as_data(chosen.filled_in(), timeline))


def _axis(name: str, values: Iterable[Any]) -> sweeps.Axis:
    setting = Scenario.setting(name)
    # One more than is allowed is enough to refuse an endless list.
    checked = [
        setting.checked(value)
        for value, _ in zip(values, range(sweeps.MOST_RUNS + 1), strict=False)
    ]
    if not checked or None in checked:
        raise InputError(
            f"{name} cannot be swept over {checked!r}: each value must be {setting.allowed}."
        )
    return name, checked


def sweep(scenario: Scenario | None = None, **settings: Any) -> pd.DataFrame:
    """Both lanes' metrics for each value of one or two settings: `latency_ms=[10, 80, 400]`.

    A setting with a single value holds for every run. The columns are those of `tokenlanes sweep`.
    """
    varied = {
        n: v for n, v in settings.items() if isinstance(v, Iterable) and not isinstance(v, str)
    }
    if not varied:
        raise InputError("sweep needs a list of values, such as latency_ms=[10, 80, 400].")
    chosen = _declared(scenario, {n: v for n, v in settings.items() if n not in varied})
    points = sweeps.grid(chosen, [_axis(name, values) for name, values in varied.items()])
    rows = map(sweeps.row, points, sweeps.metrics_over(chosen, points))
    table = pd.DataFrame(rows, columns=sweeps.header(points))
    # A column that is None throughout would not be numeric.
    return table.astype(
        {name: "float64" for name in table.columns[len(varied) :] if name.endswith("_ms")}
    )


def read(
    path: str | PathLike[str], *, entry: int | None = None, text_field: str | None = None
) -> Run:
    """A run from a recording or a saved reply.

    `entry` picks one of a file's replies, and `text_field` names the text in an unknown format.
    """
    path = Path(path).expanduser()
    capture = importing.read_file(path, importing.Wanted(text_field, entry=entry))
    played = replay.replay_of(capture, path.name)
    streaming = measures.measure(capture)
    metrics = {"buffered": streaming.pop("buffered"), "model": None}
    state = PageState(other_preset=FILE, file=played)
    lanes = played.lanes if played.times == "observed" else ()
    return Run(state, replay.as_told(played), lanes, {"streaming": streaming, **metrics})


def plot(run: Run) -> "Column":
    """A Bokeh layout: the arrival curves above the waterfall, on one time axis in seconds."""
    if not isinstance(run, Run):
        raise InputError(
            f"run cannot be a {type(run).__name__}: it must come from simulate or read."
        )
    return run._plot()
