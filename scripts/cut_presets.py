"""Cuts the texts in `assets/presets` into tokens. Downloads the tokenizer on first use."""

import json
import tomllib

from tokenizers import Tokenizer

from sim import ASSETS
from sim.text.presets import DEFAULT_TOKENIZER
from sim.text.tokenizing import encode, pieces_of


def main() -> None:
    tokenizer = Tokenizer.from_pretrained(DEFAULT_TOKENIZER).compile()
    folder = ASSETS / "presets"
    lines = []
    for name, text in tomllib.loads((folder / "texts.toml").read_text("utf-8")).items():
        ids = encode(tokenizer, text["reply"])
        shown = len(encode(tokenizer, text["prompt"]))
        preset = {
            "title": text["title"],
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
