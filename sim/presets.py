"""Prompts and replies, cut into real tokens ahead of time by `scripts/cut_presets.py`."""

import json
from dataclasses import dataclass

from sim import ASSETS

DEFAULT_TOKENIZER = "HuggingFaceTB/SmolLM2-135M-Instruct"
MOST_CHARACTERS = 20_000
PRESET_FILE = ASSETS / "presets" / "tokens.json"


@dataclass(frozen=True)
class Preset:
    title: str
    language: str
    prompt: str
    shown_prompt_tokens: int
    """The tokens of `prompt` alone."""
    prompt_tokens: int
    """All that the model reads, with any history that is not shown."""
    ids: list[int]
    pieces: list[str]
    """The characters that each token completes: none, if it ends inside a character."""


PRESETS = {name: Preset(**fields) for name, fields in json.loads(PRESET_FILE.read_bytes()).items()}
