"""What the live page may ask of Python. Each visit has one of these."""

import base64
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any
from urllib.parse import parse_qsl

from sim import InputError, sweeps
from sim.engine import simulate
from sim.recordings import importing, replay
from sim.scenario import Scenario
from sim.text import own_words
from sim.text.presets import DEFAULT_TOKENIZER, PRESETS, Preset
from widgets.hosts import page, qr, static
from widgets.state.page_state import FILE, OWN, PageState

Request = dict[str, Any]
_MOST_POINTS = 100


@dataclass
class Services:
    tokenizer: str = DEFAULT_TOKENIZER
    """Chosen on the command line alone: no page makes the server open a path or an address."""
    public_host: str | None = None
    file: Preset | None = None
    own: Preset | None = None

    def quick(self) -> dict[str, Callable[[Request], Any]]:
        return {
            "simulate": lambda settings: simulate(*self._run(settings)).as_data(),
            "candidates": lambda _: page.candidates(),
            "qr": lambda request: qr.code_for(request["url"], self.public_host),
        }

    def slow(self) -> dict[str, Callable[[Request], Any]]:
        """These run in a thread, so that other visitors do not wait for them."""
        return {
            "figures": self._figures,
            "cut": self._cut,
            "open": self._open,
            "export": self._export,
        }

    def _run(self, settings: Request) -> tuple[Scenario, Preset | None]:
        if settings["preset"] in PRESETS:
            return Scenario.from_text(settings), None
        own = self.own if settings["preset"] == OWN else None
        return Scenario.from_text(settings | {"preset": None}), own

    def _figures(self, request: Request) -> list[Any]:
        if len(request["changes"]) > _MOST_POINTS:
            raise InputError(f"A curve may have {_MOST_POINTS} points.")
        scenario, own = self._run(request["settings"])
        return list(sweeps.figures_over(scenario, request["changes"], own))

    def _cut(self, words: Request) -> dict[str, Any]:
        self.own = own_words.cut(words.get("prompt", ""), words.get("reply", ""), self.tokenizer)
        return self.own.as_data()

    def _open(self, file: Request) -> dict[str, Any]:
        capture = importing.read_bytes(file["name"], base64.b64decode(file["content"]))
        self.file = replay.preset_of(capture, file["name"])
        return self.file.as_data()

    def _export(self, request: Request) -> str:
        keys = dict(parse_qsl(request["query"].removeprefix("?"), keep_blank_values=True))
        user_texts = {
            name: preset for name, preset in ((OWN, self.own), (FILE, self.file)) if preset
        }
        return static.static_page(PageState.from_text(keys, user_texts)).decode()
