"""Reads a teacher's own lessons. A mistake names the file, the field and the remedy."""

import re
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any
from urllib.parse import parse_qsl, urlencode

from sim import InputError
from sim.scenario import Scenario
from sim.text.presets import Preset
from widgets.course import lesson_words
from widgets.course.course import Course
from widgets.course.lessons import BY_KIND, MOST_CHOICES, Lesson, name_of, with_preset
from widgets.course.toml_files import filling, naming, nearest, read_toml
from widgets.state.page_state import KEYS, OWN, PageState

Cut = Callable[[str, str], Preset]

MOST_LESSONS = 100
_EXAMPLES = {
    "title": '"What follows a stall?"',
    "question": '"How much later does the reply finish?"',
    "choices": '["No later", "Later"]',
    "answer": '"No later"',
    "link": '"stall_ms=1500"',
    "why": '"The reply still ends at {{ streaming.total_ms|time }}."',
    "explore": '"Where would the stall have to start?"',
    "holds": '"streaming.total_ms < 4000"',
    "prompt": '"Why is grass green?"',
    "reply": '"Because of chlorophyll."',
    "controls": '["stall_ms"]',
}
_LISTS = ("choices", "controls")
_FIGURE = "|".join([r"(streaming|buffered|model|pinned)\.[\w.]+", *Scenario.declared()])
_IN_BRACES = rf"\{{ *({_FIGURE})(\|\w+)? *\}}+"
_UNFILLED = {
    **dict.fromkeys(("title", "question", "choices", "explore"), re.compile(r"\{?" + _IN_BRACES)),
    "why": re.compile(r"(?<!\{)" + _IN_BRACES),
}
_NEEDS = {
    "choices": ("question", "answer"),
    "answer": ("choices",),
    "prompt": ("reply",),
    "reply": ("prompt",),
}
# A lesson has fields for these, or is one of them itself.
_NOT_IN_A_LINK = (*BY_KIND, "question", "choices", "answer")
# An address that is pasted from the page may have these, which are no part of the run.
_OF_THE_SCREEN = ("lang", "plan", "projector", "predict", "t", "step")


def _files(path: Path) -> list[Path]:
    if not path.is_dir():
        return [path]
    # Notepad adds .txt to a name unless it is told not to.
    found = [f for f in path.iterdir() if re.fullmatch(r"[^.~].*\.toml(\.txt)?", f.name, re.I)]
    if not 0 < len(found) <= MOST_LESSONS:
        raise InputError(
            f"{path} has {len(found):,} lessons: it must have 1 to {MOST_LESSONS} files with names"
            " such as 01-stall.toml."
        )
    return sorted(found, key=lambda f: re.sub(r"\d+", lambda n: n[0].zfill(9), f.name.lower()))


def _fields(table: dict[str, Any]) -> Lesson:
    """Any other field, such as an author, is the teacher's own note."""
    lesson: Lesson = {}
    for typed, value in table.items():
        name = typed.lower()
        if name in lesson:
            raise InputError(f"{name} is given twice. Remove one.")
        if name in _EXAMPLES:
            lesson[name] = _checked(name, value)
        elif near := nearest(name, _EXAMPLES):
            raise InputError(f"{typed!r} is not a field of a lesson. Did you mean {near}?")
    for name in ("title", "why", *(other for each in lesson for other in _NEEDS.get(each, ()))):
        if name not in lesson:
            raise InputError(f"{name} is missing. Add a line such as {name} = {_EXAMPLES[name]}")
    return lesson


def _checked(name: str, value: Any) -> Any:
    items = value if isinstance(value, list) else [value]
    is_text = all(isinstance(item, str) for item in items)
    if isinstance(value, list) != (name in _LISTS) or not is_text:
        form = "a list of texts" if name in _LISTS else "text"
        raise InputError(f"{name} must be {form} in quotes, such as {_EXAMPLES[name]}")
    if name not in ("link", "why", "explore") and not all(item.strip() for item in items):
        raise InputError(f"{name} is empty. Write something such as {_EXAMPLES[name]}")
    if name in _UNFILLED and (found := _UNFILLED[name].search("\n".join(items))):
        raise InputError(
            f"{name} has {found[0]}, which students would see as it is. A figure goes in why alone,"
            " in double braces such as {{ streaming.ttft_ms|time }}."
        )
    return value


def _answer(lesson: Lesson) -> str:
    choices: list[str] = lesson["choices"]
    if not 2 <= len(set(choices)) == len(choices) <= MOST_CHOICES:
        raise InputError(f"choices must be 2 to {MOST_CHOICES} different answers.")
    loosely = {choice.strip().casefold(): choice for choice in choices}
    given = lesson["answer"]
    if answer := given if given in choices else loosely.get(given.strip().casefold()):
        return str(answer)
    raise InputError(
        f"answer cannot be {given!r}: it must be one of the choices, word for word:"
        f" {', '.join(map(repr, choices))}."
    )


def _link(typed: str, text_name: str | None) -> str:
    """Takes the keys alone, or a whole address. `text_name` stands for the lesson's own text."""
    query = re.sub(r"^(\w+://[^?]*)?\??", "", typed.strip()).partition("#")[0]
    keys = {}
    for typed_name, value in parse_qsl(query, keep_blank_values=True):
        name = typed_name.strip().lower().replace("-", "_")
        if name not in KEYS:
            hint = f"Did you mean {near}?" if (near := nearest(name, KEYS)) else "Remove it."
            raise InputError(f"{typed_name!r} is not a setting. {hint}")
        if name in _NOT_IN_A_LINK:
            raise InputError(f"it cannot have {name}=. Give the settings alone.")
        if name not in _OF_THE_SCREEN:
            keys[name] = value
    if not text_name:
        if keys.get("preset") == OWN:
            raise InputError("preset=own needs the words. Add them as prompt and reply.")
        return urlencode(keys)
    keys["pin"] = keys.get("pin", "").replace(f"preset:{OWN}", f"preset:{text_name}")
    return with_preset(keys, text_name)


def _check_its_run(name: str, course: Course, lang: str) -> None:
    lesson = course.own_lessons[name]
    with naming("link"):
        state = PageState.from_text({"lesson": name, "lang": lang}, course=course)
        facts = lesson_words.facts_of(state)
    KEYS["controls"].read(",".join(lesson.get("controls", ())))
    with filling("why"):
        lesson_words.why(lesson, facts)
    with filling("holds", "Write a claim as in streaming.ttft_ms == 260, with == for equal."):
        is_true = lesson_words.holds(lesson, facts)
    if not is_true:
        figures = ", ".join(lesson_words.figures_in(lesson["holds"], facts))
        raise InputError(
            f"holds is false for this lesson's run{f', where {figures}' * bool(figures)}. Correct"
            " the claim, or the link."
        )


def read(path: Path, course: Course, lang: str, cut: Cut) -> Course:
    """The course with the lessons of a file or a folder, checked against their runs in `lang`."""
    lessons: dict[str, Lesson] = {}
    texts = dict(course.texts)
    course = replace(course, own_lessons=lessons, texts=texts)
    for file in _files(path):
        table, name = read_toml(file), name_of(file.name)
        with naming(file):
            if name in ("", "none", *lessons):
                raise InputError(
                    f"its name would be lesson={name} in a link, which is taken. Rename it."
                )
            lesson, text_name = _fields(table), None
            if "choices" in lesson:
                lesson["answer"] = _answer(lesson)
            if "reply" in lesson:
                text_name = f"lesson_{name}"
                text = cut(lesson["prompt"], lesson["reply"])
                texts[text_name] = replace(text, title=lesson["title"])
            with naming("link"):
                lesson["link"] = _link(lesson.get("link", ""), text_name)
            lessons[name] = lesson
            _check_its_run(name, course, lang)
    return course
