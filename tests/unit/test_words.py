"""The catalogue holds every word of the page, and nothing that the page does not use."""

import json
import re
import tomllib
from functools import cache

import pytest
from pygments.lexers.javascript import JavascriptLexer
from pygments.token import String

from sim import ASSETS, words
from sim.metrics import LaneMetrics
from sim.phases import PHASES
from sim.recordings.replay import SHIPPED
from sim.text.presets import PRESETS
from sim.timeline import LANES
from tests.support.processes import ROOT
from widgets.course.lessons import BY_KIND
from widgets.state.display import BUTTONS, GROUPS, PARTS, VIEWS
from widgets.state.page_state import KEYS
from widgets.theme import COLOURS

SOURCES = {
    path.relative_to(ROOT).as_posix(): path.read_text("utf-8")
    for folder in ("sim", "widgets")
    for pattern in ("*.js", "*.html", "*.py")
    for path in (ROOT / folder).rglob(pattern)
}
MENUS = tomllib.loads((ASSETS / "menus.toml").read_text("utf-8"))
FIGURES = tomllib.loads((ASSETS / "figures.toml").read_text("utf-8"))
SECTIONS = "|".join({key.split(".")[0] for key in words.WORDS if "." in key})
HOLE = r"\$?\{[^}]*\}"


def named_in(source):
    """Keys in quotes. Where one has a hole, or is joined to a name, it stands for a family."""
    source = re.sub(r'" ~ [\w.]+ ~ "', "{}", source)  # a hole, as a template writes one
    keys = re.findall(rf"""["`]((?:{SECTIONS})\.(?:[\w.]|{HOLE})*)["`]""", source)
    return {re.sub(rf"{HOLE}|(?<=\.)$", "*", key) for key in keys}


def names_in(source):
    """What a file could put in a hole: its own strings, and the fields of its own objects."""
    found = re.findall(r"""["'`]([\w.]+)["'`{]|(\w+): """, source)
    return {name for each in found for name in "".join(each).split(".")}


def names_under(folder):
    return set().union(*(names for file, names in OWN_NAMES.items() if file.startswith(folder)))


NAMED = {file: named_in(source) for file, source in SOURCES.items()}
OWN_NAMES = {file: names_in(source) for file, source in SOURCES.items()}
# What fills a hole from elsewhere, by the start of the key.
DECLARED = {
    "term.": {
        term for entry in words.WORDS.values() for term in re.findall(r"\(\?(\w+)", str(entry))
    },
    ("setting.", "markup.builder."): {*KEYS, *BUTTONS, *PARTS, *FIGURES},
    "banner.": set(BY_KIND),
    "phase.": {*PHASES, "stall"},
    "ending.": names_under("sim/closed_form") | {"unknown"},
    "menu.": {*MENUS, *(option for menu in MENUS.values() for option in menu)},
    "unit.": {getattr(setting, "unit", "") for setting in KEYS.values()},
    "metric.": {*LaneMetrics.__annotations__},
    ("markup.finding.", "markup.advice.", "markup.evidence."): names_under("sim/recordings"),
    "markup.words.idea.": set(json.loads((ASSETS / "presets" / "same-idea.json").read_bytes())),
    "share.copied.": OWN_NAMES["widgets/embed/share.html"],
    "explore.odds.": names_under("widgets/explore/odds"),
    ("markup.view.", "markup.group."): {*VIEWS, *GROUPS},
    ("markup.text.", "markup.origin."): {*PRESETS, *SHIPPED},
    "": set(LANES),
}
TEMPLATES = [
    template
    for entry in words.WORDS.values()
    for template in (
        [entry] if isinstance(entry, str) else entry.values() if "other" in entry else entry
    )
]


@cache
def as_regex(pattern):
    return re.compile(re.escape(pattern).replace(r"\*", "(.+)"))


def is_named(key):
    """Whether some file names it, with only names that it has or that are declared in the holes."""
    declared = set().union(*(names for start, names in DECLARED.items() if key.startswith(start)))
    for file, patterns in NAMED.items():
        for match in filter(None, (as_regex(pattern).fullmatch(key) for pattern in patterns)):
            if all(
                name in declared or name in OWN_NAMES[file]
                for name in ".".join(match.groups()).split(".")
                if name
            ):
                return True
    return False


def test_every_key_that_is_named_is_in_the_catalogue():
    patterns = set().union(*NAMED.values())
    assert len(patterns) > 300
    assert [each for each in patterns if not any(map(as_regex(each).match, words.WORDS))] == []


def test_every_entry_is_named_somewhere():
    assert [key for key in words.WORDS if not is_named(key)] == ["language"]


def test_a_dead_key_beside_any_entry_would_be_found():
    beside = {re.sub(r"[^.]+$", "unused_entry", key) for key in words.WORDS}
    assert (len(beside) > 150, [key for key in beside if is_named(key)]) == (True, [])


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
