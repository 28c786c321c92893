"""The all-clear is said only of a stream that was understood from its start to its end."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sim.recordings.read import framing
from tests.unit.test_importing import chat, sse
from tests.unit.test_other_formats import kinds, measured

WORDS = [f" w{n}" for n in range(30)]
STOP = sse(chat({}, "stop"), "[DONE]")


def paced(events, start=200, step=30):
    return [(start + step * n, event) for n, event in enumerate(events)]


def words(field="content", **more):
    return [sse(chat({field: word}) | more) for word in WORDS]


def is_clear(metrics):
    return metrics["advice"] == "Nothing to fix."


GOOD = "stop STOP end_turn stop_sequence eos COMPLETE tool_calls tool-calls TOOL_CALL"


@pytest.mark.parametrize("reason", GOOD.split())
def test_a_good_ending_is_clear(reason):
    assert is_clear(measured(paced([*words(), sse(chat({}, reason))])))


ABNORMAL = {
    "capped": "length model_length MAX_TOKENS model_context_window_exceeded",
    "error": "error ERROR_TOXIC MALFORMED_FUNCTION_CALL malformed_tool_use",
    "cut_short": "content-filter BLOCKLIST SPII IMAGE_SAFETY LANGUAGE OTHER unknown pause_turn"
    " TIMEOUT USER_CANCEL abort insufficient_system_resource TOO_MANY_TOOL_CALLS a_new_reason",
}


@pytest.mark.parametrize(
    ("reason", "kind"), [(name, kind) for kind, names in ABNORMAL.items() for name in names.split()]
)
def test_any_other_ending_is_a_finding(reason, kind):
    found = measured(paced([*words(), sse(chat({}, reason), "[DONE]")]))
    assert (kinds(found), found["stop_reason"]) == ([kind], reason)


def test_a_bad_ending_is_not_undone_by_a_good_one():
    bad = sse(chat({}, "content_filter"))
    for events in ([*words(), bad, STOP], [*words(), bad, sse("[DONE]"), *words(), STOP]):
        assert kinds(measured(paced(events))) == ["cut_short"]


@pytest.mark.parametrize(
    ("ending", "found", "said"),
    [
        (sse("[DONE]"), [], "closed with no stop reason"),
        (sse({"type": "shutdown"}, "[DONE]"), ["cut_short"], "shutdown"),
        ("event: abort\ndata: {}\n\n" + sse("[DONE]"), ["cut_short"], "abort"),
        (sse({"type": "sources"}) + STOP, [], "sources"),
        (sse(chat({"audio": {"transcript": " more"}})) + STOP, [], "audio.transcript"),
        (sse("Bad gateway") + STOP, ["broken_text"], "Bad gateway"),
    ],
)
def test_what_is_not_understood_is_named_and_not_cleared(ending, found, said):
    metrics = measured(paced([*words(), ending]))
    assert (kinds(metrics), is_clear(metrics)) == (found, False)
    assert said in f"{metrics['evidence']} {metrics['remarks']}"


def test_a_failure_that_is_named_in_plain_data_is_not_cleared():
    data = [sse(word) for word in WORDS]
    assert is_clear(measured(paced([*data, "event: done\ndata: {}\n\n"])))
    assert not is_clear(measured(paced([*data, "event: abort\ndata: late\n\n" + sse("[DONE]")])))
    cancelled = measured(paced([*data, 'event: done\ndata: {"reason": "canceled"}\n\n']))
    assert kinds(cancelled) == ["cut_short"]


def claude(*texts):
    deltas = ({"type": "content_block_delta", "delta": {"text": text}} for text in texts)
    return [sse(each) for each in ({"type": "message_start", "message": {}}, *deltas)]


GREETING = sse(chat({"role": "assistant"}))
CLAUDE_END = sse({"type": "message_delta", "delta": {"stop_reason": "end_turn"}})


@pytest.mark.parametrize(
    ("events", "said"),
    [
        ([*claude(*WORDS[:9]), *claude(*WORDS), CLAUDE_END], "first 9 tokens come twice"),
        ([*claude(*WORDS[9:]), *claude(*WORDS), CLAUDE_END], "A second reply started"),
        ([GREETING, *words()[:9], GREETING, *words(), STOP], "first 9 tokens come twice"),
        ([*words(id="a")[9:], *words(id="b"), STOP], "A second reply started"),
    ],
)
def test_a_reply_that_starts_again_is_broken(events, said):
    found = measured(paced(events))
    assert (kinds(found), said in found["evidence"]) == (["broken_text"], True)


def test_events_that_come_double_are_broken():
    assert kinds(measured(paced([*(event * 2 for event in words()), STOP]))) == ["broken_text"]


def test_a_lost_event_costs_the_others_neither_their_times_nor_their_shape():
    deltas = [sse({"type": "response.output_text.delta", "delta": word}) for word in WORDS]
    whole = {"type": "response.output_text.done", "text": "".join(WORDS)}
    end = sse(whole, {"type": "response.completed", "response": {"status": "completed"}})
    found = measured(paced([*deltas[:3], *deltas[4:], end]))
    assert (kinds(found), found["text"], found["ttft_ms"]) == (["broken_text"], whole["text"], 200)


@pytest.mark.parametrize("later", [[], words()[:3], words()])
def test_a_wait_after_a_tool_call_names_the_tool(later):
    call = sse(chat({"tool_calls": [{"function": {"arguments": "x" * 300}}]}, "tool_calls"))
    ending = [*later, STOP] if later else [sse("[DONE]")]
    found = measured(paced([*words(), call]) + paced(ending, start=3500))
    assert "the tool was most likely running" in found["evidence"]


def test_an_id_or_a_role_in_every_event_is_no_restart():
    own_ids = [sse(chat({"content": word}) | {"id": word}) for word in WORDS]
    greetings = [GREETING + event for event in words()]
    assert [is_clear(measured(paced([*each, STOP]))) for each in (own_ids, greetings)] == [True] * 2


def test_a_silence_between_reasoning_and_text_is_a_pause():
    found = measured(paced(words("reasoning")) + paced([*words(), STOP], start=9070))
    assert (kinds(found), found["longest_gap_ms"]) == (["pause"], 8000)


def test_a_silence_among_a_tools_arguments_is_seen():
    parts = [sse(chat({"tool_calls": [{"function": {"arguments": word}}]})) for word in WORDS]
    assert kinds(measured(paced(parts) + paced([*parts, STOP], start=4000))) == ["pause"]


@pytest.mark.parametrize(("wait", "found"), [(1500, []), (2500, ["held_until_end"])])
def test_a_wait_and_then_a_rush_is_never_smooth(wait, found):
    metrics = measured(paced([*words(), *words(), STOP], start=wait, step=0.7))
    assert (kinds(metrics), metrics["pattern"] == "smooth") == (found, False)
    assert "very fast model" in metrics["evidence"]


@pytest.mark.parametrize("step", [48, 50, 53])
def test_a_burst_counts_only_the_events_that_came_early(step):
    event = sse(chat({"content": " word"}))
    before = paced([event] * 20, step=step)
    release = before[-1][0] + 31 * step
    after = paced([*[event] * 40, STOP], start=release + 50, step=50)
    assert "Then 31 events" in measured([*before, (release, event * 31), *after])["evidence"]


LINES = st.lists(st.text(' {}":adp\u2028\x85', max_size=8), min_size=1, max_size=3)


@given(st.lists(LINES, min_size=2, max_size=5), st.sampled_from(["\n", "\r", "\r\n"]), st.data())
def test_events_follow_whatwgs_rules_however_they_are_split(events, newline, data):
    lines = (line for each in events for line in (": note", *(f"data: {x}" for x in each), ""))
    text = "\ufeff" + newline.join(lines) + newline
    cut = data.draw(st.integers(1, len(text)))
    body = framing.Body([(1, text[:cut]), (2, text[cut:])])
    got = [frame.raw for frame in body.frames(framing.server_sent)]
    assert got == ["\n".join(each) for each in events]


def test_a_line_of_http_in_a_written_reply_is_text():
    pieces = [*WORDS, "\nHTTP/1.1 200 OK\nCookie: theme=dark\n", *WORDS]
    assert measured(paced(pieces))["text"] == "".join(pieces)


@pytest.mark.parametrize("kind", ["text/plain", ""])
@pytest.mark.parametrize(
    "text",
    [
        json.dumps({"name": "Ada", "born": 1815, "work": ["notes", "engines"]}),
        '{"name": "Ada"}\nThat is the record for which you asked.',
        "In YAML, write:\ndata: 3\nname: Ada\nand save it.",
        "Send Authorization: Bearer token, and you get HTTP/1.1 200 back.",
    ],
)
def test_plain_text_is_text_whatever_the_model_writes_about(text, kind):
    pieces = [text[start : start + 4] for start in range(0, len(text), 4)]
    assert measured(paced(pieces), headers={"content-type": kind})["text"] == text
