"""The state that a page opens on, from flags or from a link."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Self
from urllib.parse import urlencode

from sim import InputError
from sim.presets import PRESETS, Preset
from sim.scenario import Scenario
from widgets.display import Display

OWN = "own"


@dataclass(frozen=True)
class Opening:
    scenario: Scenario = field(default_factory=Scenario)
    display: Display = field(default_factory=Display)
    own: Preset | None = None
    """The user's own words, which take the preset's place."""

    @classmethod
    def from_text(cls, typed: Mapping[str, object], own: Preset | None = None) -> Self:
        if own and typed.get("preset"):
            raise InputError("preset cannot be given with your own prompt and reply: choose one.")
        return cls(Scenario.from_text(typed), Display.from_text(typed), own)

    @property
    def preset(self) -> Preset:
        return self.own or PRESETS[self.scenario.preset]

    @property
    def presets(self) -> dict[str, Preset]:
        return {OWN: self.own, **PRESETS} if self.own else PRESETS

    def values(self) -> dict[str, Any]:
        return self.scenario.values() | self.display.values() | self._own_key()

    def to_simulate(self) -> Scenario:
        """The scenario with its lengths filled in."""
        lengths = {
            "prompt_tokens": self.scenario.prompt_tokens or self.preset.prompt_tokens,
            "reply_tokens": self.scenario.reply_tokens or len(self.preset.ids),
        }
        return self.scenario.but(**lengths)

    def link_ending(self) -> str:
        """The query and fragment that open the live app on this state."""
        keys = self.scenario.changed() | self.display.changed() | self._own_key()
        words = self.own and urlencode(
            {"prompt": self.own.prompt, "reply": "".join(self.own.pieces)}
        )
        return (f"?{urlencode(keys, safe=',')}" if keys else "") + (f"#{words}" if words else "")

    def _own_key(self) -> dict[str, str]:
        return {"preset": OWN} if self.own else {}
