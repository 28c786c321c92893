"""Reads a teacher's own lessons. A mistake names the file, the field and the remedy."""

import re
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any

from sim import InputError
from sim.scenario import Scenario
from sim.text.presets import Preset
from widgets.course import lesson_links, lesson_words
from widgets.course.course import Course
from widgets.course.lessons import MOST_CHOICES, Lesson, name_of
from widgets.course.toml_files import filling, naming, nearest, read_toml
from widgets.state.page_state import KEYS, PageState

Cut = Callable[[str, str], Preset]
Remark = Callable[[str], None]
"""Is told what is amiss in a file that still opens."""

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
_OTHER_WORDS_FOR = {
    "title": "name heading",
    "question": "ask query",
    "choices": "options answers alternatives",
    "answer": "correct right solution",
    "link": "url address settings run",
    "why": "explanation because reason feedback",
    "holds": "claim check assert",
}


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


def _note_unknown(typed: str, remark: Remark) -> None:
    name = lesson_links.key_name(typed)
    if near := nearest(name, _EXAMPLES):
        raise InputError(f"{typed!r} is not a field of a lesson. Did you mean {near}?")
    meant = (field for field, words in _OTHER_WORDS_FOR.items() if name in words.split())
    near = next(meant, nearest(name, Scenario.declared()))
    hint = f"Did you mean {near}?" if near else "If it is a note, start its line with #."
    remark(f"{typed!r} is not a field of a lesson, so it is not used. {hint}")


def _fields(table: dict[str, Any], remark: Remark) -> tuple[Lesson, dict[str, str]]:
    """The lesson's own fields, and the settings that it has as lines."""
    lesson: Lesson = {}
    settings: dict[str, str] = {}
    for typed, value in table.items():
        name = lesson_links.key_name(typed)
        if name in lesson or name in settings:
            raise InputError(f"{name} is given twice. Remove one.")
        if name in _EXAMPLES:
            lesson[name] = _checked(name, value)
        elif (text := lesson_links.setting_in_a_line(name, value)) is not None:
            settings[name] = text
        else:
            _note_unknown(typed, remark)
    for name in ("title", "why", *(other for each in lesson for other in _NEEDS.get(each, ()))):
        if name not in lesson:
            raise InputError(f"{name} is missing. Add a line such as {name} = {_EXAMPLES[name]}")
    return lesson, settings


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
            f"{name} has {found[0]}, which students would see as it is. A number goes in why alone,"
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


def _lesson_in(table: dict[str, Any], text_name: str, remark: Remark) -> Lesson:
    lesson, settings = _fields(table, remark)
    if "choices" in lesson:
        lesson["answer"] = _answer(lesson)
    with naming("link"):
        keys, words = lesson_links.parts_of(lesson.get("link", ""))
        if len(words) == 2:
            lesson = words | lesson
        lesson["link"] = lesson_links.link_of(
            settings | keys, text_name if "reply" in lesson else None
        )
    for name in settings.keys() & keys.keys():
        if settings[name] != keys[name]:
            remark(f"{name} is in the link too, whose value holds. Remove one.")
    return lesson


def _check_its_run(name: str, course: Course, lang: str, remark: Remark) -> None:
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
        numbers = ", ".join(lesson_words.numbers_in(lesson["holds"], facts))
        where = f", where {numbers}" if numbers else ""
        remark(
            f"holds is false for this lesson's run{where}. So it plays with no answer. Correct the"
            f" claim, {lesson['holds']}, or the link."
        )


def read(path: Path, course: Course, lang: str, cut: Cut, remark: Remark) -> Course:
    """The course with the lessons of a file or a folder, checked against their runs in `lang`."""
    lessons: dict[str, Lesson] = {}
    texts = dict(course.texts)
    course = replace(course, own_lessons=lessons, texts=texts)
    for file in _files(path):
        table = read_toml(file)
        name = name_of(file.name)
        text_name = f"lesson_{name}"
        remarks: list[str] = []
        with naming(file):
            if name in ("", "none", *lessons):
                raise InputError(
                    f"its name would be lesson={name} in a link, which is taken. Rename it."
                )
            try:
                lesson = lessons[name] = _lesson_in(table, text_name, remarks.append)
                if "reply" in lesson:
                    text = cut(lesson["prompt"], lesson["reply"])
                    texts[text_name] = replace(text, title=lesson["title"])
                _check_its_run(name, course, lang, remarks.append)
            finally:  # a field that was not used may explain a refusal
                for words in remarks:
                    remark(f"{file}: {words}")
    return course
