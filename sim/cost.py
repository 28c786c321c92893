"""What a run costs in money, memory and work."""

from sim.timeline import Usage

# US dollars for a million tokens. Examples, and no vendor's list.
PRICES = {"input": 2.0, "cached": 0.2, "output": 8.0}
# Llama 3.1 8B at 16 bits: 2 × 32 layers × 8 KV heads × 128 numbers × 2 bytes.
KV_KIB_PER_TOKEN = 128


def usage(
    prompt: int, cached: int, reasoning: int, reply: int, reason: str, kv_cache: bool
) -> Usage:
    """`prompt` is 0 if the model never finished reading it."""
    output = reasoning + reply
    steps = max(0, output - 1)
    cost = (prompt - cached) * PRICES["input"] + cached * PRICES["cached"]
    return Usage(
        reasoning_tokens=reasoning,
        reply_tokens=reply,
        stop_reason=reason,
        cost_usd=(cost + output * PRICES["output"]) / 1e6,
        kv_cache_mib=(prompt + steps) * KV_KIB_PER_TOKEN / 1024 if kv_cache else 0,
        passes_with_kv_cache=prompt - cached + steps,
        passes_without_kv_cache=output * prompt + output * steps // 2,
    )
