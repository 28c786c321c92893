"""Cuts the texts in `assets/presets` into tokens. Downloads the tokenizer on first use."""

import json
import tomllib
from typing import Any

from tokenizers import Tokenizer

from sim import ASSETS
from sim.text.presets import DEFAULT_TOKENIZER
from sim.text.tokenizing import encode, pieces_of


def texts() -> dict[str, Any]:
    files = ("presets/texts.toml", "words/es.toml")
    written, spanish = (tomllib.loads((ASSETS / file).read_text("utf-8")) for file in files)
    return written | {"spanish": spanish["sample"] | {"language": spanish["language"]}}


def main() -> None:
    tokenizer = Tokenizer.from_pretrained(DEFAULT_TOKENIZER).compile()
    folder = ASSETS / "presets"
    lines = []
    for name, text in texts().items():
        ids = encode(tokenizer, text["reply"])
        shown = len(encode(tokenizer, text["prompt"]))
        preset = {
            "language": text.get("language", "en"),
            "prompt": text["prompt"],
            "shown_prompt_tokens": shown,
            "prompt_tokens": text.get("prompt_tokens", shown),
            "ids": ids,
            "pieces": pieces_of(tokenizer, ids),
        }
        lines.append(f'"{name}": {json.dumps(preset, ensure_ascii=False)}')
        print(f"{name}: {preset['prompt_tokens']} prompt tokens, {len(ids)} reply tokens")
    ideas = tomllib.loads((folder / "same-idea.toml").read_text("utf-8"))
    for idea in ideas.values():
        idea["pieces"] = pieces_of(tokenizer, encode(tokenizer, idea.pop("text")))
    (folder / "same-idea.json").write_text(json.dumps(ideas, ensure_ascii=False) + "\n", "utf-8")
    (folder / "tokens.json").write_text("{\n" + ",\n".join(lines) + "\n}\n", "utf-8")


if __name__ == "__main__":
    main()
