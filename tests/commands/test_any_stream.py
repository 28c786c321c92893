"""Recording a command, comparing two recordings, and the ways in which a recording ends."""

import json
import os
import signal
import socket
import socketserver
import subprocess
import sys
import time
from unittest import mock

import pytest

from sim.recordings.record.endpoint import Endpoint
from tests.commands.test_recording import arguments, inspected, record
from tests.support.processes import (
    ROOT,
    TOKENLANES,
    free_port,
    hear_ctrl_c,
    in_own_process,
    tokenlanes,
)
from tests.support.servers import Script, listening, model_server

STREAMS = ROOT / "tests" / "streams"
COOKIE = "c00kie-0123456789"


@pytest.fixture
def file(tmp_path):
    return tmp_path / "reply.json"


def python(file, program, *flags):
    return tokenlanes("record", "-o", file, *flags, "--", sys.executable, "-c", program)


@pytest.mark.programs
def test_a_pasted_curl_line_is_timed_and_never_stored_or_printed(file):
    script = Script(pieces=[" word"] * 30 + [COOKIE], headers={"Set-Cookie": "id=N3W-SECRET"})
    with model_server(script) as port:
        line = [
            f"http://127.0.0.1:{port}/private-path",
            "-H",
            "x-team: acme",
            "-b",
            f"sid={COOKIE}",
        ]
        done = tokenlanes(
            "record", "-o", file, "--", "curl", *line, "--data-raw", '{"stream":true}'
        )
    found = inspected(file)
    assert (done.returncode, found["pattern"], found["status"]) == (0, "smooth", 200)
    assert found["first_byte_ms"] + 50 < found["ttft_ms"]
    assert script.requests[0][1]["cookie"] == f"sid={COOKIE}"
    everything = file.read_text() + done.stdout + done.stderr
    assert not [s for s in (COOKIE, "N3W-SECRET", "private-path", "acme") if s in everything]


@pytest.mark.programs
@pytest.mark.parametrize(
    "flags",
    [("-o", "body"), ("-sSobody",), ("-O",), ("-q", "-o", "body"), ("-i", "-w", "data: {%{url}")],
)
def test_curls_own_output_flags_do_not_change_the_recording(file, flags, monkeypatch):
    monkeypatch.chdir(file.parent)
    with model_server(Script(pieces=["Hi"], step_s=0)) as port:
        line = [*flags, f"http://127.0.0.1:{port}/hidden", "-d", '{"stream":true}']
        tokenlanes("record", "-o", file, "--", "curl", *line)
    assert [inspected(file)[name] for name in ("text", "findings")] == ["Hi", []]
    assert "hidden" not in file.read_text()


@pytest.mark.programs
def test_curl_that_cannot_connect_is_refused_without_its_address(file):
    done = tokenlanes("record", "-o", file, "--", "curl", f"http://127.0.0.1:{free_port()}/hidden")
    assert (done.returncode, file.exists()) == (2, False)
    assert ("could not connect" in done.stderr, "hidden" in done.stderr) == (True, False)


@pytest.mark.parametrize(
    "words", [("curl", "-H", f"Cookie: {COOKIE}"), ("--", f"curl -b '{COOKIE}'"), ("--", "false")]
)
def test_a_command_that_is_wrong_is_not_repeated(file, words):
    done = tokenlanes("record", "-o", file, *words)
    assert (done.returncode, COOKIE in done.stderr, file.exists()) == (2, False, False)


def test_plain_text_is_text(file):
    python(file, "import time\nfor _ in range(30): print(' word', end=''); time.sleep(0.02)")
    assert [inspected(file)[name] for name in ("text", "pattern")] == [" word" * 30, "smooth"]


def test_an_unknown_format_is_timed_and_a_flag_names_its_text(file):
    program = """import time
for n in range(30):
    print('data: ping\\n\\ndata: {"d": {"t": " w%d"}}\\n' % n)
    time.sleep(0.02 + (n == 15))"""
    assert "--text-field d.t" in python(file, program).stdout
    assert [inspected(file)[name] for name in ("text", "pattern")] == [None, "pause"]
    named = json.loads(tokenlanes("inspect", file, "--json", "--text-field", "d.t").stdout)
    assert named["text"] == "".join(f" w{n}" for n in range(30))
    wrong = python(file, program, "--force", "--text-field", "t")
    assert (wrong.returncode, "Perhaps it is d.t" in wrong.stderr) == (2, True)
    assert inspected(file)["pattern"] == "pause"


def test_an_error_before_any_text_is_not_blamed_on_the_field(file):
    events = 'data: {"status": "thinking"}\n\ndata: {"error": "overloaded"}\n'
    done = python(file, f"print({events!r})", "--text-field", "t")
    assert (done.returncode, inspected(file)["findings"][0]["kind"]) == (1, "error")


def test_a_later_run_without_the_field_has_no_text_and_costs_no_run(file):
    program = f"""import pathlib
ran = pathlib.Path({str(file.with_name("ran"))!r})
print('data: {{"status": "thinking"}}\\n' if ran.exists() else 'data: {{"t": "Hi"}}\\n')
ran.touch()"""
    python(file, program, "--text-field", "t", "--repeat", "2")
    found = inspected(file)
    assert (found["text"], [each["kind"] for each in found["findings"]]) == ("Hi", ["broken_text"])


@pytest.mark.parametrize(
    "beat", ['event: heartbeat\ndata: {"ts": 1}', 'data: {"type": "keep_alive", "ts": 1}']
)
def test_a_heartbeat_with_a_payload_is_no_output(file, beat):
    program = (
        f"import os, time\nwhile True: os.write(1, {beat!r}.encode() + b'\\n\\n'); time.sleep(0.1)"
    )
    assert python(file, program, "--timeout", "1").returncode == 1


def test_a_token_in_any_header_is_blanked(file):
    echo = [sys.executable, "-c", "import sys; print(sys.argv[1:])"]
    tokenlanes("record", "-o", file, "--", *echo, "-H", f"x-user: {COOKIE}", "-H", "x-team: acme")
    assert (COOKIE in file.read_text(), "acme" in file.read_text()) == (False, True)


def test_a_command_that_fails_midway_keeps_what_it_printed(file):
    assert python(file, "print('Hi'); raise SystemExit(3)").returncode == 1
    assert (inspected(file)["text"], inspected(file)["cut_short"][-8:]) == ("Hi\n", "status 3")


def test_inspect_reads_standard_input():
    done = in_own_process("inspect", "-", "--json", input=(STREAMS / "ai-sdk-ui.sse").read_text())
    assert json.loads(done.stdout)["text"] == "Hi"


def test_the_end_marker_ends_it_though_the_socket_stays_open(file):
    with model_server(Script(step_s=0.005, lingers_s=60)) as port:
        assert record(port, file, "--streamed-only").returncode == 0
    assert (inspected(file)["findings"], inspected(file)["total_ms"] < 1000) == ([], True)


def test_it_waits_for_an_agent_while_its_tool_runs(file):
    program = """import json, time
def send(kind, **more): print("data:", json.dumps({"type": "response." + kind, **more}) + "\\n")
for words, tool_s in ((15, 3.5), (20, 0)):
    send("created", response={})
    for _ in range(words): send("output_text.delta", delta=" word"); time.sleep(0.02)
    if tool_s: send("output_item.added", item={"type": "function_call"})
    send("completed", response={"status": "completed"}); time.sleep(tool_s)"""
    done = python(file, program)
    assert (done.returncode, inspected(file)["tokens"]) == (0, 35)
    assert "the tool was most likely running" in inspected(file)["evidence"]


def test_keep_alives_are_no_output_and_progress_shows_meanwhile(file):
    with model_server(Script(pause=(20, 60), heartbeat_s=0.1)) as port:
        done = record(port, file, "--timeout", "2")
    assert (done.returncode, "  2 s, " in done.stderr) == (1, True)
    assert (inspected(file)["text_events"], "record that hung up" in done.stdout) == (20, True)


def test_sigterm_keeps_what_had_arrived(file):
    script = Script(pause=(10, 60))
    with (
        model_server(script) as port,
        subprocess.Popen([*TOKENLANES, *arguments(port, file)]) as process,
    ):
        while len(script.sent_ms) < 10 and process.poll() is None:
            time.sleep(0.05)
        time.sleep(0.3)
        process.send_signal(signal.SIGTERM)
    assert (process.returncode, inspected(file)["text_events"]) == (143, 10)


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_before_any_output_gives_its_own_status_and_no_file(file, stop):
    program = f"import os, time; time.sleep(0.3); os.kill(os.getppid(), {stop:d}); time.sleep(60)"
    words = ("record", "-o", file, "--", sys.executable, "-c", program)
    done = in_own_process(*words, preexec_fn=hear_ctrl_c)
    assert (done.returncode, file.exists()) == (128 + stop, False)


def test_repeats_give_a_p50_and_a_p95(file):
    script = Script(step_s=0.002)
    with model_server(script) as port:
        done = record(port, file, "--repeat", "3", "--streamed-only", "--no-stream-options")
    assert [("stream_options" in body, body["stream"]) for *_, body in script.requests] == [
        (False, True)
    ] * 3
    spread = inspected(file)["repeats"]
    assert 100 <= spread["ttft_ms"]["p50"] <= spread["ttft_ms"]["p95"]
    assert (spread["runs"], "p95" in done.stdout) == (3, True)


@pytest.mark.parametrize(
    ("after", "changes"),
    [
        ("chromium-whole.har", {"fixed": ["held_until_end"]}),
        ("two-stalls.json", {"fixed": ["held_until_end"], "new": ["stall_then_burst"]}),
        ("late-dump.json", {"remaining": ["held_until_end"]}),
        ("ai-sdk-ui.sse", {"unknown": ["held_until_end"]}),
        ("quiet-cut.json", {"unknown": ["held_until_end"], "new": ["cut_short"]}),
    ],
)
def test_a_fault_is_fixed_only_if_the_second_file_could_have_shown_it(after, changes):
    files = (STREAMS / "held-by-compression.json", STREAMS / after)
    found = json.loads(tokenlanes("inspect", *files, "--json").stdout)
    assert {k: v for k, v in found.items() if isinstance(v, list) and v} == changes
    assert tokenlanes("inspect", *files).stdout.startswith("Fixed") == ("fixed" in changes)


@pytest.mark.parametrize("placeholder", ["none", "1234", "lm-studio", "EMPTY", "12345678"])
def test_a_placeholder_key_leaves_the_recording_untouched(file, placeholder):
    script = Script(pieces=[placeholder], step_s=0)
    with model_server(script) as port, mock.patch.dict(os.environ, {"K": placeholder}):
        record(port, file, "--key-env", "K")
    assert inspected(file)["text"] == placeholder


@pytest.mark.parametrize(
    ("base", "path", "cap"),
    [
        ("https://eu.api.openai.com/v1", "/v1/chat/completions", "max_completion_tokens"),
        (
            "https://x.openai.azure.com/openai/v1/",
            "/openai/v1/chat/completions",
            "max_completion_tokens",
        ),
        ("https://example.org/anthropic", "/anthropic/v1/messages", "max_tokens"),
        ("https://example.org/anthropic/v1", "/anthropic/v1/messages", "max_tokens"),
        ("https://example.org/api/v1", "/api/v1/chat/completions", "max_tokens"),
    ],
)
def test_a_request_is_what_the_providers_sdk_would_send(base, path, cap):
    endpoint = Endpoint.at(base, "m")
    assert (endpoint.url.path, endpoint.body("", 9, stream=True, fresh_prefix=False)[cap]) == (
        path,
        9,
    )


def test_a_socks_proxy_in_the_environment_is_used(file):
    greetings = []

    class Refusing(socketserver.BaseRequestHandler):
        def handle(self):
            greetings.append(self.request.recv(1))
            self.request.sendall(b"\x05\xff")
            self.request.shutdown(socket.SHUT_WR)

    with listening(Refusing) as port:
        proxies = {"ALL_PROXY": f"socks5://127.0.0.1:{port}"}
        with mock.patch.dict(os.environ, proxies, clear=True):
            url = f"https://127.0.0.1:{free_port()}/v1"
            done = tokenlanes("record", url, "--model", "m", "--prompt", "Hi", "-o", file)
    assert (done.returncode, greetings, "could not connect" in done.stderr) == (2, [b"\x05"], True)


def test_no_escape_sequence_reaches_the_terminal(tmp_path):
    file, escape = tmp_path / "\x1b[2Ja.json", "\x1b]0;x\x07"
    with model_server(Script(step_s=0, headers={"Server": "\x9b2J"})) as port:
        runs = [record(port, file, "--origin", escape, "--prompt", escape)]
    runs += [tokenlanes("inspect", file), tokenlanes("inspect", f"{file}x"), record(1, file)]
    runs += [tokenlanes("export", tmp_path / "\x1b[2J", "--recording", file)]
    printed = "".join(done.stdout + done.stderr for done in runs)
    assert ("\\x1b[2J" in printed, set(printed) & set("\x1b\x07\x9b")) == (True, set())


def test_a_file_of_too_many_events_is_refused_before_it_is_parsed(tmp_path):
    (tmp_path / "big.sse").write_text('data: {"choices":[{"delta":{"content":"a"}}]}\n\n' * 100_001)
    with mock.patch("sim.recordings.read.importing.saved_replies", side_effect=AssertionError):
        done = tokenlanes("replay", tmp_path / "big.sse")
    assert (done.returncode, "over 100,000 events" in done.stderr) == (2, True)
