"""Prompts and replies, cut into real tokens ahead of time by `scripts/cut_presets.py`."""

import json
import re
from dataclasses import asdict, dataclass
from functools import cached_property
from itertools import accumulate
from typing import Any

from sim import ASSETS
from sim.words import say

DEFAULT_TOKENIZER = "HuggingFaceTB/SmolLM2-135M-Instruct"
MOST_CHARACTERS = 20_000
PRESET_FILE = ASSETS / "presets" / "tokens.json"
_UNSPACED = re.compile("[\\u3000-\\u9fff\\uff00-\\uffef]")


@dataclass(frozen=True, eq=False)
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

    @property
    def lengths(self) -> dict[str, int]:
        """The settings that a text gives, unless they are given beside it."""
        return {"prompt_tokens": self.prompt_tokens, "reply_tokens": len(self.ids)}

    @cached_property
    def words(self) -> float:
        """Chinese and Japanese have no spaces, so two of their characters count as a word."""
        spaced, unspaced = _UNSPACED.subn(" ", "".join(self.pieces))
        return max(1, len(spaced.split()) + unspaced / 2)

    @cached_property
    def sizes(self) -> list[int]:
        """The bytes that each piece takes inside a JSON string."""
        return [len(json.dumps(piece, ensure_ascii=False).encode()) - 2 for piece in self.pieces]

    @cached_property
    def _bytes_so_far(self) -> list[int]:
        return [0, *accumulate(self.sizes)]

    def bytes_in(self, tokens: int) -> int:
        """Of the first tokens of a reply, which repeats if it has to."""
        rounds, rest = divmod(tokens, len(self.pieces))
        return rounds * self._bytes_so_far[-1] + self._bytes_so_far[rest]

    def as_data(self) -> dict[str, Any]:
        return {**asdict(self), "lengths": self.lengths, "words": self.words, "sizes": self.sizes}


PRESETS = {
    name: Preset(title=say(f"markup.text.{name}"), **fields)
    for name, fields in json.loads(PRESET_FILE.read_bytes()).items()
}
