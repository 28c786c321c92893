"""Fills a lesson's words with the metrics of its own run."""

import math
import re
from functools import lru_cache
from typing import Any

import jinja2
from jinja2.sandbox import ImmutableSandboxedEnvironment

from sim.engine import simulate
from sim.formats import duration, seconds
from sim.metrics import metrics_of
from sim.text.presets import Preset
from sim.words import localized, speaking
from widgets.course.course import Course
from widgets.course.lessons import Lesson, link_keys
from widgets.state.page_state import OWN, PageState


def _time(ms: float) -> str:
    """In seconds, as the stopwatches are, unless it is as brief as a gap between tokens."""
    return (duration(ms) if ms < 100 else seconds(ms)).replace(" ", "\N{NO-BREAK SPACE}")


def _as_written(value: Any) -> Any:
    return localized(str(value)) if isinstance(value, float) else value


class _Sandbox(ImmutableSandboxedEnvironment):
    """A lesson may come from someone else, so it can only work with its run's figures."""

    intercepted_binops = frozenset({"*", "**"})

    def call_binop(self, context: Any, operator: str, left: Any, right: Any) -> Any:
        # In floats, a product is an error long before it fills the memory.
        result = math.pow(left, right) if operator == "**" else float(left) * float(right)
        return int(result) if type(left) is type(right) is int and result.is_integer() else result


WORDS = _Sandbox(undefined=jinja2.StrictUndefined, finalize=_as_written)
WORDS.globals.clear()
WORDS.filters.update(time=_time, number=lambda value: localized(f"{value:,}"))


def _run(state: PageState) -> dict[str, Any]:
    text = state.text
    if not isinstance(text, Preset):
        return {**metrics_of(text.timeline)}
    settings, characters = state.scenario.filled_in(text).values(), len("".join(text.pieces))
    return {**settings, **metrics_of(simulate(state.scenario, text)), "characters": characters}


def facts_of(state: PageState) -> dict[str, Any]:
    """What a lesson's words may name: its settings, `streaming`, `buffered`, `model`, `pinned`."""
    pinned = state.pinned()
    return _run(state) | ({"pinned": _run(pinned)} if pinned else {})


def holds(lesson: Lesson, facts: dict[str, Any]) -> bool:
    claim = WORDS.compile_expression(lesson.get("holds", "true"), undefined_to_none=False)
    return bool(claim(**facts))


def figures_in(claim: str, facts: dict[str, Any]) -> list[str]:
    """Each figure that a claim names, with its value."""
    names = dict.fromkeys(re.findall(r"(?<![\w.'\"])[a-z_]+(?:\.[a-z_]+)*", claim))
    known = (name for name in names if name.partition(".")[0] in facts)
    values = {name: WORDS.compile_expression(name)(**facts) for name in known}
    return [f"{n} is {round(v, 3)}" for n, v in values.items() if isinstance(v, int | float)]


def why(lesson: Lesson, facts: dict[str, Any]) -> str:
    return WORDS.from_string(lesson["why"]).render(facts)


def _for_the_page(state: PageState, lesson: Lesson) -> Lesson:
    values, shown = state.values(), ("group", "title", "question", "choices", "explore")
    return {name: lesson[name] for name in (*shown, "controls", "parts") if name in lesson} | {
        "answer": lesson["choices"].index(lesson["answer"]) if "answer" in lesson else None,
        "why": why(lesson, facts_of(state)),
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
    """Each explanation with the figures that own words give, if its claim still holds for them."""
    told = {}
    for kind, group in course.lessons_in(lang).items():
        for name, lesson in group.items():
            keys = {kind: name, "lang": lang, "preset": OWN}
            facts = facts_of(PageState.from_text(keys, own, course=course))
            try:
                if holds(lesson, facts):
                    told[f"{kind}.{name}"] = why(lesson, facts)
            except (TypeError, ArithmeticError, jinja2.TemplateError):
                continue  # it names a figure that this run lacks
    return told
