import json

from hypothesis import HealthCheck, example, given, settings
from hypothesis import strategies as st

from sim.engine import simulate
from sim.packing import packed
from sim.scenario import Scenario
from tests.support.counts import cases
from tests.support.scenarios import quick_scenarios, scenarios

COMPARE = """
  const { timelineOf } = await load("#sim/closed_form/engine.js");
  const { unpack } = await load("#widgets/playback/run.js");
  const { settingsOf } = await load("#widgets/playback/run.js");
  const { deepStrictEqual } = await load("node:assert");
  deepStrictEqual(timelineOf(settingsOf(data, values), data), unpack(simulated));
"""


def test_the_closed_form_and_the_simulator_agree_to_the_last_bit(node):
    @settings(max_examples=cases(1500), suppress_health_check=[HealthCheck.too_slow])
    @given(st.integers(0, 4).flatmap(lambda n: quick_scenarios() if n else scenarios()))
    @example(Scenario(reply_tokens=1001, stall_ms=1500, stall_at_percent=1.1))
    @example(Scenario(reply_tokens=11, tokens_per_second=10, stall_ms=300, latency_ms=0))
    @example(Scenario(reply_tokens=1, stall_ms=1, jitter_ms=2000, seed=2**32 - 1))
    @example(Scenario(reply_tokens=20_000, proxy_bytes=4096, smoothing_tokens_per_second=25))
    def agree(scenario):
        simulated = json.dumps(packed(simulate(scenario)))
        node.run(COMPARE, values=scenario.values(), simulated=simulated)

    agree()
