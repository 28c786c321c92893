"""A later export never changes a figure that was pasted from an earlier one."""

import json
import re

import pytest

from sim import ASSETS
from tests.support.processes import tokenlanes
from widgets.hosts.system import files

STALL, HELD = (ASSETS / "recordings" / f"real_{name}.json" for name in ("stall", "held"))


@pytest.fixture
def texts(tokenizer_file):
    words = ["--tokenizer", tokenizer_file, "--prompt", "Hi", "--reply"]
    return {
        "none": [],
        "words": [*words, "One"],
        "other words": [*words, "Two"],
        "recording": ["--recording", STALL],
        "other recording": ["--recording", HELD],
    }


@pytest.mark.parametrize(
    ("first", "second", "refusal"),
    [
        ("words", "other words", "holds own words"),
        ("words", "none", "holds own words"),
        ("recording", "other recording", "holds a recording"),
        ("recording", "words", "holds a recording"),
        ("words", "words", ""),
        ("recording", "recording", ""),
        ("none", "words", ""),
    ],
)
def test_a_text_that_is_in_the_file_alone_is_never_replaced(
    tmp_path, texts, first, second, refusal
):
    tokenlanes("export", tmp_path, *texts[first], check=True)
    before = (tmp_path / "index.html").read_bytes()
    done = tokenlanes("export", tmp_path, *texts[second], "--show", "panes")
    unchanged = (tmp_path / "index.html").read_bytes() == before
    assert (done.returncode, unchanged) == ((2, True) if refusal else (0, False))
    assert refusal in done.stderr
    assert ("to another folder" in done.stderr) == bool(refusal)


def defaults_of(folder):
    html = (folder / "index.html").read_text("utf-8")
    settings = json.loads(re.search('id="scene-data">(.*?)</script>', html)[1])["settings"]
    return settings["latency_ms"]["page_default"], settings["seed"]["page_default"]


@pytest.mark.parametrize("field", ["opening", "page_default"], ids=["0.1", "0.2"])
def test_a_file_whose_snippets_had_no_keys_keeps_its_defaults(tmp_path, field):
    settings = {"latency_ms": {"default": 80, field: 400}, "seed": {"default": 0, field: 0}}
    data = json.dumps({"settings": settings, "display": {}, "presets": {}})
    released = f'<script type="application/json" id="scene-data">{data}</script>'
    (tmp_path / "index.html").write_bytes(files.sealed(released))
    for seed in (1, 2):
        done = tokenlanes("export", tmp_path, "--seed", seed, check=True)
        assert defaults_of(tmp_path) == (400, 0)
        assert f'index.html#seed={seed}"' in done.stdout


def test_any_other_file_opens_on_the_latest_flags(tmp_path):
    for flags in (["--latency-ms", 400], ["--seed", 2]):
        tokenlanes("export", tmp_path, *flags, check=True)
    assert defaults_of(tmp_path) == (80, 2)


def test_styles_and_the_link_to_the_essay_outlast_an_export_without_them(tmp_path):
    (tmp_path / "site.css").write_text(":root { --streaming: teal }")
    folder = tmp_path / "out"
    tokenlanes("export", folder, "--essay", "--css", tmp_path / "site.css", check=True)
    before = (folder / "index.html").read_bytes()
    assert b"teal" in before and b'href="essay.html"' in before
    assert "keeps the styles" in tokenlanes("export", folder, check=True).stderr
    assert (folder / "index.html").read_bytes() == before


@pytest.mark.parametrize("name", ["essay.html", "why-does-it-type.md"])
def test_an_edited_essay_is_left_alone_and_nothing_is_written(tmp_path, name):
    (tmp_path / name).write_text("My own draft")
    done = tokenlanes("export", tmp_path, "--essay")
    assert (done.returncode, "left alone" in done.stderr) == (2, True)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["My own draft"]
