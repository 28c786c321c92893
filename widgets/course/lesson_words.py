"""Fills a lesson's words with the metrics of its own run."""

import re
from functools import lru_cache
from typing import Any

import jinja2

from sim.engine import simulate
from sim.metrics import metrics_of
from sim.text.presets import Preset
from sim.words import say, speaking
from widgets.course import sandbox
from widgets.course.course import Course
from widgets.course.lessons import Lesson, link_keys
from widgets.state.page_state import OWN, PageState

# How a template fails that names a number which a run lacks.
_LACKS_A_FIGURE = (TypeError, ArithmeticError, jinja2.TemplateError)


def _run(state: PageState) -> dict[str, Any]:
    text = state.text
    if not isinstance(text, Preset):
        return {**metrics_of(text.timeline)}
    settings = state.scenario.filled_in(text).values()
    characters = len("".join(text.pieces))
    return {**settings, **metrics_of(simulate(state.scenario, text)), "characters": characters}


def facts_of(state: PageState) -> dict[str, Any]:
    """What a lesson's words may name: its settings, `streaming`, `buffered`, `model`, `pinned`."""
    pinned = state.pinned()
    return _run(state) | ({"pinned": _run(pinned)} if pinned else {})


def holds(lesson: Lesson, facts: dict[str, Any]) -> bool:
    return bool(sandbox.value_of(lesson.get("holds", "true"), facts))


def numbers_in(claim: str, facts: dict[str, Any]) -> list[str]:
    """Each number that a claim names, with its value."""
    names = dict.fromkeys(re.findall(r"(?<![\w.'\"])[a-z_]+(?:\.[a-z_]+)*", claim))
    known = (name for name in names if name.partition(".")[0] in facts)
    values = {name: sandbox.value_of(name, facts) for name in known}
    return [f"{n} is {round(v, 3)}" for n, v in values.items() if isinstance(v, int | float)]


def why(lesson: Lesson, facts: dict[str, Any]) -> str:
    return sandbox.filled(lesson["why"], facts)


def _why_if_it_holds(lesson: Lesson, facts: dict[str, Any]) -> str | None:
    try:
        return why(lesson, facts) if holds(lesson, facts) else None
    except _LACKS_A_FIGURE:
        return None


def _for_the_page(state: PageState, lesson: Lesson) -> Lesson:
    """A lesson whose claim is false still asks and plays, but gives no answer."""
    values = state.values()
    shown = ("group", "title", "question", "choices", "explore", "controls", "parts")
    told = _why_if_it_holds(lesson, facts_of(state))
    has_answer = "answer" in lesson and told is not None
    return {name: lesson[name] for name in shown if name in lesson} | {
        "answer": lesson["choices"].index(lesson["answer"]) if has_answer else None,
        "why": say("banner.unproven") if told is None else told,
        "values": {name: values[name] for name in link_keys(lesson)},
    }


@lru_cache(maxsize=8)
def as_data(course: Course, lang: str) -> dict[str, dict[str, Lesson]]:
    with speaking(course.languages[lang].catalogue):
        return {
            kind: {
                name: _for_the_page(
                    PageState.from_text({kind: name, "lang": lang}, course=course), lesson
                )
                for name, lesson in group.items()
            }
            for kind, group in course.lessons_in(lang).items()
        }


def with_own_words(own: Preset, course: Course, lang: str) -> dict[str, str]:
    """Each explanation with the numbers that own words give, if its claim still holds for them."""
    told = {}
    for kind, group in course.lessons_in(lang).items():
        for name, lesson in group.items():
            keys = {kind: name, "lang": lang, "preset": OWN}
            facts = facts_of(PageState.from_text(keys, own, course=course))
            if (explanation := _why_if_it_holds(lesson, facts)) is not None:
                told[f"{kind}.{name}"] = explanation
    return told
