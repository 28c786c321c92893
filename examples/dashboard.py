"""A Token Lanes dashboard. Run it with: panel serve examples/dashboard.py"""

import panel as pn

import tokenlanes as tl

scenario = tl.Scenario(stall_ms=800)
shown = ["preset", "prompt_tokens", "tokens_per_second", "latency_ms", "chunk_tokens", "stall_ms"]


@pn.depends(*(scenario.param[name] for name in shown))
def results(*_: object) -> pn.Column:
    run = tl.simulate(scenario)
    first, total = (run.metrics["streaming"][name] for name in ("ttft_ms", "total_ms"))
    heading = f"## First word after {first:,.0f} ms, and the last after {total:,.0f} ms"
    return pn.Column(heading, tl.plot(run), sizing_mode="stretch_width")


controls = pn.Param(scenario, parameters=shown, show_name=False)
pn.Row(controls, results, sizing_mode="stretch_width").servable(title="Streamed or buffered")
