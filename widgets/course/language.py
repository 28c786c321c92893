"""A language: the catalogue, the built-in lessons' words and a sample reply, from one file."""

import json
import tomllib
from dataclasses import dataclass
from typing import Any, Self

from sim import ASSETS
from sim.scenario import Scenario
from sim.text.presets import PRESETS
from sim.words import ENGLISH, WORDS, Catalogue, flattened
from widgets.course.lessons import BY_KIND, Lesson

FOLDER = ASSETS / "words"
# What the `preset` key calls a language's sample, if that is not built in.
SAMPLE = "sample"
# A lesson's answer is one of its choices, so it is translated with them.
_LESSON_WORDS = ("group", "title", "question", "choices", "why", "explore")

_sample = PRESETS[Scenario.preset]
# English keeps these beside their links and their tokens. Any other language has them in its file.
OUTSIDE_THE_CATALOGUE: dict[str, Any] = {
    "sample.prompt": _sample.prompt,
    "sample.reply": "".join(_sample.pieces),
} | {
    f"{kind}.{name}.{field}": lesson[field]
    for kind, group in BY_KIND.items()
    for name, lesson in group.items()
    for field in _LESSON_WORDS
    if field in lesson
}
EVERY_ENTRY = WORDS | OUTSIDE_THE_CATALOGUE


def _translated(lesson: Lesson, prefix: str, entries: dict[str, Any]) -> Lesson:
    new: Lesson = {
        field: entries.get(f"{prefix}.{field}", value) for field, value in lesson.items()
    }
    if "answer" in lesson:
        new["answer"] = new["choices"][lesson["choices"].index(lesson["answer"])]
    return new


@dataclass(frozen=True, eq=False)
class Language:
    catalogue: Catalogue
    lessons: dict[str, dict[str, Lesson]]
    """The built-in ones, by kind."""
    preset: str
    """What a page in this language opens on, in the place of the default preset."""

    @classmethod
    def of(cls, given: dict[str, Any]) -> Self:
        """What is not given stays in English."""
        entries = EVERY_ENTRY | given
        sample = (entries["sample.prompt"], entries["sample.reply"])
        same = (name for name, p in PRESETS.items() if (p.prompt, "".join(p.pieces)) == sample)
        lessons = {
            kind: {
                name: _translated(each, f"{kind}.{name}", entries) for name, each in group.items()
            }
            for kind, group in BY_KIND.items()
        }
        return cls(Catalogue({key: entries[key] for key in WORDS}), lessons, next(same, SAMPLE))

    @property
    def code(self) -> str:
        return str(self.catalogue.entries["language"]).lower()


LANGUAGES = {
    "en": Language(ENGLISH, BY_KIND, Scenario.preset),
    "es": Language.of(dict(flattened(tomllib.loads((FOLDER / "es.toml").read_text("utf-8"))))),
}


def file_to_translate() -> str:
    """Every entry in English, as one language file."""
    lines = [(FOLDER / "en.toml").read_text("utf-8")]
    last_table = ""
    lines.append("# A sample reply, and the lessons. Leave what stands in {{ }} as it is.")
    lines.append("# Keep each lesson's choices in their order, since that tells the right one.")
    for key, value in OUTSIDE_THE_CATALOGUE.items():
        table, _, field = key.rpartition(".")
        lines += [f"\n[{table}]"] * (table != last_table)
        lines.append(f"{field} = {json.dumps(value, ensure_ascii=False)}")
        last_table = table
    return "\n".join(lines)
