"""The public functions. `docs/python.md` describes them."""

from collections.abc import Iterable
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pandas as pd
import param

from sim import InputError as InputError
from sim import engine, report, sweeps
from sim import scenario as declarations
from sim.recordings import importing, measures, replay
from sim.text.presets import PRESETS
from sim.timeline import LANES
from tokenlanes.run import Run as Run
from widgets.state.page_state import FILE, PageState

if TYPE_CHECKING:
    from bokeh.models import Column


class Scenario(declarations.Scenario):
    """The settings of a run, as parameters: `Scenario(latency_ms=400, preset="long")`.

    `prompt_tokens` and `reply_tokens` follow the preset, until they are given other values.
    """

    def __init__(self, **settings: Any) -> None:
        # A slider needs a number, so the lengths are filled in at once.
        lengths = PRESETS[
            Scenario.setting("preset").checked(settings.get("preset", Scenario.preset))
        ].lengths
        super().__init__(**lengths | settings)
        self.param.watch(self._follow_preset, "preset", precedence=0)

    def _follow_preset(self, event: param.parameterized.Event) -> None:
        before, after = PRESETS[event.old].lengths, PRESETS[event.new].lengths
        self.param.update(
            {name: after[name] for name in after if getattr(self, name) == before[name]}
        )


def _declared(scenario: object, changes: dict[str, Any]) -> declarations.Scenario:
    """A copy that later changes do not reach, with the preset's lengths left to the preset."""
    scenario = Scenario() if scenario is None else scenario
    if not isinstance(scenario, declarations.Scenario):
        raise InputError(
            f"scenario cannot be a {type(scenario).__name__}: it must be a Scenario."
            " Give settings by name, as in latency_ms=400."
        )
    lengths = PRESETS[scenario.preset].lengths
    own = {name: value for name, value in scenario.changed().items() if lengths.get(name) != value}
    return declarations.Scenario(**own | changes)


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


def read(path: str | PathLike[str], *, entry: int | None = None) -> Run:
    """A run from a recording or a saved reply. `entry` picks one reply in a HAR file."""
    path = Path(path).expanduser()
    capture = importing.read_file(path, entry)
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
