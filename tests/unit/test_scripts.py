"""The page's logic that needs no DOM, in Node.js."""

import re
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sim.engine import simulate
from sim.metrics import metrics_of
from sim.scenario import Scenario
from tests.support.counts import cases
from tests.support.scenarios import quick_scenarios
from widgets.page import bundle

RUN = """
  const { timelineOf } = await load("#sim/closed_form/engine.js");
  const { LANES, simulatedRun } = await load("#widgets/playback/run.js");
  const { eventsOf, momentAfter, nameOf } = await load("#widgets/playback/events.js");
  const run = simulatedRun(data, settings, timelineOf(settings, data));
  const events = eventsOf(run, LANES);
"""


def steps(node, **settings):
    values = Scenario(**settings).filled_in().values()
    names = node.run(RUN + "return events.map((event) => nameOf(run, event));", settings=values)
    return [re.sub("[\u2068\u2069]|\\.$", "", name) for name in names]


def test_the_outcome_sentence_and_step_stay_true_under_any_mix(node):
    script = """
      const { outcome } = await load("#widgets/playback/outcome.js");
      const last = momentAfter(run, events, events.length - 1);
      return {
        sentence: outcome(run, LANES).map((part) => part.text).join(""),
        names: events.map((event) => nameOf(run, event)).join(" "),
        shown: LANES.map((lane) => last[lane].displayed),
        over: LANES.map((lane) => last[lane].over),
        written: last.written,
      };"""

    @settings(max_examples=cases(200))
    @given(quick_scenarios())
    def check(scenario):
        said = node.run(RUN + script, settings=scenario.filled_in().values())
        one, other, model = metrics_of(simulate(scenario)).values()
        if "both" in said["sentence"].lower():
            assert one["total_ms"] == other["total_ms"]
        if "sooner." in said["sentence"] and "no sooner" not in said["sentence"]:
            assert one["ttft_ms"] < other["ttft_ms"]
        if "Both finish" in said["sentence"]:
            assert one["stop_reason"] == other["stop_reason"] == "end_turn"
        assert said["shown"] == [one["tokens_displayed"], other["tokens_displayed"]]
        assert (said["over"], said["written"]) == ([True, True], model["reply_tokens"])
        assert not {"undefined", "NaN"} & set(f"{said['sentence']} {said['names']}".split())

    check()


def test_step_names_each_phase_in_its_place_among_the_tokens(node):
    names = steps(node, reply_tokens=2, reasoning_tokens=5, pause_ms=500, pause_at_percent=0)
    assert [
        name for name in names if "model" in name or "request" in name or "written" in name
    ] == [
        "The request is sent",
        "The request reaches the server",
        "The model starts to read a 6-token prompt",
        "The model starts to reason, unseen",
        "Token 1 (“Sun”) is written",
        "The model pauses",
        "The model goes on",
        "Token 2 (“light”) is written",
    ]


def test_a_refused_prompt_is_never_read(node):
    assert steps(node, context_window=5)[:3] == [
        "The request is sent",
        "The request reaches the server",
        "The model stops",
    ]


@pytest.mark.parametrize(("start", "end"), [(0, 700_000), (300_000, 301_000)])
def test_a_long_curve_is_thinned_and_stays_within_a_pixel(node, start, end):
    instants = simulate(Scenario(reply_tokens=20_000, stall_ms=9000)).tokens.streaming_ms
    view = {"from": start, "to": end, "msPerPixel": (end - start) / 1000}
    rows = node.call("plots/time/tables.curve", instants.tolist(), instants[-1], view)
    assert 30 < len(rows) <= 2004
    for row in rows[1:-1]:
        assert 0 <= instants[row["tokens"] - 1] - row["seconds"] * 1000 + 1e-6 <= view["msPerPixel"]


def test_notes_keep_their_order_never_overlap_and_each_touches_its_mark(node):
    script = """
      const { spread } = await load("#widgets/plots/time/notes.js");
      return spread(notes, 0, { from: 0, to: 1000, msPerPixel: 5 }, (text) => text.length * 6);"""
    marks = st.lists(st.tuples(st.integers(0, 1100), st.booleans()), min_size=1, max_size=5)

    @given(marks)
    def check(given_marks):
        notes = [
            {"t": t, "ends": ends, "texts": [f"{index} at some length", f"{index} brief"]}
            for index, (t, ends) in enumerate(given_marks)
        ]
        placed = [
            (notes[int(row["text"][0])]["t"] / 5, row["shift"], row["shift"] + len(row["text"]) * 6)
            for row in node.run(script, notes=notes)
        ]
        assert bool(placed) == any(t <= 1000 for t, _ in given_marks)
        assert all(0 <= left <= mark + 4 <= right + 8 <= 208 for mark, left, right in placed)
        assert all(a[0] <= b[0] and a[2] < b[1] for a, b in pairwise(placed))

    check()


LATEST = """
  const { latestOnly } = await load("#widgets/state/latest.js");
  const log = [];
  const ask = latestOnly((request, outdated) => new Promise((resolve, reject) => {
    log.push(request);
    outdated.addEventListener("abort", () => request === "endless" && reject(outdated.reason));
    if (request !== "endless") setTimeout(request === "bad" ? reject : resolve, 1, "refused");
  }));
  const all = (...requests) => Promise.all(requests.map(ask)).catch((error) => log.push(error));
"""


@pytest.mark.parametrize(
    ("asking", "log"),
    [
        ("await all(1, 2, 3); await all(3);", [1, 3]),
        ('await all("endless", 2);', ["endless", 2]),
        ('await all("bad", 2);', ["bad", 2]),
        ('await all("bad"); await all("bad");', ["bad", "refused", "bad", "refused"]),
    ],
)
def test_only_the_newest_request_is_worked_on_and_a_failed_one_can_be_repeated(node, asking, log):
    assert node.run(f"{LATEST} {asking} return log;") == log


def test_dropping_comments_leaves_strings_templates_and_patterns_alone(node):
    source = """
      // a comment
      const text = `one  ${true ? `, and  ${ 1 - -1 } // two` : "/** three */"}
        // four
      `;
      /** five */
      return [text, "a // b", /[/*] +\\/\\//.source, typeof text];
    """
    small = bundle.without_comments(source)
    assert node.run(small) == node.run(source)
    assert ("comment" in small, "five" in small, small.count("\n")) == (False, False, 8)
