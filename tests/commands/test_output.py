"""What the command prints, wherever that goes."""

import csv
import io
import json
import subprocess
import sys
from pathlib import Path

import pytest

from sim import ASSETS
from tests.support.processes import TOKENLANES, tokenlanes
from tokenlanes import cli

FULL = Path("/dev/full")
RECORDING = ASSETS / "recordings" / "real_smooth.json"


@pytest.mark.parametrize("command", [[], *([c.__name__.rpartition(".")[2]] for c in cli.COMMANDS)])
def test_help_fits_two_screens_and_leaves_the_mechanisms_to_help_all(command, monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    brief, full = (
        tokenlanes(*command, flag, check=True).stdout for flag in ("--help", "--help-all")
    )
    assert len(brief.splitlines()) <= 48
    assert "--proxy-gzip" not in brief
    assert ("--proxy-gzip" in full) == ("--latency-ms" in brief)


def test_help_loads_none_of_the_simulators_libraries():
    command = [sys.executable, "-X", "importtime", *TOKENLANES[1:], "--help"]
    lines = subprocess.run(command, capture_output=True, text=True, check=True).stderr.splitlines()
    loaded = {line.rpartition("|")[2].strip() for line in lines}
    assert "param" in loaded
    assert not loaded & {"numpy", "simpy", "pandas", "bokeh", "panel", "httpx2", "jinja2"}


def test_tokens_are_csv_with_blanks_for_what_never_showed():
    printed = tokenlanes("simulate", "--tokens", "--reply-tokens", 5, "--disconnect-at-ms", 340)
    rows = list(csv.reader(io.StringIO(printed.stdout)))
    assert rows[0] == ["text", "written_ms", "streaming_ms", "buffered_ms"]
    assert rows[3:] == [
        [" looks", "249.667", "329.667", ""],
        [" white", "283.0", "", ""],
        [",", "316.333", "", ""],
    ]


def test_a_token_is_never_a_formula(tokenizer_file):
    words = ["--prompt", "Hi", "--reply", '=+"@', "--tokenizer", tokenizer_file]
    rows = list(csv.reader(io.StringIO(tokenlanes("simulate", "--tokens", *words).stdout)))
    assert [row[0] for row in rows[1:]] == ["'=", "'+", '"', "'@"]


@pytest.mark.skipif(not FULL.exists(), reason="needs a device that is always full")
@pytest.mark.parametrize(
    "arguments", [["simulate"], ["--help"], ["sweep", "--vary", "seed=0:99:100"]]
)
def test_a_full_disk_gets_one_line(arguments):
    with FULL.open("w") as full:
        done = subprocess.run(
            [*TOKENLANES, *arguments], stdout=full, stderr=subprocess.PIPE, text=True
        )
    said = "tokenlanes: the output cannot be written: No space left on device.\n"
    assert (done.returncode, done.stderr) == (1, said)


def printed_in(encoding, monkeypatch, *arguments):
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(io.BytesIO(), encoding))
    assert cli.main([*map(str, arguments)]) == 0
    return sys.stdout.buffer.getvalue()


@pytest.mark.parametrize("encoding", ["cp1252", "cp932"])
def test_text_that_an_encoding_lacks_is_escaped_but_csv_loses_nothing(
    encoding, monkeypatch, tmp_path
):
    file = tmp_path / "reply.json"
    file.write_text(json.dumps(json.loads(RECORDING.read_bytes()) | {"origin": "Rain 🌈"}))
    assert printed_in(encoding, monkeypatch, "inspect", file).startswith(rb"Rain \U0001f308")
    table = printed_in(encoding, monkeypatch, "simulate", "--tokens", "--preset", "japanese")
    assert "🌈" in table.decode()


@pytest.mark.parametrize("flag", ["--question", "--url", "--prompt", "--tokenizer"])
def test_bytes_that_are_not_text_are_refused_in_a_flag(flag, tmp_path):
    done = tokenlanes("export", tmp_path / "out", flag, "a\udcff")
    assert (done.returncode, f"{flag[2:]} has bytes that are not text" in done.stderr) == (2, True)


def test_half_an_emoji_anywhere_in_a_recording_becomes_a_replacement_character(tmp_path):
    half = "\ud83d"
    choice = {"delta": {"content": f"a{half}"}, "finish_reason": half}
    event = json.dumps({"model": half, "error": half, "choices": [choice]})
    exchange = {
        "reads": [[1, 1, f"data: {event}\n\n"]],
        "ended_ms": 2,
        "encoding": half,
        "cut_short": half,
    }
    fields = {"origin": half, "prompt": half, "streamed": exchange, "buffered": exchange}
    file = tmp_path / "a\udcff.json"
    file.write_text(json.dumps(json.loads(RECORDING.read_bytes()) | fields))
    measured = json.loads(tokenlanes("inspect", file, "--json", check=True).stdout)
    assert (measured["text"], measured["origin"]) == ("a\ufffd", "\ufffd")
    tokenlanes("export", tmp_path / "b\udcff", "--recording", file, check=True)
