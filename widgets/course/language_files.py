"""Reads a teacher's own language file. A mistake names the file, the entry and the remedy."""

import re
from dataclasses import replace
from pathlib import Path
from typing import Any

from babel import Locale, UnknownLocaleError

from sim import InputError
from sim.scenario import Scenario
from sim.words import HOLE, MARKED, WORDS, flattened, say, speaking
from widgets.course import lesson_words
from widgets.course.course import Course
from widgets.course.language import EVERY_ENTRY, SAMPLE, Language
from widgets.course.lesson_files import Cut
from widgets.course.lessons import Lesson, link_keys, with_preset
from widgets.course.toml_files import filling, naming, nearest, read_toml
from widgets.state.page_state import PageState

_PLURAL_FORMS = {"zero", "one", "two", "few", "many", "other"}


def _templates(entry: Any) -> list[Any]:
    if isinstance(entry, dict):
        return list(entry.values())
    return entry if isinstance(entry, list) else [entry]


def _check_form(key: str, entry: Any) -> None:
    english = EVERY_ENTRY[key]
    # A language may do without plural forms.
    fits = type(entry) is type(english) or (isinstance(english, dict) and isinstance(entry, str))
    texts = _templates(entry)
    if not (fits and texts and all(isinstance(text, str) and text.strip() for text in texts)):
        raise InputError(f"{key} must have the form that it has in English: {english!r}.")
    if isinstance(entry, dict) and not {"other"} <= entry.keys() <= _PLURAL_FORMS:
        raise InputError(f"{key} must have other, and may have zero, one, two, few and many.")
    if (
        key.startswith("lesson.")
        and isinstance(entry, list)
        and not len(set(entry)) == len(entry) == len(english)
    ):
        raise InputError(f"{key} must be {len(english)} different answers, in the English order.")


def _check_holes_and_marks(key: str, entry: Any) -> None:
    ours, theirs = ("\n".join(_templates(each)) for each in (WORDS[key], entry))
    holes = {*HOLE.findall(ours), *["count"] * isinstance(WORDS[key], dict)}
    if strange := set(re.findall(r"\{([^{}]*)\}", theirs)) - holes:
        allowed = ", ".join(f"{{{hole}}}" for hole in sorted(holes)) or "none"
        raise InputError(
            f"{key} cannot have {{{min(strange)}}}: its holes keep their English names ({allowed})."
        )
    marks = [{mark for _, mark in MARKED.findall(text)} for text in (ours, theirs)]
    if strange := marks[1] - marks[0]:
        raise InputError(
            f"{key} cannot have ({min(strange)}): what follows [words] stays as it is in English."
        )


def _check_code(code: Any) -> None:
    try:
        if re.fullmatch(r"[A-Za-z]{2,3}(-[A-Za-z0-9]{2,4}){0,2}", code) and code.lower() != "en":
            Locale.parse(code, sep="-")
            return
    except (TypeError, ValueError, UnknownLocaleError):
        pass
    raise InputError(
        'language must be the code of your language, in a first line such as language = "fr" or'
        ' language = "pt-BR".'
    )


def checked_entries(table: dict[str, Any]) -> dict[str, Any]:
    _check_code(table.get("language"))
    entries = dict(flattened(table))
    for key, entry in entries.items():
        if key not in EVERY_ENTRY:
            hint = f"Did you mean {near}?" if (near := nearest(key, EVERY_ENTRY)) else "Remove it."
            raise InputError(f"{key!r} is not an entry of the page. {hint}")
        _check_form(key, entry)
        if key in WORDS:
            _check_holes_and_marks(key, entry)
    return entries


def _kept_true(kind: str, name: str, course: Course, language: Language) -> Lesson:
    """A built-in lesson whose answer would be wrong for this sample keeps the English reply."""
    state = PageState.from_text({kind: name, "lang": language.code}, course=course)
    lesson, facts = language.lessons[kind][name], lesson_words.facts_of(state)
    if not lesson_words.holds(lesson, facts):
        lesson = lesson | {"link": with_preset(link_keys(lesson), Scenario.preset)}
        facts = lesson_words.facts_of(PageState.from_text({kind: name}))
    with filling(f"{kind}.{name}.why"):
        lesson_words.why(lesson, facts)
    return lesson


def read(path: Path, cut: Cut) -> tuple[Course, list[str]]:
    """A course in that language, and the entries that the file leaves in English."""
    table = read_toml(path)
    with naming(path):
        entries = checked_entries(table)
        language, texts = Language.of(entries), {}
        if language.preset == SAMPLE:
            sample = [(EVERY_ENTRY | entries)[f"sample.{name}"] for name in ("prompt", "reply")]
            with naming("sample"):
                text = cut(*sample)
            with speaking(language.catalogue):
                texts[SAMPLE] = replace(
                    text, title=say("markup.text.sample"), language=language.code
                )
        course = Course(own_language=language, texts=texts)
        lessons = {
            kind: {name: _kept_true(kind, name, course, language) for name in group}
            for kind, group in language.lessons.items()
        }
    course = replace(course, own_language=replace(language, lessons=lessons))
    return course, [key for key in EVERY_ENTRY if key not in entries]
