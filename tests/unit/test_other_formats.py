"""Streams of an app's own making, and answers that are no stream."""

import json

import pytest

from sim.recordings.capture import Capture
from sim.recordings.diagnose import measures
from sim.recordings.read.exchange import Exchange
from tests.unit.test_importing import STORED, chat, har, inspect, sse

DONE = "event: done\ndata: {}\n\n"


def measured(reads, **more):
    exchange = Exchange(
        reads=[(at, len(text), text) for at, text in reads], **{"status": 200} | more
    )
    exchange.ended_ms = exchange.ended_ms or reads[-1][0]
    return measures.measure(Capture(exchange.reply()))


def kinds(metrics):
    return [each["kind"] for each in metrics["findings"]]


def tokens(start=100, count=50):
    return [(start + 40 * n, sse({"data": {"token": f" w{n}"}})) for n in range(count)]


HELD = measured([(3000, text) for _, text in tokens()])


def test_a_page_to_sign_in_on_is_an_error_and_fixes_nothing():
    page = "<!doctype html><p>" + "Please sign in. " * 9
    found = measured([(5, page)], headers={"content-type": "text/html"})
    assert (kinds(found), "Sign in again" in found["advice"]) == (["error"], True)
    assert measures.changes(HELD, found)["fixed"] == []
    assert measures.changes(HELD, measured([(5, " word" * 50)]))["fixed"] == []


def test_lumps_of_plain_text_are_lumps():
    found = measured([(490 * n, " word" * 12) for n in range(1, 5)])
    assert (kinds(found), found["advice"].startswith("Look for a proxy")) == (["lumps"], True)


def test_spaces_that_keep_a_line_alive_do_not_hide_a_pause():
    words = [(40 * n + 2000 * (n > 20), " word") for n in range(50)]
    found = measured(sorted(words + [(900 + 200 * n, " ") for n in range(9)]))
    assert (kinds(found), len(found["text"])) == (["pause"], 259)


@pytest.mark.parametrize(
    "idle", [{"type": "status", "message": "queued"}, {"type": "keep_alive", "ts": 1}]
)
def test_events_without_text_do_not_hide_a_slow_start(idle):
    found = measured([(250 * n, sse(idle)) for n in range(24)] + tokens(6400))
    assert (kinds(found), found["ttft_ms"]) == (["slow_start"], 6400)


def test_a_cut_is_fixed_only_if_an_ending_is_seen():
    cut = measured(tokens(count=25), cut_short="the connection was cut")
    early, whole = measured(tokens(count=25)), measured([*tokens(), (2100, DONE)])
    assert [measures.changes(cut, after)["fixed"] for after in (early, whole)] == [
        [],
        ["cut_short"],
    ]
    assert ["would look whole" in str(each["remarks"]) for each in (early, whole)] == [True, False]


def test_keep_alives_alone_are_a_slow_start():
    pings = [(500 * n, ": ping\n\n") for n in range(14)]
    found = measured(pings, ended_ms=7000, cut_short="it timed out")
    assert (kinds(found), "alive" in found["evidence"]) == (["cut_short", "slow_start"], True)


def test_one_json_body_is_held():
    body = json.dumps({"answer": " word" * 50})
    found = measured([(2000, body)], headers={"content-type": "application/json"})
    assert (kinds(found), "one JSON body" in found["advice"]) == (["held_until_end"], True)


@pytest.mark.parametrize(("status", "words"), [(401, "expired"), (429, "rate limit"), (500, "log")])
def test_a_refusal_has_advice_of_its_own_and_is_no_cut(status, words):
    found = measured([(5, "No")], status=status, cut_short="the command ended with status 22")
    assert (kinds(found), words in found["advice"]) == (["error"], True)


def test_a_browsers_own_misreading_is_not_blamed_on_the_server():
    body = sse(chat({"content": "café “x"}, "stop")).encode().decode("cp1252")
    found = inspect(har(body, mimeType="text/event-stream").encode())
    assert (found["text"], kinds(found)) == ("café “x", [])


def test_a_recording_may_be_fenced_or_appended_to():
    assert inspect(b"```json\n" + STORED + b"\n```") == inspect(STORED * 2, 2) == inspect(STORED)
