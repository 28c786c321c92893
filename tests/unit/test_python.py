"""`import tokenlanes`."""

import copy
import json
import pickle
import subprocess
import sys

import numpy as np
import panel as pn
import param
import pytest
from bokeh.models import ColumnDataSource, HBar, HoverTool, Step
from hypothesis import given, settings
from pytest import approx

import tokenlanes as tl
from sim import ASSETS
from tests.support.counts import cases
from tests.support.processes import ROOT, tokenlanes
from tests.support.scenarios import quick_scenarios
from tests.unit.test_importing import CHAT, FILES

STALL = ASSETS / "recordings" / "real_stall.json"


def test_metrics_are_what_the_command_prints():
    printed = json.loads(tokenlanes("simulate", "--latency-ms", 400, "--json").stdout)
    assert tl.simulate(tl.Scenario(latency_ms=400)).metrics == printed
    assert tl.simulate(tl.Scenario(latency_ms=1), latency_ms=np.int64(400)).metrics == printed


def test_the_tables_by_hand():
    run = tl.simulate(reply_tokens=3, tokens_per_second=10, chunk_tokens=2, disconnect_at_ms=400)
    assert run.tokens.fillna(-1).to_dict("list") == {
        "text": ["Sun", "light", " looks"],
        "written_ms": [183, 283, 383],
        "streaming_ms": [363, 363, -1],
        "buffered_ms": [-1, -1, -1],
    }
    assert run.phases.to_dict("list") == {
        "name": ["network", "queue", "prefill", "writing"],
        "start_ms": [0, 80, 180, 183],
        "end_ms": [80, 180, 183, 383],
    }
    assert run.packets.fillna(-1).to_dict("list") == {
        "lane": ["streaming", "streaming", "buffered"],
        "tokens": [2, 1, 3],
        "ready_ms": [283, 383, 383],
        "departed_ms": [283, 383, 383],
        "landed_ms": [363, -1, -1],
    }


def test_a_run_is_not_changed_by_its_scenario_or_its_tables():
    scenario = tl.Scenario()
    run = tl.simulate(scenario)
    scenario.latency_ms = 400
    run.tokens.loc[0, "streaming_ms"] = 0
    assert repr(run) == "<Run of 'Short answer': streaming TTFT 263 ms, buffered TTFT 3.36 s>"
    assert tl.plot(run).select_one({"name": "tokens"}).data["streaming"][0] == 0.263


def test_lengths_follow_the_preset_until_they_are_set():
    scenario = tl.Scenario(reply_tokens=7)
    assert (scenario.prompt_tokens, len(tl.simulate(scenario, preset="long").tokens)) == (6, 7)
    assert tl.simulate(scenario, preset="long").metrics["settings"]["prompt_tokens"] == 3000
    scenario.preset = "textbook"
    assert (scenario.prompt_tokens, scenario.reply_tokens) == (50, 7)


def test_a_length_that_was_given_stays_even_if_it_was_the_presets():
    scenario = tl.Scenario(preset="textbook", reply_tokens=200)
    assert list(tl.sweep(scenario, preset=["short", "long"]).streaming_packets) == [200, 200]
    scenario.param.update(reply_tokens=None, preset="long")
    assert scenario.reply_tokens == 267


@pytest.mark.parametrize(
    "clone", [copy.copy, copy.deepcopy, lambda s: pickle.loads(pickle.dumps(s))]
)
def test_a_copy_of_a_scenario_goes_its_own_way(clone):
    scenario = tl.Scenario(reply_tokens=7)
    other = clone(clone(scenario))
    other.preset = "long"
    assert (other.prompt_tokens, other.reply_tokens, clone(scenario).prompt_tokens) == (3000, 7, 6)


def test_panel_makes_a_slider_a_menu_or_a_checkbox_of_each_setting():
    scenario = tl.Scenario()
    assert isinstance(scenario, param.Parameterized)
    pane = pn.Param(scenario, show_name=False)
    widgets = dict(zip(scenario.declared(), pane.layout, strict=True))
    kinds = {type(widget).__name__ for widget in pane.layout}
    assert kinds == {"Select", "IntSlider", "FloatSlider", "Checkbox"}
    assert (widgets["reply_tokens"].value, widgets["reply_tokens"].end) == (94, 2000)
    widgets["preset"].value = "long"
    assert (scenario.preset, widgets["reply_tokens"].value) == ("long", 267)


def test_a_sweep_is_the_commands_table():
    table = tl.sweep(latency_ms=np.array([10, 80, 400]), kv_cache=[True, False], max_tokens=5)
    axes = ["--vary", "latency_ms=10,80,400", "--vary", "kv_cache=on,off", "--max-tokens", 5]
    assert table.to_csv(index=False, lineterminator="\n") == tokenlanes("sweep", *axes).stdout
    assert list(tl.sweep(preset=["short", "long"]).streaming_packets) == [94, 267]


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: tl.simulate(latency=4), "Did you mean latency_ms"),
        (lambda: setattr(tl.Scenario(), "latency", 4), "Did you mean latency_ms"),
        (lambda: tl.Scenario(preset="sky"), "one of short"),
        (lambda: tl.Scenario().param.update(latency_ms=-1), "from 0 to 10,000"),
        (lambda: tl.simulate({"latency_ms": 4}), "must be a Scenario"),
        (lambda: tl.sweep(latency_ms=4), "needs a list"),
        (lambda: tl.sweep(latency_ms=[]), "cannot be swept"),
        (lambda: tl.sweep(chunk_tokens=[1, 1.5]), "a whole number"),
        (lambda: tl.sweep(seed=range(10**9)), "40,000 runs"),
        (lambda: tl.read("gone.json"), "cannot be read"),
        (lambda: tl.plot(tl.Scenario()), "must come from simulate"),
    ],
)
def test_bad_input_names_its_cause(call, words):
    with pytest.raises(tl.InputError, match=words):
        call()


def test_the_plots_share_a_time_axis_in_seconds_and_hold_the_tables():
    run = tl.simulate(stall_ms=1500, chunk_tokens=4)
    layout = tl.plot(run)
    arrivals, waterfall = layout.children
    assert arrivals.x_range is waterfall.x_range
    assert arrivals.x_range.end == approx(3.363, rel=0.05)
    steps = {r.data_source.name: r.data_source for r in arrivals.renderers if type(r.glyph) is Step}
    for name in ("written", "streaming", "buffered"):
        assert steps[f"{name}_curve"].data["seconds"][1:-1] == approx(
            run.tokens[f"{name}_ms"] / 1000
        )
    bars = next(r.data_source.data for r in waterfall.renderers if type(r.glyph) is HBar)
    assert bars["end"][:4] == approx(list(run.phases.end_ms / 1000))
    assert bars["title"] == ["Network delay", "Queue", "Prefill", "Writing", "Stall", "Stall"]
    assert len(list(waterfall.select(HoverTool))) == 3


def test_a_plot_says_how_a_lane_ended():
    notes = tl.plot(tl.simulate(idle_timeout_ms=2000)).select_one({"name": "notes"}).data["text"]
    assert notes[-2:] == ["first word (TTFT) 263 ms, total 3.36 s", "no text, timeout 2.00 s"]


@settings(max_examples=cases(20))
@given(quick_scenarios())
def test_any_run_can_be_plotted(scenario):
    for source in tl.plot(tl.simulate(**scenario.changed())).select({"type": ColumnDataSource}):
        assert len({len(column) for column in source.data.values()}) == 1


def test_a_recording_has_no_phases_and_the_metrics_of_inspect():
    run, printed = tl.read(STALL), json.loads(tokenlanes("inspect", STALL, "--json").stdout)
    assert run.metrics["buffered"] == printed.pop("buffered")
    assert run.metrics["streaming"] == printed
    assert (run.phases.empty, run.tokens.written_ms.isna().all()) == (True, True)
    assert "".join(run.tokens.text) == printed["text"]
    assert run.tokens.streaming_ms[0] == approx(printed["ttft_ms"], abs=0.05)
    assert list(tl.plot(run).children[1].left[0].major_label_overrides.values()) == [
        "Streaming",
        "Buffered",
    ]


@pytest.mark.parametrize("content", [CHAT, FILES["ollama"][0]], ids=["no times", "stamps"])
def test_a_file_with_no_arrival_times_is_given_none(tmp_path, content):
    (tmp_path / "reply").write_text(content, "utf-8")
    run = tl.read(tmp_path / "reply")
    assert run.tokens.streaming_ms.isna().all() and run.packets.landed_ms.isna().all()
    assert run.tokens.written_ms.isna().all() == (content == CHAT)
    assert "does not tell" in tl.plot(run).children[0].title.text


def test_the_example_notebooks_cells_run():
    cells = json.loads((ROOT / "examples" / "notebook.ipynb").read_bytes())["cells"]
    code = "\n".join("".join(cell["source"]) for cell in cells if cell["cell_type"] == "code")
    script = f"{code}\nprint(after_stall, table.streaming_ttft_ms.tolist())"
    printed = subprocess.check_output([sys.executable, "-c", script], text=True)
    assert printed.splitlines()[-1] == "38 [123.0, 263.0, 903.0]"
