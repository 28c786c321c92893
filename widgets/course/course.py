"""The lessons and the languages that a page has: those that are built in, or a teacher's own."""

from dataclasses import dataclass, field

from sim.text.presets import Preset
from widgets.course.language import LANGUAGES, Language
from widgets.course.lessons import Lesson


@dataclass(frozen=True, eq=False)
class Course:
    own_lessons: dict[str, Lesson] = field(default_factory=dict)
    """If there are any, they take the place of the built-in lessons."""
    own_language: Language | None = None
    texts: dict[str, Preset] = field(default_factory=dict)
    """The prompts and replies that those bring, as presets."""

    @property
    def languages(self) -> dict[str, Language]:
        return LANGUAGES | (
            {self.own_language.code: self.own_language} if self.own_language else {}
        )

    def lessons_in(self, lang: str) -> dict[str, dict[str, Lesson]]:
        """By kind. A teacher's own are shown as they were written."""
        built_in = self.languages[lang].lessons
        return built_in | {"lesson": self.own_lessons or built_in["lesson"]}


BUILT_IN = Course()
