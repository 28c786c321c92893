import csv
import io

import pytest
from pytest import approx

from tests.support.processes import tokenlanes


def sweep(*arguments):
    return list(csv.DictReader(io.StringIO(tokenlanes("sweep", *arguments, check=True).stdout)))


def test_one_setting_in_even_steps():
    rows = sweep("--vary", "latency_ms=0:400:3", "--preset", "textbook")
    names = [
        "latency_ms",
        "streaming_ttft_ms",
        "streaming_total_ms",
        "buffered_ttft_ms",
        "buffered_total_ms",
    ]
    assert list(rows[0])[:5] == names
    assert [[float(row[name]) for name in names[:3]] for row in rows] == [
        [0, 125, 6758.3],
        [200, 525, 7158.3],
        [400, 925, 7558.3],
    ]
    assert float(rows[0]["streaming_reader_idle_ms"]) == 125


def test_a_list_of_values():
    rows = sweep("--vary", "latency_ms=10, 80,400", "--vary", "preset=short,Textbook")
    assert [float(row["streaming_ttft_ms"]) for row in rows] == [123, 145, 263, 285, 903, 925]


def test_two_settings_with_steps_of_equal_ratio():
    rows = sweep("--vary", "Prompt-Tokens=10:1000:3:log", "--vary", "max_tokens=0:5:2")
    assert [(row["prompt_tokens"], row["max_tokens"]) for row in rows] == [
        (prompt, cap) for prompt in ("10", "100", "1000") for cap in ("0", "5")
    ]
    assert float(rows[-1]["streaming_total_ms"]) == approx(760 + 4000 / 30, abs=0.05)
    assert rows[-1]["buffered_stop_reason"] == "max_tokens"


@pytest.mark.parametrize(
    ("axes", "words"),
    [
        (["latency_ms=0:20000:3"], "latency_ms cannot be '20000'"),
        (["latency_ms=0:100"], "NAME=FROM:TO:COUNT"),
        (["prompt_tokens=1,000,2,000"], "write 1000 for 1,000"),
        (["latency=1,2"], "Did you mean latency_ms"),
        (["latency_ms=1,,2"], "latency_ms cannot be ''"),
        (["preset=0:1:2"], "NAME must be one of"),
        (["latency_ms=0:100:0"], "COUNT must be"),
        (["latency_ms=0:100:5:log"], "above 0"),
        (["seed=0:1:2", "seed=0:1:2"], "two different ones"),
        (["seed=0:1:300", "latency_ms=0:1:300"], "90,000 runs"),
        (["reply_tokens=19000:20000:2000"], "20,000,000 tokens are allowed"),
    ],
)
def test_a_bad_or_huge_sweep_is_refused_before_any_row(axes, words):
    done = tokenlanes("sweep", *(word for axis in axes for word in ("--vary", axis)))
    assert (done.returncode, done.stdout, words in done.stderr) == (2, "", True)
