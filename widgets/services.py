"""What the live page may ask of Python."""

from collections.abc import Callable
from dataclasses import asdict, dataclass
from typing import Any
from urllib.parse import parse_qsl

from sim import own_words
from sim.presets import DEFAULT_TOKENIZER, Preset
from sim.scenario import Scenario
from sim.simulator import simulate
from widgets import export
from widgets.opening import OWN, Opening

Request = dict[str, Any]


@dataclass(frozen=True)
class Services:
    tokenizer: str = DEFAULT_TOKENIZER
    """Chosen on the command line alone: no page makes the server open a path or an address."""

    def quick(self) -> dict[str, Callable[[Request], Any]]:
        return {"simulate": self._simulate}

    def slow(self) -> dict[str, Callable[[Request], Any]]:
        """These run in a thread, so that other visitors do not wait for them."""
        return {"cut": lambda words: asdict(self._cut(words)), "export": self._export}

    def _simulate(self, settings: Request) -> dict[str, Any]:
        # The page gives both lengths, so the preset, which may be its own words, has no part.
        return simulate(Scenario.from_text(settings | {"preset": None})).as_data()

    def _cut(self, words: Request) -> Preset:
        return own_words.cut(words.get("prompt", ""), words.get("reply", ""), self.tokenizer)

    def _export(self, request: Request) -> str:
        keys = dict(parse_qsl(request["query"].removeprefix("?")))
        own = None
        if keys.get("preset") == OWN:
            del keys["preset"]
            own = self._cut(dict(parse_qsl(request["words"])))
        return export.static_page(Opening.from_text(keys, own)).decode()
