import json

from hypothesis import HealthCheck, example, given, settings

from sim.engine import simulate
from sim.scenario import Scenario
from tests.support.scenarios import scenarios

CLOSED_FORM = """async (settings) => {
  const { scene } = await import("#widgets/hosts/static.js");
  return JSON.stringify(await scene.host.simulate(settings));
}"""


def test_the_closed_form_and_the_simulator_agree_to_the_last_bit(visit, static_url):
    page = visit(static_url).open().page

    @settings(max_examples=1500, suppress_health_check=[HealthCheck.too_slow])
    @given(scenarios())
    @example(Scenario(reply_tokens=1001, stall_ms=1500, stall_at_percent=1.1))
    @example(Scenario(reply_tokens=11, tokens_per_second=10, stall_ms=300, latency_ms=0))
    @example(Scenario(reply_tokens=1, stall_ms=1, jitter_ms=2000, seed=2**32 - 1))
    def agree(scenario):
        by_formula = json.loads(
            page.evaluate(CLOSED_FORM, scenario.filled_in().values()), parse_int=float
        )
        assert by_formula == json.loads(json.dumps(simulate(scenario).as_data()), parse_int=float)

    agree()
