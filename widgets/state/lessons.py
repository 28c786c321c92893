"""Lessons and situations: a link, and words whose figures are computed from its run."""

import tomllib
from functools import cache
from typing import Any
from urllib.parse import parse_qsl

import jinja2

from sim import ASSETS, InputError
from sim.engine import simulate
from sim.report import duration
from sim.scenario import Scenario
from sim.text.presets import PRESETS

Lesson = dict[str, Any]

# A lesson's file is NN-NAME.toml. The number gives its place, and the name its link.
LESSONS: dict[str, Lesson] = {
    path.stem.partition("-")[2]: tomllib.loads(path.read_text("utf-8-sig"))
    for path in sorted((ASSETS / "lessons").glob("*.toml"))
}
SITUATIONS: dict[str, Lesson] = tomllib.loads((ASSETS / "situations.toml").read_text("utf-8-sig"))
BY_KIND = {"lesson": LESSONS, "situation": SITUATIONS}


WORDS = jinja2.Environment(undefined=jinja2.StrictUndefined)
WORDS.filters.update(
    time=lambda ms: duration(ms).replace(" ", "\N{NO-BREAK SPACE}"), number="{:,}".format
)


def link_keys(lesson: Lesson) -> dict[str, str]:
    return dict(parse_qsl(lesson["link"])) | ({"predict": "on"} if "question" in lesson else {})


def pinned_scenario(pin: str) -> Scenario:
    pairs = dict(pair.strip().lower().partition(":")[::2] for pair in pin.split(","))
    if not set(pairs) <= set(Scenario.declared()):
        raise InputError(
            f"pin cannot be {pin!r}: it must be settings, such as latency_ms:400,seed:2."
        )
    return Scenario.from_text(pairs)


def _run(scenario: Scenario) -> dict[str, Any]:
    characters = len("".join(PRESETS[scenario.preset].pieces))
    return scenario.filled_in().values() | simulate(scenario).figures() | {"characters": characters}


def figures_of(lesson: Lesson) -> dict[str, Any]:
    """What a lesson's words may name: its settings, `streaming`, `buffered`, `model`, `pinned`."""
    keys = link_keys(lesson)
    pinned = {"pinned": _run(pinned_scenario(keys["pin"]))} if "pin" in keys else {}
    return _run(Scenario.from_text(keys)) | pinned


@cache
def as_data() -> dict[str, dict[str, Lesson]]:
    def with_words(lesson: Lesson) -> Lesson:
        why = WORDS.from_string(lesson["why"]).render(figures_of(lesson))
        kept = {key: value for key, value in lesson.items() if key not in ("holds", "link")}
        return kept | {"why": why, "keys": link_keys(lesson)}

    return {
        kind: {name: with_words(s) for name, s in group.items()} for kind, group in BY_KIND.items()
    }
