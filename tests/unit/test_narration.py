"""The line that follows the clock, and the player that moves it, in Node.js."""

from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sim.scenario import Scenario
from sim.words import WORDS, say
from tests.support.counts import cases
from tests.support.scenarios import quick_scenarios

NARRATION = """
  const { timelineOf } = await load("#sim/closed_form/engine.js");
  const { endOf, simulatedRun } = await load("#widgets/playback/run.js");
  const { cueAt, cuesOf, paced } = await load("#widgets/playback/narration.js");
  const { outcome } = await load("#widgets/playback/outcome.js");
  const { plain } = await load("#widgets/text/words.js");
  const run = simulatedRun(data, settings, timelineOf(settings, data), reader);
  const [cues, end] = [cuesOf(run, lanes, foretells), endOf(run, lanes)];
  const instants = Array.from({ length: 400 }, (_, index) => (index / 400) * end);
  return {
    end,
    paused: [...new Set(instants.map((t) => plain(cueAt(cues, t).words)))],
    playing: paced(cues, run, lanes, speed).reverse().map((cue) => [cue.from, plain(cue.words)]),
    outcome: plain(outcome(run, lanes)),
  };"""
BOTH = ["streaming", "buffered"]


def narration(node, scenario, lanes=BOTH, speed=1, reader=False, foretells=True):
    given = {"lanes": lanes, "speed": speed, "reader": reader, "foretells": foretells}
    return node.run(NARRATION, settings=scenario.filled_in().values(), **given)


def test_each_line_stays_long_enough_to_read_and_has_no_empty_hole(node):
    @settings(max_examples=cases(150))
    @given(
        quick_scenarios(),
        st.sampled_from([BOTH, BOTH[:1], BOTH[1:]]),
        st.sampled_from([0.1, 1, 10]),
        st.booleans(),
    )
    def check(scenario, lanes, speed, reader):
        said = narration(node, scenario, lanes, speed, reader)
        starts = [start for start, _ in said["playing"]]
        assert starts[0] == 0
        if len(starts) > 1:
            assert min(b - a for a, b in pairwise([*starts, said["end"]])) / speed > 1499.99
        lines = [*said["paused"], *(line for _, line in said["playing"]), said["outcome"]]
        assert all(line.endswith(".") for line in lines)
        assert not any(word in line for line in lines for word in ("undefined", "NaN", "_"))

    check()


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({}, "Both will finish together"),
        ({"latency_ms": 2000}, "crosses the network to the server"),
        ({"latency_ms": 3000}, "is crossing the network"),
        ({"queue_ms": 2000}, "waits for its turn"),
        ({"prompt_tokens": 5000}, "This is prefill"),
        ({"prompt_tokens": 3000, "cached_tokens": 2990}, "prompt cache"),
        ({"prompt_tokens": 3000, "prefill_doubles_at_tokens": 1000}, "ever more slowly"),
        ({"decode_doubles_at_tokens": 200}, "slows as the text grows"),
        ({"kv_cache": False}, "With no KV cache"),
        ({"reasoning_tokens": 100}, "nobody sees"),
        ({"reasoning_tokens": 100, "reasoning_summary": True}, "summaries"),
        ({"other_requests": 40}, "40 other requests"),
        ({"pause_ms": 1500}, "itself pauses"),
        ({"pause_ms": 1500}, "no burst follows"),
        ({"stall_ms": 1500}, "then come in a burst"),
        ({"stall_ms": 1500, "reply_tokens": 300}, "one burst"),
        ({"jitter_ms": 100}, "Jitter"),
        ({"chunk_tokens": 8}, "until 8 fill a packet"),
        ({"chunk_tokens": 8, "chunk_spread_percent": 50}, "differ in size"),
        ({"chunk_tokens": 8, "first_token_at_once": True}, "leaves alone"),
        ({"filter_tokens": 25}, "holds 25 tokens"),
        ({"rate_limit_tokens_per_second": 20}, "at most 20 tokens a second"),
        ({"proxy_bytes": 4096}, "4,096 bytes"),
        ({"proxy_gzip": True}, "compresses"),
        ({"smoothing_tokens_per_second": 20}, "however fast they land"),
        ({"idle_timeout_ms": 2000}, "Buffering times out at 2.00 s"),
        ({"stop_at_ms": 1000, "stop_cancels": False}, "Nobody is listening"),
    ],
)
def test_each_mechanism_is_told_while_it_plays(node, changes, words):
    assert words in " ".join(line for _, line in narration(node, Scenario(**changes))["playing"])


ENDINGS = {
    "end_turn": {},
    "tool_use": {"tool_use": True},
    "max_tokens": {"max_tokens": 40},
    "context_window": {"context_window": 40},
    "prompt_too_long": {"context_window": 3},
    "refusal": {"refusal_at_token": 40},
    "stopped": {"stop_at_ms": 1000},
    "connection_lost": {"disconnect_at_ms": 1000},
    "timeout": {"idle_timeout_ms": 100},
}


@pytest.mark.parametrize("ending", ENDINGS)
def test_each_ending_is_told_at_rest(node, ending):
    before, after = say(f"ending.{ending}.both", time="|").split("|")
    told = narration(node, Scenario(**ENDINGS[ending]))["outcome"]
    assert (told.startswith(before), after in told) == (True, True)
    assert {key.split(".")[1] for key in WORDS if key.startswith("ending.")} == {
        *ENDINGS,
        *("error", "unknown"),
    }


def test_a_hidden_outcome_is_not_foretold(node):
    assert "finish" not in " ".join(narration(node, Scenario(), foretells=False)["paused"])


PLAYER = """
  const { timelineOf } = await load("#sim/closed_form/engine.js");
  const { LANES, simulatedRun } = await load("#widgets/playback/run.js");
  const { Player } = await load("#widgets/playback/player.js");
  const run = simulatedRun(data, settings, timelineOf(settings, data));
  const at = (t) => {
    const player = new Player(() => {});
    player.load(run, LANES);
    player.seek(t);
    return player;
  };
"""


def test_a_link_from_any_step_gives_the_same_picture_and_the_last_step_stays(node):
    script = """
      const [player, differing] = [at(0), []];
      const picture = (each) => JSON.stringify([each.frame().moment, each.frame().event]);
      for (player.step(1); !player.finished; player.step(1)) {
        if (player.t >= player.end) continue;
        const opened = at(Math.ceil(player.t * 1000) / 1000);
        opened.stepTo(player.stepNumber);
        if (picture(opened) !== picture(player)) differing.push(player.frame().event);
      }
      const last = picture(player);
      player.step(1);
      return [differing, picture(player) === last];"""
    for changes in ({"latency_ms": 0}, {"chunk_tokens": 4, "stall_ms": 200}):
        values = Scenario(reply_tokens=12, **changes).filled_in().values()
        assert node.run(PLAYER + script, settings=values) == [[], True]
