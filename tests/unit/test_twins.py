"""Logic that a command and a page with no Python both need, compared on random input."""

import csv
import html
import io
from urllib.parse import parse_qsl, urlencode

import numpy as np
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from sim import InputError, formats, sweeps
from sim.engine import simulate
from sim.recordings.fit import typical_miss
from sim.scenario import Scenario
from sim.settings import Choice, Names, Quantity, Switch
from tests.support.counts import cases
from tests.support.node import DATA
from tests.support.scenarios import quick_scenarios
from widgets.embed import qr, snippet
from widgets.plots.time import tables
from widgets.plots.time.waterfall import ROW
from widgets.state.page_state import KEYS, PageState, pinned_values

NUMBERS = st.one_of(
    st.sampled_from(["", " 7 ", "1e3", "1,000", "1,5", "0,500", "0x10", "1_0", "-0", ".5", "٣"]),
    st.text("0123456789.,e+- ", max_size=7),
)


# What these allow depends on the page, which `PageState` checks.
OPEN = ("preset", "lesson", "plan", "lang")


def typed(setting):
    """Text that is allowed for a setting. Spanish has data of its own, and its own test."""
    special = {
        "lang": ["en"],
        "plan": ["none", "Stall, sooner,stall"],
        "answer": ["", "MQpzZWVkOjI"],
    }
    if setting.name in special:
        return st.sampled_from(special[setting.name])
    if isinstance(setting, Quantity):
        return st.sampled_from([*setting.stops, *setting.bounds]).map(str)
    if isinstance(setting, Switch):
        return st.sampled_from(["on", "OFF", "1", "no", " True"])
    if isinstance(setting, Choice):
        return st.sampled_from(list(setting.choices))
    if isinstance(setting, Names):
        return st.lists(st.sampled_from([*setting.names, "all", "none"]), max_size=4).map(",".join)
    return st.sampled_from(["", "seed:2", "preset:long, Latency_ms:9"])


@st.composite
def links(draw):
    """The keys that bring others with them are drawn most often."""
    bringers = [
        "lesson",
        "situation",
        "tour",
        "question",
        "preset",
        "predict",
        "pin",
        "reply_tokens",
    ]
    names = draw(st.sets(st.sampled_from(bringers), max_size=4))
    names |= draw(st.sets(st.sampled_from(list(KEYS)), max_size=4))
    return {name: draw(typed(KEYS[name])) for name in sorted(names)}


def as_json(values):
    return {name: list(v) if isinstance(v, tuple) else v for name, v in values.items()}


def test_typed_text_is_read_alike(node):
    script = """
      const { keysOf, readValue } = await load("#widgets/state/link.js");
      const value = readValue(data, keysOf(data)[name], text);
      return value === undefined ? "refused" : value;"""
    names = st.sampled_from([name for name in KEYS if name not in ("pin", *OPEN)])

    @settings(max_examples=cases(400))
    @given(names.flatmap(lambda n: st.tuples(st.just(n), typed(KEYS[n]) | NUMBERS | st.text())))
    def check(pair):
        name, text = pair
        try:
            value = as_json({name: KEYS[name].read(text)})[name]
        except InputError:
            value = "refused"
        assert node.run(script, name=name, text=text) == value

    check()


def test_pins_are_read_alike(node):
    parts = ["seed:2", "seed", "Preset:code", "preset:real_held", " kv_cache:off", "t:1", "", ":"]

    @example(["preset:real_held", "Preset:code"])
    @given(st.lists(st.sampled_from([*parts, "seed:1:2", "seed : 3"]), min_size=1, max_size=3))
    def check(pairs):
        pin = ",".join(pairs)
        try:
            values = Scenario(**pinned_values(pin)).values()
        except InputError:
            values = None
        in_page = node.call("state/link.readPin", DATA, pin)
        assert in_page == values

    check()


def test_links_are_read_alike_and_both_write_links_that_give_the_same_state(node):
    def in_page(query):
        link = node.call("state/link.readLink", DATA, query)
        assert link["problems"] == []
        return link["values"]

    @settings(max_examples=cases(300))
    @given(links())
    @example({"lesson": "stall", "situation": "pause"})
    def check(keys):
        state = PageState.from_text(keys)
        values = as_json(state.values())
        assert in_page(urlencode(keys)) == in_page(state.link_ending()) == values
        written = node.call("state/link.writeLink", DATA, values)
        assert in_page(written) == values
        again = PageState.from_text(dict(parse_qsl(written[1:], keep_blank_values=True)))
        assert again.values() == state.values()

    check()


def test_a_situation_overrules_a_lesson():
    state = PageState.from_text({"lesson": "stall", "situation": "pause"})
    assert (state.scenario.stall_ms, state.scenario.pause_ms) == (0, 1500)


def test_snippets_are_the_same(node):
    @given(links(), st.text(max_size=8))
    def check(keys, address):
        state = PageState.from_text(keys)
        in_page = node.call("embed/sharing.snippet", DATA, state.values(), address)
        assert html.unescape(in_page) == html.unescape(snippet.snippet(address, state))
        assert in_page.count('"') == snippet.snippet("", state).count('"')
        srcs = node.call("embed/sharing.figureSrc", DATA, state.values(), "a.html")
        for src in (srcs, snippet.figure_src("a.html", state)):
            keys = dict(parse_qsl(src.removeprefix("a.html#"), keep_blank_values=True))
            assert keys and PageState.from_text(keys).values() == state.values()

    check()


def test_times_are_printed_alike(node):
    halves = st.integers(0, 200_000).map(lambda n: n / 2)

    @settings(max_examples=cases(500))
    @given(st.floats(0, 2) | st.floats(0, 1e10) | halves | halves.map(lambda n: n / 1000))
    @example(0.3)
    def check(ms):
        assert node.call("text/format.duration", ms) == formats.duration(ms)
        assert node.call("text/format.seconds", ms) == formats.seconds(ms)
        assert node.call("text/format.instant", ms) == formats.instant(ms)

    check()
    assert formats.duration(0.3) == "0.3 ms"


def test_both_know_which_addresses_others_can_open(node):
    hosts = st.one_of(
        st.ip_addresses(v=4).map(str),
        st.ip_addresses(network="127.0.0.0/8").map(str),
        st.sampled_from(["localhost", "A.Localhost.", "[::1]", "[::]", "[2001:db8::1]", "0.0.0.0"]),
        st.sampled_from(["example.org", "127.example.org", "notlocalhost", "127.1"]),
    )

    @given(st.sampled_from(["http", "https", "ftp"]), hosts)
    def check(scheme, host):
        url = f"{scheme}://{host}:5006/"
        assert node.call("embed/sharing.isPublic", url) == qr.is_public(url)

    check()


def test_a_fit_misses_by_the_same(node):
    instants = st.lists(st.floats(0, 1e5), min_size=1, max_size=40).map(sorted)

    @given(instants, instants)
    def check(seen, simulated):
        in_page = node.call("playback/run.missesOf", seen, simulated)["typical"]
        assert in_page == pytest.approx(typical_miss(np.array(seen), np.array(simulated)))

    check()


def test_a_sweeps_csv_is_the_same(node):
    @given(quick_scenarios(), st.integers(0, 8000).map(lambda n: n / 8))
    def check(scenario, queue_ms):
        point = {"queue_ms": int(queue_ms) if queue_ms.is_integer() else queue_ms}
        (metrics,) = sweeps.metrics_over(scenario, [point])
        written = io.StringIO()
        rows = [sweeps.header([point]), sweeps.row(point, metrics)]
        csv.writer(written, lineterminator="\n").writerows(rows)
        arguments = (sweeps.COLUMNS, "queue_ms", [queue_ms], [metrics])
        assert node.call("text/format.sweepCsv", *arguments) == written.getvalue()

    check()


def test_the_plots_get_the_same_rows(node):
    script = """
      const { timelineOf } = await load("#sim/closed_form/engine.js");
      const { simulatedRun } = await load("#widgets/playback/run.js");
      const { curve, namedBar, packetTicks } = await load("#widgets/plots/time/tables.js");
      const { phases, timeline } = simulatedRun(data, settings, timelineOf(settings, data));
      const unthinned = { from: -1, to: Infinity, msPerPixel: 0 };
      return [
        curve(timeline.tokens.streaming_ms, timeline.streaming.ended_ms, unthinned),
        phases.map((phase) => namedBar({ ...phase, ...data.phases[phase.name] }, band)),
        packetTicks(timeline.streaming.packets, "streaming", band, unthinned),
      ];"""

    @given(quick_scenarios())
    def check(scenario):
        timeline, band = simulate(scenario), {"y": ROW["marks"], "height": ROW["mark_height"]}
        curve, bars, ticks = node.run(script, settings=scenario.filled_in().values(), band=band)
        steps = tables.curve(timeline.tokens.streaming_ms, timeline.streaming.ended_ms)
        levels = dict(zip(steps["seconds"], steps["tokens"], strict=True))
        assert {row["seconds"]: row["tokens"] for row in curve} == levels
        assert bars == [tables.phase_bar(phase, 0) for phase in timeline.phases]
        wanted = tables.packet_ticks(timeline.streaming.packets, "streaming", 0)
        for tick, row in zip(ticks, wanted, strict=True):
            assert tick | {"reach": row["reach"]} == row | {"width": pytest.approx(row["width"])}

    check()
