"""A sweep covers the stretch in which its setting matters, with the run's own dot on its line."""

import numpy as np
import pytest

from sim import sweeps
from sim.scenario import Scenario
from sim.settings import Quantity
from widgets.course.lessons import SITUATIONS, link_keys
from widgets.state.page_state import PageState

SWEPT = [
    (name, key)
    for name, situation in SITUATIONS.items()
    for key in link_keys(situation)
    if isinstance(Scenario.declared().get(key), Quantity)
]
RANGE = """const { sweepRange } = await load("#widgets/explore/curves/sweep_range.js");
  return sweepRange(data.settings[name], settings).xs;"""


def curve(node, scenario, name):
    xs = node.run(RANGE, name=name, settings=scenario.filled_in().values())
    runs = sweeps.metrics_over(scenario, [{name: x} for x in (*xs, getattr(scenario, name))])
    *totals, now = (run["buffered"]["total_ms"] for run in runs)
    return xs, np.array(totals), now


@pytest.mark.parametrize(("situation", "name"), SWEPT)
def test_from_a_situation_the_dot_is_on_the_line(node, situation, name):
    scenario = PageState.from_text({"situation": situation}).scenario
    if name in ("reply_tokens", "reasoning_tokens"):
        scenario = scenario.filled_in()
    xs, totals, now = curve(node, scenario, name)
    assert xs[0] <= getattr(scenario, name) <= xs[-1]
    assert np.interp(getattr(scenario, name), xs, totals) == pytest.approx(now, rel=0.02)


@pytest.mark.parametrize(
    ("situation", "name"),
    [
        *(("cap", "max_tokens"), ("window", "context_window"), ("refusal", "refusal_at_token")),
        *(("stop", "stop_at_ms"), ("lost", "disconnect_at_ms"), ("timeout", "idle_timeout_ms")),
        ("cache", "cached_tokens"),
    ],
)
@pytest.mark.parametrize("is_on", [True, False])
def test_a_limit_is_swept_where_it_cuts_the_run(node, situation, name, is_on):
    scenario = PageState.from_text({"situation": situation} | ({} if is_on else {name: 0})).scenario
    _, totals, _ = curve(node, scenario, name)
    assert np.count_nonzero(np.diff(totals)) > 0.6 * len(totals)
