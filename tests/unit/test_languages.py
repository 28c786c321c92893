import json
import re
import tomllib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sim import ASSETS, formats
from sim.recordings.replay import shipped
from sim.words import flattened, say, speaking
from tests.support.processes import tokenlanes
from widgets.course import language_files
from widgets.course.language import EVERY_ENTRY, FOLDER, LANGUAGES
from widgets.course.toml_files import read_toml
from widgets.page.page_data import scene_data
from widgets.state.page_state import PageState

SPANISH = LANGUAGES["es"]


@pytest.mark.parametrize("code", sorted(LANGUAGES.keys() - {"en"}))
def test_a_shipped_language_has_every_entry_and_needs_no_tokenizer(code):
    remarks = []
    course = language_files.read(FOLDER / f"{code}.toml", None, remarks.append)
    assert (remarks, course.texts) == ([], {})
    entries = flattened(tomllib.loads((FOLDER / f"{code}.toml").read_text("utf-8")))
    untranslated = [key for key, entry in entries if entry == EVERY_ENTRY[key]]
    assert len(untranslated) < 40, untranslated


def test_the_catalogue_tells_a_shipped_recordings_own_origin():
    assert [r.origin for r in shipped().values()] == [r.capture.origin for r in shipped().values()]


def test_python_and_the_page_write_spanish_numbers_alike(node):
    script = """
      const { useWords, say } = await load("#widgets/text/words.js");
      const { duration, instant } = await load("#widgets/text/format.js");
      useWords(words);
      const written = [duration(ms), instant(ms), say("chat.shown", { count })];
      useWords(data.words);
      return written;"""
    words = scene_data(PageState(), "es")["words"]

    @given(st.floats(0, 2) | st.floats(0, 2e4) | st.floats(0, 1e10), st.integers(0, 30_000))
    def check(ms, count):
        with speaking(SPANISH.catalogue):
            written = [formats.duration(ms), formats.instant(ms), say("chat.shown", count=count)]
        assert node.run(script, words=words, ms=ms, count=count) == written

    check()


@pytest.mark.parametrize("keys", [{}, {"lesson": "words"}, {"preset": "short"}, {"tour": "stall"}])
def test_a_link_in_spanish_is_read_alike(node, keys):
    state = PageState.from_text(keys | {"lang": "es"})
    script = 'return (await load("#widgets/state/link.js")).readLink(spanish, query).values.preset'
    spanish = scene_data(PageState(), "es") | {"recordings": {}}
    assert node.run(script, spanish=spanish, query=state.link_keys()) == state.values()["preset"]


@pytest.fixture
def french(tmp_path):
    path = tmp_path / "fr.toml"
    tokenlanes("words", path, check=True)
    path.write_text(path.read_text("utf-8").replace('language = "en"', 'language = "fr"'), "utf-8")
    return path


def test_words_writes_a_whole_file_and_never_over_a_translation(french):
    assert dict(flattened(tomllib.loads(french.read_text("utf-8")))) == EVERY_ENTRY | {
        "language": "fr"
    }
    assert "left alone" in tokenlanes("words", french).stderr


def test_a_part_of_a_language_with_its_own_reply_is_exported(tmp_path, tokenizer_file):
    reply = "La lumière bleue est diffusée par tout le ciel. " * 2 + "Et le rouge reste le soir."
    text = f'language = "pt-BR"\nmarkup.title = "<Porquê?>"\n[sample]\nreply = "{reply}"'
    (tmp_path / "pt.toml").write_bytes(text.replace("\n", "\r\n").encode("utf-8-sig"))
    flags = ["--lang", tmp_path / "pt.toml", "--tokenizer", tokenizer_file]
    done = tokenlanes("export", tmp_path, *flags, check=True)
    assert "They are shown in English" in done.stderr and "#lang=pt-br" in done.stdout
    page = (tmp_path / "index.html").read_text("utf-8")
    assert all(
        part in page for part in ("<h1>&lt;Porquê?&gt;</h1>", reply, "0,27 s", 'lang="pt-BR"')
    )
    lessons = json.loads(re.search('id="scene-data">(.*?)</script>', page)[1])["lessons"]["lesson"]
    presets = {name: lessons[name]["values"].get("preset") for name in ("stall", "enough")}
    assert presets == {"stall": None, "enough": "short"}, "this reader would outrun the model"
    assert "Give --lang again" in tokenlanes("export", tmp_path).stderr


@pytest.mark.parametrize(
    ("old", "new", "refusal"),
    [
        ('language = "fr"', 'language = "en"', "language must be the code of your language"),
        ('language = "fr"', 'language = "French"', "language must be the code"),
        ("asking_alone =", "asking_alon =", "Did you mean narration.asking_alone?"),
        ("{proxy_bytes}", "{octets}", "narration.proxy cannot have {octets}"),
        ("(?jitter)", "(?gigue)", "narration.jitter cannot have (?gigue)"),
        (
            'note = ["total {time}", "total"]',
            'note = "total"',
            "ending.end_turn.note must have the form",
        ),
        ('other = "tokens" }', 'autre = "jetons" }', "unit.tokens must have other"),
        ('"The first", "The last", ', '"Le premier", ', "lesson.chunks.choices must be 3"),
        ("{{ max_tokens }}", "{{ jetons }}", "situation.cap.why cannot be worked out"),
        ('play = "Play"', "play = “Lire”", "'play = “Lire”' cannot be read"),
    ],
)
def test_a_mistake_names_the_file_the_entry_and_the_remedy(french, tmp_path, old, new, refusal):
    french.write_text(french.read_text("utf-8").replace(old, new), "utf-8")
    done = tokenlanes("export", tmp_path, "--lang", french)
    assert (done.returncode, f"{french}: " in done.stderr, refusal in done.stderr) == (
        2,
        True,
        True,
    )


def released_in_french(tmp_path):
    text = (ASSETS / "words" / "released" / "0.5.0.toml").read_text("utf-8")
    text = text.replace('language = "en"', 'language = "fr"').replace('"Play"', '"Lire"')
    (tmp_path / "fr.toml").write_text(text, "utf-8")
    return tmp_path / "fr.toml"


def test_a_file_for_the_last_release_opens(tmp_path):
    tokenlanes("export", tmp_path, "--lang", released_in_french(tmp_path), check=True)
    assert ">Lire<" in (tmp_path / "index.html").read_text("utf-8")


def test_it_opens_too_when_entries_are_renamed_dropped_or_given_other_holes(tmp_path, monkeypatch):
    later = {key: entry for key, entry in EVERY_ENTRY.items() if key != "transport.undo"}
    later["transport.start"] = later.pop("transport.play")
    later["network.delay"] = "delay {length}"
    monkeypatch.setattr(language_files, "EVERY_ENTRY", later)
    entries, retired = language_files.checked_entries(read_toml(released_in_french(tmp_path)))
    assert (entries["transport.start"], retired) == ("Lire", ["network.delay", "transport.undo"])


def test_a_language_that_there_is_not_says_how_to_add_it(tmp_path):
    assert "tokenlanes words FILE" in tokenlanes("export", tmp_path, "--lang", "fr").stderr
