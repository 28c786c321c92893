"""The state that a page opens on, from flags or from a link."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Self
from urllib.parse import urlencode

from sim import InputError
from sim.recordings import replay
from sim.scenario import Scenario
from sim.text.presets import PRESETS, Preset
from widgets.state import lessons
from widgets.state.display import Display

OWN, FILE = "own", "file"


def _implied(typed: Mapping[str, object]) -> dict[str, str]:
    """The keys that a lesson, a situation or a question brings with it. Those typed win."""
    display = Display.from_text(typed)
    keys = {"predict": "on"} if display.question else {}
    for kind, group in lessons.BY_KIND.items():
        if lesson := group.get(getattr(display, kind)):
            keys |= lessons.link_keys(lesson)
    if typed.get("preset"):
        keys = {k: v for k, v in keys.items() if k not in ("prompt_tokens", "reply_tokens")}
    return keys


@dataclass(frozen=True)
class PageState:
    scenario: Scenario = field(default_factory=Scenario)
    display: Display = field(default_factory=Display)
    page_preset: str | None = None
    """A preset that the simulator lacks, in the place of the scenario's."""
    user_texts: Mapping[str, Preset] = field(default_factory=dict)
    """The user's own words or file."""

    @classmethod
    def from_text(cls, typed: Mapping[str, object], user_texts: Mapping[str, Preset]) -> Self:
        """Only the user_texts preset that is chosen is kept, so no other ends up in an export."""
        keys = _implied(typed) | dict(typed)
        chosen = str(keys.get("preset")).strip().lower()
        page_preset = chosen if chosen in user_texts or chosen in replay.SHIPPED else None
        if page_preset:
            del keys["preset"]
        display = Display.from_text(keys)
        kept = {
            n: p
            for n, p in user_texts.items()
            if n == chosen or f"preset:{n}" in (display.pin or "")
        }
        if display.pin:
            lessons.pinned_scenario(
                display.pin.replace(f"preset:{OWN}", "preset:short") if OWN in kept else display.pin
            )
        return cls(Scenario.from_text(keys), display, page_preset, kept)

    @property
    def presets(self) -> dict[str, Preset]:
        return {**self.user_texts, **PRESETS, **replay.shipped()}

    @property
    def preset(self) -> Preset:
        return self.presets[self.page_preset] if self.page_preset else PRESETS[self.scenario.preset]

    @property
    def own(self) -> Preset | None:
        return self.user_texts[OWN] if self.page_preset == OWN else None

    def values(self) -> dict[str, Any]:
        return self.scenario.values() | self.display.values() | self._preset_key()

    def to_simulate(self) -> Scenario:
        if self.preset.recording:
            raise InputError(f"preset cannot be {self.page_preset!r} here: it is a recording.")
        return self.scenario.filled_in(self.preset)

    def link_ending(self) -> str:
        """The query and fragment that open the live app on this state."""
        given = self.scenario.changed() | self.display.changed() | self._preset_key()
        implied, declared = _implied(given), Scenario.declared() | Display.declared()
        # What a lesson implies is left out, and what overrules it is put in.
        for name, value in self.values().items():
            if name in implied and name not in given:
                given[name] = "" if value is None else declared[name].as_text(value)
        keys = {name: text for name, text in given.items() if implied.get(name) != text}
        own = self.own
        words = own and urlencode({"prompt": own.prompt, "reply": "".join(own.pieces)})
        return (f"?{urlencode(keys, safe=',:')}" if keys else "") + (f"#{words}" if words else "")

    def _preset_key(self) -> dict[str, str]:
        return {"preset": self.page_preset} if self.page_preset else {}
