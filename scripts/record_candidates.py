# /// script
# dependencies = ["torch", "transformers"]
# ///
"""Records a real model's odds for the next token into `assets/odds.json`.

Run it with `uv run scripts/record_candidates.py`. It downloads 3.4 GB, and needs 8 GB of memory.

A step is `[tokens, gaps, rest]`: the ids of the likeliest tokens, and each one's logit below the
first in hundredths. `rest` is the same for all other tokens together, after each of `TEMPERATURES`
has been applied. Their share cannot be worked out from the few that are kept, so it is recorded.
Each value of `rest` is stored less the next, which compresses better.

A run is `[top_p, *pieces]`: a sentence that was drawn from the whole vocabulary, and the top-p in
percent that any setting must exceed to allow each of its tokens. None is left out or drawn again.
"""

import heapq
import json
import re
from itertools import pairwise
from pathlib import Path
from typing import Any

import torch
from transformers import AutoModelForCausalLM, AutoTokenizer

MODEL = "HuggingFaceTB/SmolLM2-1.7B-Instruct"
ASSETS = Path(__file__).resolve().parent.parent / "assets"
TEMPERATURES = (0.3, 0.5, 0.7, 1, 1.3, 1.6, 2)
KEPT = 6
# Each context starts the model's reply to a request. Alone, it would be continued as a web page is.
_EVERYDAY = "Write one sentence about everyday life."
CONTEXTS = {
    "Peanut butter and": "Suggest a snack, in one sentence.",
    "For a Thai satay sauce, mix peanut butter and": _EVERYDAY,
    "I baited the mousetrap with peanut butter and": _EVERYDAY,
}
FULL_DEPTH = 2
MOST_DEPTH = 6
STEPS_FOR_A_CONTEXT = 120
BATCH = 12
# How many sentences are drawn at each temperature. A class mostly leaves it at 1.
RUNS = {0: 1} | dict.fromkeys(TEMPERATURES, 10) | {1: 40}
LONGEST_RUN = 32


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


def asked(tokenizer: Any, request: str, reply_so_far: str = "") -> list[int]:
    turn = [{"role": "user", "content": request}]
    chat = tokenizer.apply_chat_template(turn, add_generation_prompt=True, tokenize=False)
    return list(tokenizer.encode(chat + reply_so_far, add_special_tokens=False))


def along_reply(model: Any, tokenizer: Any, preset: dict[str, Any]) -> dict[str, Any]:
    """The model is shown the preset's own text, and asked at each token what comes next."""
    prompt = asked(tokenizer, preset["prompt"])
    logits = model(torch.tensor([prompt + preset["ids"]])).logits[0, len(prompt) - 1 :]
    written = [*preset["ids"], tokenizer.eos_token_id]
    return {"prompt": prompt, "steps": [step(*pair) for pair in zip(logits, written, strict=True)]}


def explore(model: Any, tokenizer: Any, context: str) -> dict[str, Any]:
    """Every path for the first picks, then the likeliest paths. A path's key is its choices."""
    steps: dict[str, Any] = {}
    waiting = [(False, 0.0, "", asked(tokenizer, CONTEXTS[context], context))]
    while len(steps) < STEPS_FOR_A_CONTEXT:
        batch = [heapq.heappop(waiting) for _ in range(min(BATCH, len(waiting)))]
        longest = max(len(ids) for *_, ids in batch)
        # Padding on the right is safe: no token looks ahead.
        padded = torch.tensor([ids + [0] * (longest - len(ids)) for *_, ids in batch])
        for (_, surprise, path, ids), row in zip(
            batch, model(padded, logits_to_keep=MOST_DEPTH + 1).logits, strict=True
        ):
            logits = row[len(ids) - 1 - longest]
            steps[path] = step(logits)
            for choice, token in enumerate(steps[path][0]):
                if len(path) < MOST_DEPTH and token != tokenizer.eos_token_id:
                    further = surprise - logits.log_softmax(0)[token].item()
                    optional = len(path) >= FULL_DEPTH
                    heapq.heappush(waiting, (optional, further, f"{path}{choice}", [*ids, token]))
    return {"context": context, "request": CONTEXTS[context], "steps": steps}


def draw_runs(model: Any, tokenizer: Any, context: str) -> dict[float, list[Any]]:
    """All are drawn side by side, each until its sentence ends."""
    temperatures = [each for each, count in RUNS.items() for _ in range(count)]
    runs: list[list[Any]] = [[0] for _ in temperatures]
    going = list(range(len(runs)))
    cache = None
    ids = torch.tensor([asked(tokenizer, CONTEXTS[context], context)] * len(runs))
    while going and len(runs[going[0]]) <= LONGEST_RUN:
        result = model(ids, past_key_values=cache, logits_to_keep=1)
        divisors = torch.tensor([[temperatures[run] or 1e-6] for run in going])
        shares = (result.logits[:, -1].double() / divisors).softmax(-1)
        ids = shares.multinomial(1)
        likelier = (shares * (shares > shares.gather(1, ids))).sum(-1)
        rows = []
        for row, run in enumerate(going):
            runs[run][0] = max(runs[run][0], int(likelier[row] * 100))
            runs[run].append(tokenizer.decode(ids[row]))
            if not (re.search(r"[.!?\n]", runs[run][-1]) or ids[row] == tokenizer.eos_token_id):
                rows.append(row)
        cache = result.past_key_values
        cache.batch_select_indices(torch.tensor(rows, dtype=torch.long))
        going = [going[row] for row in rows]
        ids = ids[rows]
    drawn = list(zip(temperatures, runs, strict=True))
    return {each: [run for at, run in drawn if at == each] for each in RUNS}


def main() -> None:
    torch.set_grad_enabled(False)
    torch.manual_seed(0)
    tokenizer = AutoTokenizer.from_pretrained(MODEL)
    model = AutoModelForCausalLM.from_pretrained(MODEL, dtype=torch.float32)
    presets = json.loads((ASSETS / "presets" / "tokens.json").read_bytes())
    replies = {name: along_reply(model, tokenizer, preset) for name, preset in presets.items()}
    trees = [
        explore(model, tokenizer, context) | {"runs": draw_runs(model, tokenizer, context)}
        for context in CONTEXTS
    ]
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
        "longest_run": LONGEST_RUN,
        "texts": {token: tokenizer.decode([token]) for token in sorted(used)},
        "replies": replies,
        "trees": trees,
    }
    text = json.dumps(record, ensure_ascii=False, separators=(",", ":"))
    (ASSETS / "odds.json").write_text(text + "\n", "utf-8")


if __name__ == "__main__":
    main()
