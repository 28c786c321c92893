import json
import os
import signal
import socket
import sys
import time
from urllib.parse import urlsplit
from urllib.request import urlopen

import psutil
import pytest

from tests.commands.test_classroom import ask
from tests.support.processes import (
    TOKENLANES,
    free_port,
    hear_ctrl_c,
    live_app,
    serving,
    tokenlanes,
)


def test_simulate_prints_the_worked_example_as_json():
    done = tokenlanes("simulate", "--prompt-tokens", 50, "--reply-tokens", 200, "--json")
    figures = json.loads(done.stdout)
    both = {"total_ms": 6918.3, "tokens_displayed": 200}
    streaming = {"ttft_ms": 285.0, "packets": 200, "longest_gap_ms": 33.3, **both}
    buffered = {"ttft_ms": 6918.3, "packets": 1, "longest_gap_ms": 0.0, **both}
    assert figures["streaming"].items() >= streaming.items()
    assert figures["buffered"].items() >= buffered.items()


def test_simulate_prints_a_summary():
    lines = tokenlanes("simulate", "--preset", "Textbook").stdout.splitlines()
    assert next(line for line in lines if "TTFT" in line).split()[-4:] == [
        "285.0",
        "ms",
        "6,918.3",
        "ms",
    ]


def test_settings_apply_before_the_command_too_and_may_group_thousands():
    done = tokenlanes("--latency-ms", "1,000", "simulate", "--preset", "textbook", "--json")
    assert json.loads(done.stdout)["streaming"]["ttft_ms"] == 2125


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("simulate --latency-ms -5", ["latency_ms", "-5", "0 to 10,000"]),
        ("simulate --latency-ms -1e3", ["latency_ms", "-1e3", "0 to 10,000"]),
        ("simulate --latency-ms nan", ["latency_ms", "nan", "0 to 10,000"]),
        ("simulate --latency-ms 1,5", ["latency_ms", "1,5", "a number"]),
        ("simulate --reply-tokens 2.5", ["reply_tokens", "2.5", "whole number from 1 to 20,000"]),
        ("simulate --reply-tokens 1e999", ["reply_tokens", "1e999", "1 to 20,000"]),
        ("simulate --tokens-per-second 0", ["tokens_per_second", "0.5 to 5,000"]),
        ("simulate --preset sky", ["preset", "sky", "short, long"]),
        ("simulate --colour red", ["--colour", "--help"]),
        ("--port 70000", ["port", "70000", "1 to 65,535"]),
        ("--no-browser --address a..b", ["address", "a..b", "this computer"]),
    ],
)
def test_bad_input_ends_with_status_2_and_one_message(arguments, words):
    done = tokenlanes(*arguments.split())
    assert (done.returncode, done.stdout, len(done.stderr.splitlines())) == (2, "", 1)
    assert [word for word in words if word not in done.stderr] == []


def test_a_busy_port_gives_way_to_the_next_free_one():
    with live_app() as first, live_app() as second:
        assert urlsplit(second.url).port > urlsplit(first.url).port
        assert b'id="scene"' in urlopen(second.url).read()


def test_a_busy_port_that_was_asked_for_is_refused():
    with socket.create_server(("127.0.0.1", 0)) as busy:
        port = busy.getsockname()[1]
        done = tokenlanes("--no-browser", "--port", port)
    assert done.returncode == 2
    assert f"port cannot be {port}: it is in use" in done.stderr


def test_it_listens_on_loopback_alone_answers_no_other_host_and_stops_quietly():
    with live_app("--port", free_port(), preexec_fn=hear_ctrl_c) as served:
        sockets = psutil.Process(served.process.pid).net_connections()
        assert {s.laddr.ip for s in sockets if s.status == "LISTEN"} == {"127.0.0.1"}
        port = urlsplit(served.url).port
        hosts = (f"LocalHost:{port}", f"elsewhere.example:{port}", "localhost.example", "192.0.2.7")
        for path in ("/", "/static/js/bokeh.min.js"):
            assert [ask(port, path, Host=host)[0].status for host in hosts] == [200, 403, 403, 403]
        served.process.send_signal(signal.SIGINT)
        assert "Traceback" not in served.process.communicate(timeout=20)[0]


def test_it_opens_the_browser_on_the_settings_given(tmp_path):
    opened, script = tmp_path / "opened", tmp_path / "browser.py"
    script.write_text(f"import sys; open({str(opened)!r}, 'w').write(sys.argv[1])")
    environment = {**os.environ, "BROWSER": f"{sys.executable} {script} %s"}
    with serving([*TOKENLANES, "--latency-ms", "400"], env=environment) as served:
        deadline = time.monotonic() + 20
        while not (opened.exists() and opened.read_text()) and time.monotonic() < deadline:
            time.sleep(0.05)
        assert opened.read_text() == served.url
        assert served.url.endswith("/?latency_ms=400")
