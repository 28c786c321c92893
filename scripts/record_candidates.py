# /// script
# dependencies = ["torch", "transformers"]
# ///
"""Records a real model's odds for the next token into `assets/odds.json`.

Run it with `uv run scripts/record_candidates.py`. It downloads 3.4 GB, and needs 8 GB of memory.

A step is `[tokens, gaps, rest]`: the ids of the likeliest tokens, and each one's logit below the
first in hundredths. `rest` is the same for all other tokens together, after each of `TEMPERATURES`
has been applied. Their share cannot be worked out from the few that are kept, so it is recorded.
Each value of `rest` is stored less the next, which compresses better.
"""

import heapq
import json
from itertools import pairwise
from pathlib import Path
from typing import Any

import torch
from transformers import AutoModelForCausalLM, AutoTokenizer

MODEL = "HuggingFaceTB/SmolLM2-1.7B-Instruct"
ASSETS = Path(__file__).resolve().parent.parent / "assets"
TEMPERATURES = (0.3, 0.5, 0.7, 1, 1.3, 1.6, 2)
KEPT = 6
CONTEXTS = (
    "Peanut butter and",
    "For a Thai satay sauce, mix peanut butter and",
    "I baited the mousetrap with peanut butter and",
)
FULL_DEPTH, MOST_DEPTH, STEPS_FOR_A_CONTEXT, BATCH = 2, 6, 120, 12


def step(logits: Any, written: int | None = None) -> list[Any]:
    tokens = logits.topk(KEPT).indices.tolist()
    if written is not None and written not in tokens:
        tokens.append(written)
    others = torch.ones_like(logits, dtype=torch.bool)
    others[tokens] = False
    below = (logits[others] - logits.max()).double()
    rest = [round(-100 * (below / t).logsumexp(0).item()) for t in TEMPERATURES]
    gaps = [round((logits[tokens[0]] - logits[token]).item() * 100) for token in tokens]
    return [tokens, gaps, [value - after for value, after in pairwise([*rest, 0])]]


def along_reply(model: Any, tokenizer: Any, preset: dict[str, Any]) -> dict[str, Any]:
    """The model is shown the preset's own text, and asked at each token what comes next."""
    turn = [{"role": "user", "content": preset["prompt"]}]
    chat = tokenizer.apply_chat_template(turn, add_generation_prompt=True, tokenize=False)
    prompt = tokenizer.encode(chat, add_special_tokens=False)
    logits = model(torch.tensor([prompt + preset["ids"]])).logits[0, len(prompt) - 1 :]
    written = [*preset["ids"], tokenizer.eos_token_id]
    return {"prompt": prompt, "steps": [step(*pair) for pair in zip(logits, written, strict=True)]}


def explore(model: Any, tokenizer: Any, context: str) -> dict[str, Any]:
    """Every path for the first picks, then the likeliest paths. A path's key is its choices."""
    steps: dict[str, Any] = {}
    waiting = [(False, 0.0, "", tokenizer.encode(context, add_special_tokens=False))]
    while len(steps) < STEPS_FOR_A_CONTEXT:
        batch = [heapq.heappop(waiting) for _ in range(min(BATCH, len(waiting)))]
        longest = max(len(ids) for *_, ids in batch)
        # Padding on the right is safe: no token looks ahead.
        padded = torch.tensor([ids + [0] * (longest - len(ids)) for *_, ids in batch])
        for (_, surprise, path, ids), row in zip(batch, model(padded).logits, strict=True):
            logits = row[len(ids) - 1]
            steps[path] = step(logits)
            for choice, token in enumerate(steps[path][0]):
                if len(path) < MOST_DEPTH and token != tokenizer.eos_token_id:
                    further = surprise - logits.log_softmax(0)[token].item()
                    optional = len(path) >= FULL_DEPTH
                    heapq.heappush(waiting, (optional, further, f"{path}{choice}", [*ids, token]))
    return {"context": context, "steps": steps}


def main() -> None:
    torch.set_grad_enabled(False)
    tokenizer = AutoTokenizer.from_pretrained(MODEL)
    model = AutoModelForCausalLM.from_pretrained(MODEL, dtype=torch.float32)
    presets = json.loads((ASSETS / "presets" / "tokens.json").read_bytes())
    replies = {name: along_reply(model, tokenizer, preset) for name, preset in presets.items()}
    trees = [explore(model, tokenizer, context) for context in CONTEXTS]
    used = {token for tree in trees for tokens, *_ in tree["steps"].values() for token in tokens}
    for reply in replies.values():
        used.update(reply["prompt"], *(tokens for tokens, *_ in reply["steps"]))
    record = {
        "model": MODEL,
        "licence": "Apache-2.0",
        "vocabulary_size": model.config.vocab_size,
        "layers": model.config.num_hidden_layers,
        "vector_size": model.config.hidden_size,
        "end_token": tokenizer.eos_token_id,
        "temperatures": TEMPERATURES,
        "texts": {token: tokenizer.decode([token]) for token in sorted(used)},
        "replies": replies,
        "trees": trees,
    }
    text = json.dumps(record, ensure_ascii=False, separators=(",", ":"))
    (ASSETS / "odds.json").write_text(text + "\n", "utf-8")


if __name__ == "__main__":
    main()
