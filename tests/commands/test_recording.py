import json
import os
import signal
import subprocess
import time
from unittest import mock

import pytest

from sim import InputError
from sim.recordings.record.endpoint import Endpoint
from tests.support.processes import TOKENLANES, free_port, hear_ctrl_c, tokenlanes
from tests.support.servers import Script, model_server, stalling_relay

KEY = "sk-test-0123456789"
ENVIRONMENT = os.environ | {"OPENAI_API_KEY": KEY, "ANTHROPIC_API_KEY": KEY, "MY_KEY": KEY}


@pytest.fixture
def file(tmp_path):
    return tmp_path / "reply.json"


def arguments(port, file, *flags):
    return [
        "record",
        f"http://127.0.0.1:{port}/v1",
        "--model",
        "m",
        "--prompt",
        "Hi",
        "-o",
        str(file),
        *flags,
    ]


def record(port, file, *flags):
    with mock.patch.dict(os.environ, ENVIRONMENT):
        return tokenlanes(*arguments(port, file, *flags))


def inspected(file):
    return json.loads(tokenlanes("inspect", file, "--json", check=True).stdout)


@pytest.mark.parametrize(
    ("api", "path", "reason"),
    [("openai", "/v1/chat/completions", "stop"), ("anthropic", "/v1/messages", "end_turn")],
)
def test_it_records_a_streamed_reply_and_then_a_buffered_one(file, api, path, reason):
    script = Script(pieces=["é🎉", "\u2028", *(" w🎉" for _ in range(28))], splits_events=True)
    with model_server(script) as port:
        assert record(port, file, "--api", api).returncode == 0
    figures = inspected(file)
    assert figures["text"] == figures["buffered"]["text"] == "".join(script.pieces)
    assert (figures["pattern"], figures["stop_reason"], figures["text_events"]) == (
        "smooth",
        reason,
        30,
    )
    assert figures["first_byte_ms"] < 100 <= figures["ttft_ms"] < 680 <= figures["total_ms"]
    assert [(p, body["stream"]) for p, _, body in script.requests] == [(path, True), (path, False)]
    for _, headers, _ in script.requests:
        assert {"gzip", "br"} <= set(headers["accept-encoding"].split(", "))
        assert KEY not in str(headers), "a key in the environment is for its own provider"
    starts = [body.get("system") or body["messages"][0]["content"] for *_, body in script.requests]
    assert starts[0] != starts[1], "a prompt cache must not favour the second request"


@pytest.mark.parametrize(
    ("script", "stall_s", "pattern"),
    [
        (Script(), 0.7, "stall_then_burst"),
        (Script(pause=(20, 0.7)), 0, "pause"),
        (Script(zips=True), 0, "held_until_end"),
    ],
)
def test_a_fault_on_the_way_is_named(file, script, stall_s, pattern):
    with model_server(script) as port, stalling_relay(port, 0.4, stall_s) as relay:
        printed = record(relay, file).stdout
    assert inspected(file)["pattern"] == pattern
    assert ("cannot see which hop" in " ".join(printed.split())) == (pattern != "pause")


def test_a_named_key_is_sent_and_never_written_down(file):
    script = Script(pieces=["Your key is ", KEY], splits_events=True)
    with model_server(script) as port:
        done = record(port, file, "--key-env", "MY_KEY")
    assert script.requests[0][1]["authorization"] == f"Bearer {KEY}"
    assert inspected(file)["text"] == "Your key is " + "*" * len(KEY)
    assert KEY not in file.read_text() + done.stdout + done.stderr


@pytest.mark.parametrize(
    ("url", "sent"),
    [
        ("https://api.openai.com/v1", True),
        ("https://api.anthropic.com", True),
        ("http://api.openai.com/v1", False),
        ("https://api.openai.com.example.org/v1", False),
        ("https://example.org/api.openai.com", False),
    ],
)
def test_a_usual_key_goes_only_to_its_own_provider(monkeypatch, url, sent):
    monkeypatch.setattr(os, "environ", ENVIRONMENT)
    assert (KEY in str(Endpoint.at(url, "m").headers())) == sent


def test_a_key_never_crosses_a_network_in_the_clear_or_into_a_message(monkeypatch):
    monkeypatch.setattr(os, "environ", ENVIRONMENT)
    with pytest.raises(InputError, match="over plain http"):
        Endpoint.at("http://example.org/v1", "m", key_variable="MY_KEY")
    with pytest.raises(InputError, match="the one given is not"):
        Endpoint.at("https://example.org/v1", "m", key_variable=KEY)


@pytest.mark.parametrize(
    ("script", "words"),
    [
        (Script(status=401), "401 Unauthorized. The key was refused"),
        (
            Script(status=429, headers={"Retry-After": "7"}),
            "rate limit or a spent quota. Try again in 7 s",
        ),
        (Script(status=307, headers={"Location": "/elsewhere"}), "A redirect is not followed"),
        (Script(status=404), "The path asked for was /v1/chat/completions"),
    ],
)
def test_a_refusal_gets_a_clear_message_and_no_file(file, script, words):
    with model_server(script) as port:
        done = record(port, file, "--key-env", "MY_KEY", "--timeout", "0.5")
    assert (done.returncode, len(script.requests), file.exists()) == (2, 1, False)
    assert words in done.stderr.splitlines()[-1]
    assert KEY not in done.stderr


def test_a_refused_connection_gets_a_clear_message(file):
    done = record(free_port(), file)
    assert (done.returncode, "could not connect" in done.stderr) == (2, True)


def test_a_cut_connection_keeps_what_had_arrived(file):
    with model_server(Script(cut_after=5)) as port:
        assert record(port, file).returncode == 1
    figures = inspected(file)
    assert (figures["text_events"], figures["stop_reason"]) == (5, None)
    assert "connection was cut" in figures["cut_short"]


def test_a_refused_second_request_keeps_the_first(file):
    with model_server(Script(step_s=0, buffered_status=429)) as port:
        assert record(port, file).returncode == 1
    assert (inspected(file)["text_events"], inspected(file)["buffered"]["status"]) == (60, 429)


@pytest.mark.parametrize(
    ("script", "kind"), [(Script(status=503), "error"), (Script(first_s=3), "cut_short")]
)
def test_a_failed_request_is_kept(file, script, kind):
    with model_server(script) as port:
        done = record(port, file, "--key-env", "MY_KEY", "--timeout", "0.5")
    assert (done.returncode, inspected(file)["findings"][0]["kind"]) == (1, kind)
    assert KEY not in file.read_text() + done.stdout + done.stderr


def test_ctrl_c_keeps_what_had_arrived(file):
    script = Script(pause=(10, 60))
    with (
        model_server(script) as port,
        subprocess.Popen([*TOKENLANES, *arguments(port, file)], preexec_fn=hear_ctrl_c) as process,
    ):
        while len(script.sent_ms) < 10 and process.poll() is None:
            time.sleep(0.05)
        time.sleep(0.3)
        process.send_signal(signal.SIGINT)
    assert (process.returncode, inspected(file)["text_events"]) == (130, 10)


def test_it_never_overwrites_unasked(file):
    file.write_text("mine")
    script = Script(step_s=0)
    with model_server(script) as port:
        assert (record(port, file).returncode, file.read_text(), script.requests) == (2, "mine", [])
        assert record(port, file, "--force").returncode == 0
    assert inspected(file)["text_events"] == 60
