"""Lessons and situations: a link, and words whose figures are computed from its run."""

import tomllib
from functools import cache
from typing import Any
from urllib.parse import parse_qsl

import jinja2

from sim import ASSETS, InputError
from sim.presets import PRESETS
from sim.report import duration
from sim.scenario import Scenario
from sim.simulator import simulate

Story = dict[str, Any]

# A lesson's file is NN-NAME.toml. The number gives its place, and the name its link.
LESSONS: dict[str, Story] = {
    path.stem.partition("-")[2]: tomllib.loads(path.read_text("utf-8-sig"))
    for path in sorted((ASSETS / "lessons").glob("*.toml"))
}
SITUATIONS: dict[str, Story] = tomllib.loads((ASSETS / "situations.toml").read_text("utf-8-sig"))
STORIES = {"lesson": LESSONS, "situation": SITUATIONS}


WORDS = jinja2.Environment(undefined=jinja2.StrictUndefined)
WORDS.filters.update(
    time=lambda ms: duration(ms).replace(" ", "\N{NO-BREAK SPACE}"), number="{:,}".format
)


def link_keys(story: Story) -> dict[str, str]:
    return dict(parse_qsl(story["link"])) | ({"predict": "on"} if "question" in story else {})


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


def figures_of(story: Story) -> dict[str, Any]:
    """What a story's words may name: its settings, `streaming`, `buffered`, `model`, `pinned`."""
    keys = link_keys(story)
    pinned = {"pinned": _run(pinned_scenario(keys["pin"]))} if "pin" in keys else {}
    return _run(Scenario.from_text(keys)) | pinned


@cache
def as_data() -> dict[str, dict[str, Story]]:
    def told(story: Story) -> Story:
        why = WORDS.from_string(story["why"]).render(figures_of(story))
        kept = {key: value for key, value in story.items() if key not in ("holds", "link")}
        return kept | {"why": why, "keys": link_keys(story)}

    return {kind: {name: told(s) for name, s in group.items()} for kind, group in STORIES.items()}
