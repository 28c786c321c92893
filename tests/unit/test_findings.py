"""Streams whose fault is known, and bytes of any kind."""

import json
import random
from contextlib import suppress

import pytest

from sim import InputError
from sim.recordings import replay
from sim.recordings.diagnose import measures, report
from sim.recordings.read import importing
from sim.recordings.read.exchange import Exchange
from sim.recordings.secrets import Secrets
from tests.support import simulated_streams
from tests.support.counts import IS_THOROUGH, some
from tests.support.processes import ROOT
from tests.unit.test_importing import CHAT, FILES, chat, inspect, sse

STREAMS = ROOT / "tests" / "streams"


def inspected(name):
    (file,) = STREAMS.glob(f"{name}.*")
    return measures.measure(importing.read_file(file))


def kinds(found):
    return [each["kind"] for each in found["findings"]]


def test_the_confusion_table_meets_its_targets_and_is_the_one_in_the_docs():
    table = simulated_streams.confusion(some(simulated_streams.SEEDS, 12))
    healthy = [table[cause] for cause in simulated_streams.HEALTHY]
    right = sum(table[cause][kind] for cause, kind in simulated_streams.CAUSES.items())
    assert right >= 0.97 * sum(row.total() for row in table.values()) > 100
    assert [cause for cause, row in table.items() if row["none"]] == list(simulated_streams.HEALTHY)
    assert sum(row["none"] for row in healthy) > 0.98 * sum(row.total() for row in healthy)
    if IS_THOROUGH:
        assert sum(row.total() for row in table.values()) * 0.97 >= 1000
        manual = (ROOT / "docs" / "diagnosis.md").read_text("utf-8")
        assert simulated_streams.as_markdown(table) in manual


@pytest.mark.parametrize(
    ("name", "found", "words"),
    [
        ("held-then-slow-start", ["held_until_end"], "After a wait of"),
        ("late-dump", ["held_until_end"], "After a wait of"),
        ("held-by-compression", ["held_until_end"], "The likeliest cause is compression"),
        ("two-stalls", ["stall_then_burst"] * 2, "number 1 of 2 stalls"),
        ("paced-bursts", ["lumps"], "lumps of about"),
        ("repeated-pauses", ["pause"] * 3, "no burst followed"),
        ("quiet-cut", ["cut_short"], "cut short after"),
        ("cut-mid-stream", ["cut_short"], "cut short after"),
        ("idle-then-cut", ["cut_short"], "heartbeat"),
        ("chromium-aborted", ["cut_short"], "cut short after"),
        ("error-mid-stream", ["error"], "The stream reported an error"),
        ("responses-error", ["error"], "The stream reported an error"),
        ("length-stop", ["capped"], "256 tokens, which is what record sends"),
        ("cap-spent-on-reasoning", ["capped"], "left none for the text"),
        ("slow-first-token", ["slow_start"], "a cold start"),
        ("hidden-reasoning", ["slow_start"], "likeliest cause is hidden reasoning"),
        ("silent-tail", ["silent_tail"], "stayed silent"),
        ("replacement-characters", ["broken_text"], "2 replacement characters"),
        ("cumulative-deltas", ["broken_text"], "repeat all the text"),
        ("responses-missing-deltas", ["broken_text"], "do not add up"),
        ("reasoning-freeze", ["pause"], "nothing came for 6.0"),
        ("reasoning-between", [], "Nothing to fix"),
        ("retry-restarts", ["broken_text"], "first 18 tokens come twice"),
        ("stop-ui", ["cut_short"], "“other”"),
        ("ui-abort", ["cut_short"], "“abort: timeout”"),
        ("stop-responses", ["cut_short"], "reasoning_deadline_exceeded"),
        ("junk-event", ["cut_short"], "“upstream timed out”"),
        ("tool-held", ["stall_then_burst"], "the model's server holds a call"),
        ("tool-held-after-reasoning", ["stall_then_burst"], "the model's server holds a call"),
        ("speculative-split", ["lumps"], "speculative decoding"),
        ("held-then-trickle", ["held_until_end"], "A very fast model"),
        ("held-zero-receive", ["held_until_end"], "After a wait of 3.00 s"),
        ("half-open", ["cut_short"], "died silently"),
        ("curl-lacks-brotli", ["cut_short"], "Drop its Accept-Encoding"),
        ("agent-responses", [], "None"),
        ("socket-chat", [], "None"),
        ("chromium-whole", [], "Nothing to fix"),
        ("thinking-omitted", [], "Nothing to fix"),
    ],
)
def test_a_known_fault_is_found(name, found, words):
    metrics = inspected(name)
    assert kinds(metrics) == found
    assert words in f"{metrics['evidence']} {metrics['advice']}"
    assert (metrics["tpot_ms"] is None) >= (metrics["pattern"] == "held_until_end")


@pytest.mark.parametrize(
    ("name", "facts"),
    [
        ("thinking-omitted", {"tokens": 60, "tokens_estimated": False}),
        ("xai-usage", {"tokens": 30, "tokens_estimated": False}),
        ("groq-usage", {"tokens": 3, "tokens_estimated": False}),
        ("think-tags", {"text": "Hi", "tokens_estimated": True}),
        ("silent-tail", {"tpot_ms": 50, "tokens_estimated": True}),
        ("responses-text-and-tool", {"tool_call_events": 1, "tokens_estimated": True}),
        *(
            (f"{api}-tool-only", {"tool_call_events": 1, "findings": []})
            for api in ("gemini", "ollama", "responses")
        ),
        ("chromium-whole", {"times": "observed", "text_events": 60}),
        ("ai-sdk-data", {"text": "Hi there", "advice": None}),
        *(
            (name, {"text": "Hi"})
            for name in (
                "ai-sdk-ui",
                "gemini-interactions",
                "llama-cpp-native",
                "bedrock",
                "unknown-dialect",
            )
        ),
        ("plain-data-quotes", {"text": 'She said"hello" and left', "findings": []}),
        ("table-tennis", {"tokens": 15}),
        ("split-json", {"text": "One two three", "findings": []}),
        ("byte-order-mark", {"tokens": 15, "ttft_ms": 200}),
        ("plain-json-example", {"text_events": 40, "ttft_ms": 232.6}),
        ("reasoning-details", {"tokens_estimated": True, "tokens": 9}),
        ("bedrock-hidden-reasoning", {"tokens_estimated": True, "tokens": 9}),
        ("responses-approval", {"tool_call_events": 1, "findings": []}),
        ("gemini-runs-code", {"tool_call_events": 1, "findings": []}),
        ("reasoning-between", {"tpot_ms": pytest.approx(31, abs=3)}),
        ("reasoning-freeze", {"longest_gap_ms": pytest.approx(6030, abs=30)}),
        ("dify", {"text": None, "tokens": None}),
    ],
)
def test_a_file_is_read_right_or_marked_as_an_estimate(name, facts):
    metrics = inspected(name)
    assert {key: metrics[key] for key in facts} == facts


@pytest.mark.parametrize(
    "error", ['data: {"object": "error", "message": "Busy"}', 'error: {"message": "Busy"}']
)
def test_an_error_comes_first(error):
    found = inspect((sse(chat({"content": "a\ufffd"})) + error + "\n\n").encode())
    assert (kinds(found), found["error"]) == (["error", "broken_text"], "Busy")


@pytest.mark.parametrize(
    ("odd", "found"),
    [
        ("ping", []),
        ("upstream failed", ["broken_text"]),
        ("{oops", ["broken_text"]),
        ({"choices": [3]}, ["broken_text"]),
    ],
)
def test_one_odd_event_does_not_cost_the_rest(odd, found):
    metrics = inspect(sse(chat({"content": "a"}), odd, chat({"content": "b"}, "stop")).encode())
    assert (metrics["text"], kinds(metrics)) == ("ab", found)


@pytest.mark.parametrize("file", sorted(STREAMS.glob("*.json")), ids=lambda file: file.stem)
def test_what_is_kept_of_a_stream_is_diagnosed_as_the_whole_stream_is(file):
    stored = json.loads(file.read_bytes())
    kept = Exchange(**stored["streamed"]).kept(Secrets())
    again = json.dumps(stored | {"version": 3, "streamed": vars(kept)})
    assert inspect(again.encode()) == inspect(file.read_bytes())


def test_the_hint_names_the_text_and_a_named_field_is_checked_like_any_text():
    assert "--text-field delta.content.0.text.value" in str(inspected("assistants-hint"))
    named = importing.read_file(STREAMS / "socket-chat.json", importing.Wanted("text"))
    assert kinds(measures.measure(named)) == ["broken_text"]


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("login", r"choose it with --entry: 1 \(.*; 3 \(status 200, application/json"),
        ("nobody", "its stream has no content"),
        ("websocket", "WebSockets are not read"),
    ],
)
def test_a_har_with_no_plain_reply_is_refused_with_what_it_holds(name, cause):
    with pytest.raises(InputError, match=cause):
        inspected(name)


def test_a_tool_that_times_only_whole_requests_shows_no_hold():
    file = json.loads((STREAMS / "held-zero-receive.har").read_bytes())
    file["log"]["creator"] = {"name": "Polly.JS"}
    assert kinds(inspect(json.dumps(file).encode())) == []


def test_two_appended_replies_are_two():
    with pytest.raises(InputError, match="Choose one with --entry"):
        inspect((CHAT * 2).encode())
    assert inspect((CHAT * 2).encode(), 2)["text"] == inspect(CHAT.encode())["text"]


ODD_VALUES = [None, True, -1, 1e308, 10**400, float("nan"), "", "\ud800", "x", [], [None], {}, [[]]]


def with_a_value_changed(value, draw):
    if not (value and isinstance(value, dict | list)) or draw.random() < 0.1:
        return draw.choice(ODD_VALUES)
    key = draw.choice(list(value) if isinstance(value, dict) else range(len(value)))
    value[key] = with_a_value_changed(value[key], draw)
    return value


def damaged(content, draw):
    lines, way = content.split(b"\n"), draw.randrange(4)
    start, end = sorted(draw.randrange(len(content)) for _ in range(2))
    with suppress(ValueError):
        if way == 0:
            return json.dumps(with_a_value_changed(json.loads(content), draw)).encode()
    with suppress(ValueError):
        if way <= 1:
            place = draw.choice([n for n, line in enumerate(lines) if b"{" in line] or [0])
            head, brace, rest = lines[place].partition(b"{")
            value = with_a_value_changed(json.loads(brace + rest), draw)
            lines[place] = head + json.dumps(value).encode()
            return b"\n".join(lines)
    filling = draw.randbytes(draw.randrange(3)) if way == 2 else b""
    return content[:start] + filling + content[draw.choice([start + 1, end]) :]


SAMPLES = [
    file.read_bytes()
    for file in sorted(STREAMS.iterdir())
    if file.suffix != ".md" and file.stat().st_size < 25_000
]
SAMPLES.append((ROOT / "tests" / "stored" / "recording-v3.json").read_bytes())
SAMPLES += [text.encode() for text, _ in FILES.values()]


def fuzz(seed, rounds):
    """Returns how many were read, and how many refused."""
    draw, counts = random.Random(seed), [0, 0]
    for _ in range(rounds):
        content = damaged(draw.choice(SAMPLES), draw)
        try:
            for capture in importing.read_all("file", content, importing.Wanted()).values():
                metrics = measures.measure(capture)
                (report.as_text(metrics) + json.dumps(metrics, allow_nan=False)).encode()
                json.dumps(
                    replay.replay_of(capture, "file").as_data(), allow_nan=False, ensure_ascii=False
                ).encode()
            counts[0] += 1
        except InputError:
            counts[1] += 1
    return counts


def test_any_bytes_give_a_result_or_a_refusal():
    assert min(fuzz(seed=1, rounds=1500)) > 100
