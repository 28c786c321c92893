"""The state that a page opens on, from flags or from a link."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Self
from urllib.parse import urlencode

from sim import InputError
from sim.presets import PRESETS, Preset
from sim.real import replay
from sim.scenario import Scenario
from widgets import stories
from widgets.display import Display

OWN, FILE = "own", "file"


def _implied(typed: Mapping[str, object]) -> dict[str, str]:
    """The keys that a lesson, a situation or a question brings with it. Those typed win."""
    display = Display.from_text(typed)
    keys = {"predict": "on"} if display.question else {}
    for kind, group in stories.STORIES.items():
        if story := group.get(getattr(display, kind)):
            keys |= stories.link_keys(story)
    if typed.get("preset"):
        keys = {k: v for k, v in keys.items() if k not in ("prompt_tokens", "reply_tokens")}
    return keys


@dataclass(frozen=True)
class Opening:
    scenario: Scenario = field(default_factory=Scenario)
    display: Display = field(default_factory=Display)
    page_preset: str | None = None
    """A preset that the simulator lacks, in the place of the scenario's."""
    brought: Mapping[str, Preset] = field(default_factory=dict)
    """The user's own words or file."""

    @classmethod
    def from_text(cls, typed: Mapping[str, object], brought: Mapping[str, Preset]) -> Self:
        """Only the brought preset that is chosen is kept, so no other ends up in an export."""
        keys = _implied(typed) | dict(typed)
        chosen = str(keys.get("preset")).strip().lower()
        page_preset = chosen if chosen in brought or chosen in replay.SHIPPED else None
        if page_preset:
            del keys["preset"]
        display = Display.from_text(keys)
        kept = {
            n: p for n, p in brought.items() if n == chosen or f"preset:{n}" in (display.pin or "")
        }
        if display.pin:
            stories.pinned_scenario(
                display.pin.replace(f"preset:{OWN}", "preset:short") if OWN in kept else display.pin
            )
        return cls(Scenario.from_text(keys), display, page_preset, kept)

    @property
    def presets(self) -> dict[str, Preset]:
        return {**self.brought, **PRESETS, **replay.shipped()}

    @property
    def preset(self) -> Preset:
        return self.presets[self.page_preset] if self.page_preset else PRESETS[self.scenario.preset]

    @property
    def own(self) -> Preset | None:
        return self.brought[OWN] if self.page_preset == OWN else None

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
