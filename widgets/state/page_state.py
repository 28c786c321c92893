"""The state that a page opens on, from flags or from a link.

`link.js` reads links by the same rules, and a test compares the two on random keys.
"""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Self
from urllib.parse import urlencode

from sim import InputError
from sim.recordings.replay import SHIPPED, Replay, shipped
from sim.scenario import Scenario
from sim.text.presets import PRESETS, Preset
from widgets.course import lessons
from widgets.course.course import BUILT_IN, Course
from widgets.course.language import Language
from widgets.state.display import Display

# What the `preset` key calls own words, a recording from a flag, and one dropped on the page.
OWN = "own"
FILE = "file"
DROPPED = "dropped"
KEYS = Scenario.declared() | Display.declared()


def pinned_values(pin: str, other_presets: Collection[str] = ()) -> dict[str, Any]:
    """The settings in a pin, such as `preset:long,seed:2`. Of a repeated one, the last holds."""
    pairs = dict(pair.strip().lower().partition(":")[::2] for pair in pin.split(","))
    if not pairs.keys() <= set(Scenario.declared()):
        raise InputError(
            f"pin cannot be {pin!r}: it must be settings, such as latency_ms:400,seed:2."
        )
    return {
        name: text if name == "preset" and text in other_presets else KEYS[name].read(text)
        for name, text in pairs.items()
    }


def _check_names(display: Display, course: Course) -> None:
    """The keys whose choices depend on a teacher's files."""
    names = list(course.lessons_in("en")["lesson"])
    for key, given, allowed in (
        ("lang", [display.lang], list(course.languages)),
        ("lesson", [display.lesson], ["none", *names]),
        ("plan", display.plan, names),
    ):
        if unknown := [name for name in given if name not in allowed]:
            raise InputError(
                f"{key} cannot be {unknown[0]!r}: it must be one of {', '.join(allowed)}."
            )


def _open_lesson(display: Display, course: Course) -> lessons.Lesson | None:
    groups = course.lessons_in(display.lang).items()
    named = [group[name] for kind, group in groups if (name := getattr(display, kind)) in group]
    return named[-1] if named else None


def _with_implied(typed: Mapping[str, str], course: Course) -> dict[str, str]:
    """Adds the keys that a lesson, a situation, a step of the tour or a question brings."""
    display = Display.from_text(typed)
    _check_names(display, course)
    lesson = _open_lesson(display, course)
    keys = (lessons.link_keys(lesson) if lesson else {}) | (
        {"predict": "on"} if display.question else {}
    )
    if "preset" in typed:
        keys = {k: v for k, v in keys.items() if k not in ("prompt_tokens", "reply_tokens")}
    return keys | dict(typed)


@dataclass(frozen=True)
class PageState:
    scenario: Scenario = field(default_factory=Scenario)
    display: Display = field(default_factory=Display)
    other_preset: str | None = None
    """Own words, a text from a course or a recording, in the place of the scenario's preset."""
    own: Preset | None = None
    file: Replay | None = None
    typed: Mapping[str, str] = field(default_factory=dict)
    """The keys that it was made from."""
    css: str = ""
    """A site's own styles."""
    course: Course = BUILT_IN

    @classmethod
    def from_text(
        cls,
        given: Mapping[str, object],
        own: Preset | None = None,
        file: Replay | None = None,
        course: Course = BUILT_IN,
    ) -> Self:
        """Words or a file that the keys do not use are dropped, so they reach no export."""
        typed = {name: str(given[name]) for name in KEYS if given.get(name) is not None}
        keys = _with_implied(typed, course)
        display = Display.from_text(keys)
        brought = [*course.texts, *[OWN] * bool(own)]
        chosen = keys.setdefault("preset", course.languages[display.lang].preset).strip().lower()
        other_preset = chosen if chosen in (*SHIPPED, *brought, *[FILE] * bool(file)) else None
        pinned = pinned_values(display.pin, brought) if display.pin else {}
        return cls(
            Scenario.from_text({**keys, "preset": None} if other_preset else keys),
            display,
            other_preset,
            own if OWN in (chosen, pinned.get("preset")) else None,
            file if chosen == FILE else None,
            typed,
            course=course,
        )

    @property
    def language(self) -> Language:
        return self.course.languages[self.display.lang]

    @property
    def lesson(self) -> lessons.Lesson | None:
        """The lesson, the situation or the step of the tour that is open."""
        return _open_lesson(self.display, self.course)

    def _with_preset(self, name: str, scenario: Scenario) -> Self:
        if name in PRESETS:
            return replace(self, scenario=scenario.but(preset=name), other_preset=None)
        return replace(self, scenario=scenario, other_preset=name)

    def in_language(self, lang: str) -> Self:
        """A preset that nobody chose gives way to that language's own."""
        if lang == self.display.lang:
            return self
        state = replace(self, display=self.display.but(lang=lang))
        is_chosen = "preset" in _with_implied(self.typed, self.course)
        if is_chosen or self.values()["preset"] != self.language.preset:
            return state
        return state._with_preset(state.language.preset, self.scenario)

    def pinned(self) -> Self | None:
        """The state of the pinned run. A lesson that is given own words compares them alone."""
        if not self.display.pin:
            return None
        values = pinned_values(self.display.pin, self.presets)
        usual = OWN if self.lesson and self.other_preset == OWN else self.language.preset
        return self._with_preset(values.pop("preset", usual), Scenario(**values))

    @property
    def presets(self) -> dict[str, Preset]:
        return ({OWN: self.own} if self.own else {}) | self.course.texts | PRESETS

    @property
    def recordings(self) -> dict[str, Replay]:
        return (self.file.family(FILE) if self.file else {}) | shipped()

    @property
    def texts(self) -> dict[str, Preset | Replay]:
        return {**self.presets, **self.recordings}

    @property
    def text(self) -> Preset | Replay:
        name = self.other_preset or self.scenario.preset
        return self.presets.get(name) or self.recordings[name]

    def values(self) -> dict[str, Any]:
        preset = self.other_preset or self.scenario.preset
        return self.scenario.values() | self.display.values() | {"preset": preset}

    def preset_to_simulate(self) -> Preset:
        if not isinstance(self.text, Preset):
            raise InputError(f"preset cannot be {self.other_preset!r} here: it is a recording.")
        return self.text

    def link_keys(self) -> str:
        """The keys that lead from the plain defaults to this state, as a link writes them."""
        values = self.values()
        # A default is worth stating only where it may overrule what another key brings.
        overrules = self.lesson or self.display.question or self.display.lang != Display.lang
        keys = {
            name: "" if values[name] is None else KEYS[name].as_text(values[name])
            for name in self.typed
            if overrules or values[name] != KEYS[name].default
        }
        return urlencode(keys, safe=",:")

    def link_ending(self) -> str:
        """The query and fragment that open the live app on this state."""
        keys = self.link_keys()
        own = self.own
        words = own and urlencode({"prompt": own.prompt, "reply": "".join(own.pieces)})
        return (f"?{keys}" if keys else "") + (f"#{words}" if words else "")
