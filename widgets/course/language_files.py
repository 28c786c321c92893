"""Reads a teacher's own language file. A mistake names the file, the entry and the remedy."""

import re
import tomllib
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any

from babel import Locale, UnknownLocaleError

from sim import InputError
from sim.scenario import Scenario
from sim.words import HOLE, MARKED, flattened, say, speaking
from widgets.course import lesson_words
from widgets.course.course import Course
from widgets.course.language import EVERY_ENTRY, FOLDER, SAMPLE, Language
from widgets.course.lesson_files import Cut, Remark
from widgets.course.lessons import BY_KIND, Lesson, link_keys, with_preset
from widgets.course.toml_files import filling, naming, nearest, read_toml
from widgets.state.page_state import PageState

_PLURAL_FORMS = {"zero", "one", "two", "few", "many", "other"}


def _templates(entry: Any) -> list[Any]:
    if isinstance(entry, dict):
        return list(entry.values())
    return entry if isinstance(entry, list) else [entry]


def _check_form(key: str, entry: Any, english: Any) -> None:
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


def _check_holes_and_marks(key: str, entry: Any, english: Any) -> None:
    ours, theirs = ("\n".join(_templates(each)) for each in (english, entry))
    holes = {*HOLE.findall(ours), *["count"] * isinstance(english, dict)}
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


def _fault_in(key: str, entry: Any, catalogue: dict[str, Any]) -> InputError | None:
    if key not in catalogue:
        hint = f"Did you mean {near}?" if (near := nearest(key, catalogue)) else "Remove it."
        return InputError(f"{key!r} is not an entry of the page. {hint}")
    try:
        _check_form(key, entry, catalogue[key])
        if not key.startswith(("sample.", *(f"{kind}." for kind in BY_KIND))):
            _check_holes_and_marks(key, entry, catalogue[key])
    except InputError as fault:
        return fault
    return None


@cache
def _released_catalogues() -> list[dict[str, Any]]:
    """What `tokenlanes words` wrote in each release, and so what a teacher may have translated."""
    files = sorted((FOLDER / "released").glob("*.toml"))
    return [dict(flattened(tomllib.loads(file.read_text("utf-8")))) for file in files]


def checked_entries(table: dict[str, Any]) -> tuple[dict[str, Any], list[str]]:
    """The entries to use, and those of an earlier release that the page no longer has.

    An entry that was only renamed keeps its translation. It is known by its English words.
    """
    _check_code(table.get("language"))
    given = dict(flattened(table))
    entries = {}
    retired = []
    for key, entry in given.items():
        if not (fault := _fault_in(key, entry, EVERY_ENTRY)):
            entries[key] = entry
            continue
        release = next((r for r in _released_catalogues() if not _fault_in(key, entry, r)), None)
        if release is None:
            raise fault
        same = (name for name, english in EVERY_ENTRY.items() if english == release[key])
        new_names = [name for name in same if name not in release and name not in given]
        entries |= dict.fromkeys(new_names, entry)
        if not new_names:
            retired.append(key)
    return entries, retired


def _kept_true(kind: str, name: str, course: Course, language: Language) -> Lesson:
    """A built-in lesson whose answer would be wrong for this sample keeps the English reply."""
    state = PageState.from_text({kind: name, "lang": language.code}, course=course)
    lesson = language.lessons[kind][name]
    facts = lesson_words.facts_of(state)
    if not lesson_words.holds(lesson, facts):
        lesson = lesson | {"link": with_preset(link_keys(lesson), Scenario.preset)}
        facts = lesson_words.facts_of(PageState.from_text({kind: name}))
    with filling(f"{kind}.{name}.why"):
        lesson_words.why(lesson, facts)
    return lesson


def read(path: Path, cut: Cut, remark: Remark) -> Course:
    """A course in that language. What the file lacks stays in English."""
    table = read_toml(path)
    with naming(path):
        entries, retired = checked_entries(table)
        language = Language.of(entries)
        texts = {}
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
    if retired:
        remark(
            f"{path} has {len(retired):,} entries that are no longer used, such as {retired[0]}."
        )
    if missing := [key for key in EVERY_ENTRY if key not in entries]:
        remark(
            f"{path} lacks {len(missing):,} entries, such as {missing[0]}."
            " They are shown in English."
        )
    return replace(course, own_language=replace(language, lessons=lessons))
