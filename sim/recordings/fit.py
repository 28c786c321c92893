"""Finds the scenario nearest to a recorded stream.

Each guess is a shape (steady, slowing, chunked, paused, stalled, held) with its numbers from least
squares. The simulator then runs each, and the nearest wins. A client cannot tell latency from
waiting, so latency is 0.
"""

from collections.abc import Iterator
from typing import Any

import numpy as np

from sim.engine import simulate
from sim.recordings.capture import Reply
from sim.recordings.diagnose.patterns import arrivals
from sim.scenario import Scenario
from sim.settings import Quantity
from sim.timeline import Column

Values = dict[str, Any]
_WORTH_A_MECHANISM = 0.7


def _within_limits(values: Values) -> Values:
    def allowed(name: str, value: Any) -> Any:
        setting = Scenario.declared()[name]
        if not isinstance(setting, Quantity):
            return value
        value = float(np.clip(np.nan_to_num(value), *setting.bounds))
        return round(value) if setting.whole else float(f"{value:.5g}")

    return {name: allowed(name, value) for name, value in values.items()}


def _solve(times: Column, *columns: Any) -> list[float]:
    """The first token's instant, then a weight for each column."""
    design = np.column_stack([np.ones_like(times), *columns])
    return list(np.linalg.lstsq(design, times)[0])


def _guesses(reply: Reply, times: Column, index: Column, prompt: int) -> Iterator[Values]:
    tokens = int(index[-1]) + 1
    headers = reply.first_byte_ms or 0

    def paced(first: float, step: float) -> Values:
        # The headers came before the prompt was read, unless they came with the text.
        queue = headers if headers < 0.9 * first and reply.input_tokens else first - prompt / 2
        return {
            "queue_ms": max(0, queue),
            "prefill_tokens_per_second": prompt * 1000 / max(1e-3, first - max(0, queue)),
            "tokens_per_second": 1000 / max(1e-3, step),
        }

    yield paced(*_solve(times, index)) if len(times) > 1 else paced(times[0], 0)
    if np.ptp(times) < times[0] / 10 and tokens > 1:
        # Nothing tells when writing began, so all but a plain wait is put down to writing.
        yield paced(times[0] / 10, 0.9 * times[0] / (tokens - 1)) | {"proxy_gzip": True}
    if len(times) < 4:
        return

    first, step, slowing = _solve(times, index, index * prompt + index * (index - 1) / 2)
    if slowing > 0 and step > 0:
        yield paced(first, step) | {"decode_doubles_at_tokens": step / slowing}

    ends = np.cumsum([len(group) for group in arrivals(times)]) - 1
    if 1 < len(ends) < tokens / 2:
        size = round(float(np.median(np.diff(ends, prepend=-1)[:-1])) * tokens / len(times))
        closing = np.minimum((np.arange(len(ends)) + 1) * size, tokens) - 1
        yield paced(*_solve(times[ends], closing)) | {"chunk_tokens": size}

    worst = int(np.diff(times).argmax())
    if np.diff(times)[worst] < 4 * np.median(np.diff(times)):
        return
    later = np.arange(len(times)) > worst
    first, step, pause = _solve(times, index, later)
    at_percent = (index[worst] + 0.5) / max(1, tokens - 1) * 100
    yield paced(first, step) | {"pause_ms": pause, "pause_at_percent": at_percent}

    free = ~later | (times > times[worst + 1] + 10)
    if free.sum() > 1:
        first, step = _solve(times[free], index[free])
        stall = times[worst + 1] - (first + step * (index[worst] + 0.5))
        yield paced(first, step) | {"stall_ms": stall, "stall_at_percent": at_percent}


def lengths_of(prompt_tokens: int | None, reply_tokens: int) -> Values:
    return _within_limits({"prompt_tokens": prompt_tokens or 1, "reply_tokens": reply_tokens})


def _tokens_beside(events: int, tokens: int) -> Column:
    """An event is not a token, so each is set against the token as far through the reply."""
    if events == 1:
        return np.array([tokens - 1.0])
    return np.floor(np.arange(events) * (tokens - 1) / (events - 1) + 0.5)


def typical_miss(seen_ms: Column, simulated_ms: Column) -> float:
    """The root mean square. The page has this too, to follow the sliders."""
    beside = _tokens_beside(len(seen_ms), len(simulated_ms)).astype(int)
    return float(np.sqrt(np.mean((simulated_ms[beside] - seen_ms) ** 2)))


def fit(reply: Reply) -> Values | None:
    """Every setting of the nearest scenario; None if the reply has no observed text to fit."""
    if reply.times != "observed" or not reply.texts:
        return None
    times = np.array([event.at for event in reply.texts], dtype=float)
    lengths = lengths_of(reply.input_tokens, reply.tokens)
    index = _tokens_beside(len(times), lengths["reply_tokens"])

    def error(scenario: Scenario) -> float:
        return typical_miss(times, simulate(scenario).tokens.streaming_ms)

    guesses = _guesses(reply, times, index, lengths["prompt_tokens"])
    plain, *shaped = (Scenario(latency_ms=0, **lengths, **_within_limits(g)) for g in guesses)
    held = [scenario for scenario in shaped if scenario.proxy_gzip]
    best = min(shaped, key=error, default=plain)
    chosen = best if error(best) < _WORTH_A_MECHANISM * error(plain) else plain
    # All at once fits an impossibly fast model just as well, but is far likelier to be held.
    chosen = held[0] if held and chosen.tokens_per_second >= 4000 else chosen
    return {name: value for name, value in chosen.values().items() if name != "preset"}
