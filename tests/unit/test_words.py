"""The catalogue holds every word of the page, and nothing that the page does not use."""

import re

import pytest
from pygments.lexers.javascript import JavascriptLexer
from pygments.token import String

from sim import words
from tests.support.processes import ROOT
from widgets.theme import COLOURS

SOURCES = {
    path.relative_to(ROOT).as_posix(): path.read_text("utf-8")
    for folder in ("sim", "widgets")
    for pattern in ("*.js", "*.html", "*.py")
    for path in (ROOT / folder).rglob(pattern)
}
SECTIONS = "|".join({key.split(".")[0] for key in words.WORDS if "." in key})
# A key in quotes. Where it has a hole, or is joined to a name, it stands for a family of keys.
NAMED = {
    re.sub(r"\$?\{[^}]*\}|(?<=\.)$", "*", key)
    for source in SOURCES.values()
    for key in re.findall(rf"""["`]((?:{SECTIONS})\.(?:[\w.]|\$?\{{[^}}]*\}})*)["`]""", source)
}
TEMPLATES = [
    template
    for entry in words.WORDS.values()
    for template in (
        [entry] if isinstance(entry, str) else entry.values() if "other" in entry else entry
    )
]


def matches(pattern, key):
    return re.fullmatch(re.escape(pattern).replace(r"\*", ".+") + r"(\..+)?", key)


def test_every_key_that_is_named_is_in_the_catalogue():
    assert len(NAMED) > 300
    assert [name for name in NAMED if not any(matches(name, key) for key in words.WORDS)] == []


def test_every_entry_is_named_somewhere():
    unnamed = [key for key in words.WORDS if not any(matches(name, key) for name in NAMED)]
    assert unnamed == ["language"]


def test_every_mark_is_a_colour_or_a_term_and_every_term_is_used():
    marks = {mark for template in TEMPLATES for mark in re.findall(r"\]\((\??\w+)\)", template)}
    terms = {key.replace("term.", "?") for key in words.WORDS if key.startswith("term.")}
    assert marks - {*COLOURS, "figure", "code", "key"} == terms


def bare_words(name, source):
    """Text that a reader would see, and that is written into a template or a script."""
    if name.endswith(".html"):
        hidden = r"\{[{%#].*?[}%#]\}|<(script|style)\b.*?</\1>|<!--.*?-->"
        markup = re.sub(hidden, "", source, flags=re.S)
        labels = re.findall(r'(?:aria-label|alt|title|placeholder)="([^"]*)"', markup)
        texts = [*labels, *re.sub(r'\w[\w-]*="[^"]*"|<[^>]*>', "\n", markup).splitlines()]
        return [text for text in texts if re.search("[A-Za-z]", text)]
    strings = (text for kind, text in JavascriptLexer().get_tokens(source) if kind in String)
    wordy = r"(^|[\s\"])[A-Z][a-z]+ |\b(the|a|an|is|of|at|not|tokens?) \w|\w (the|is|of|tokens?)\b"
    return [text for text in strings if re.search(wordy, text)]


@pytest.mark.parametrize("name", [name for name in SOURCES if not name.endswith(".py")])
def test_no_template_or_script_has_words_of_its_own(name):
    assert bare_words(name, SOURCES[name]) == []


def test_that_check_can_fail():
    assert bare_words("a.html", '<p aria-label="Plot">{{ say("x") }} More</p>') == ["Plot", " More"]
    assert len(bare_words("a.js", 'show("Nothing yet", `${n} tokens`, `${n} of 3`, "packet")')) > 1


def test_the_page_and_python_fill_a_sentence_alike_and_holes_stay_text(node):
    hostile = "[x](ink) {count} <b>"
    for key, entry in words.WORDS.items():
        if not key.startswith("markup.") and not isinstance(entry, list):
            holes = dict.fromkeys(re.findall(r"\{(\w+)\}", str(entry)), hostile)
            for count in (1, 12_000):
                in_page = node.call("text/words.sentence", key, holes | {"count": count})
                wanted = words.sentence(key, **holes | {"count": count})
                assert [(part["text"], part["mark"]) for part in in_page] == wanted
    assert words.sentence("notice.failed", reason=hostile) == [(f"Failed: {hostile}", "")]
