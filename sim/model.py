"""What the model will write, and when. The arithmetic is in `docs/model.md`."""

from bisect import bisect_left
from collections.abc import Callable
from itertools import accumulate
from math import inf
from typing import Any

import numpy as np

from sim.scenario import Scenario

_MOST_SUMMARIES = 100
_TOKENS_FOR_A_SUMMARY = 40


def _budget(s: Scenario) -> tuple[int, int, str]:
    """The reasoning tokens, the reply tokens and the stop reason."""
    if 0 < s.context_window <= s.prompt_tokens:
        return 0, 0, "prompt_too_long"
    ends = [
        (s.reasoning_tokens + s.refusal_at_token if s.refusal_at_token else inf, "refusal"),
        (s.reasoning_tokens + s.reply_tokens, "tool_use" if s.tool_use else "end_turn"),
        (s.max_tokens or inf, "max_tokens"),
        (s.context_window - s.prompt_tokens if s.context_window else inf, "context_window"),
    ]
    tokens, reason = min(ends, key=lambda end: end[0])
    reasoning = min(s.reasoning_tokens, int(tokens))
    return reasoning, int(tokens) - reasoning, reason


def _at_percent(percent: float, tokens: int, written: Callable[[int], float]) -> float:
    """An instant in the span of writing. One that falls on a token does so exactly."""
    first = written(0)
    last = written(tokens - 1)
    instant = first + percent / 100 * (last - first)
    rounding = last * 1e-13
    near = written(min(tokens - 1, bisect_left(range(tokens), instant - rounding, key=written)))
    return near if abs(near - instant) <= rounding else instant


class Model:
    """Instants come from the index, so no error builds up and hidden tokens cost no loop."""

    def __init__(self, s: Scenario) -> None:
        self.reasoning, self.tokens, self.stop_reason = _budget(s)
        self.refuses_prompt = self.stop_reason == "prompt_too_long"
        self.cached: int = min(s.cached_tokens, s.prompt_tokens - 1) if s.kv_cache else 0
        self._prompt = float(s.prompt_tokens)
        self._slowdown = 1 + s.other_requests / s.batch_doubles_at_requests
        self._rate = s.tokens_per_second
        self._prefill_rate = s.prefill_tokens_per_second
        self._prefill_doubles = s.prefill_doubles_at_tokens or inf
        self._decode_doubles = s.decode_doubles_at_tokens or inf
        self._kv_cache = s.kv_cache

        prompt = self._prompt
        cached = float(self.cached)
        prefill_ms = self._reading_ms(prompt - cached, prompt * prompt - cached * cached)
        # The phases before the first token, in order, and how long each takes.
        waits = {
            "network": s.latency_ms,
            "queue": 0 if self.refuses_prompt else s.queue_ms,
            "prefill": 0 if self.refuses_prompt else prefill_ms,
        }
        self.wait_ends: dict[str, float] = dict(zip(waits, accumulate(waits.values()), strict=True))
        self.prefill_ended = self.wait_ends["prefill"]

        self._pause_start = inf
        self._pause_ms = s.pause_ms
        if s.pause_ms and self.tokens:
            self._pause_start = self.at_percent(s.pause_at_percent)
        self.ended = self.written(self.tokens - 1) if self.tokens else self.reasoning_ended

    def _reading_ms(self, tokens: Any, squares: Any) -> Any:
        work = tokens + squares / (2 * self._prefill_doubles)
        return work * self._slowdown * 1000 / self._prefill_rate

    def after_steps(self, steps: float) -> float:
        """When the token is written that follows this many steps, hidden ones included."""
        return float(self._after(steps))

    def _after(self, steps: Any) -> Any:
        """Takes a number of steps, or an array of them."""
        prompt = self._prompt
        contexts = steps * prompt + steps * (steps - 1) / 2
        ms = (steps + contexts / self._decode_doubles) * self._slowdown * 1000 / self._rate
        if not self._kv_cache:
            growth = prompt * steps * (steps - 1) + (steps - 1) * steps * (2 * steps - 1) / 6
            ms += self._reading_ms(contexts, steps * prompt * prompt + growth)
        return self.prefill_ended + ms

    @property
    def reasoning_ended(self) -> float:
        return self.after_steps(float(max(0, self.reasoning - (not self.tokens))))

    def written(self, index: int) -> float:
        instant = self.after_steps(float(self.reasoning + index))
        return instant + self._pause_ms if instant > self._pause_start else instant

    def all_written(self) -> list[float]:
        """`written` for every token, many times faster than one by one."""
        instants = self._after(self.reasoning + np.arange(self.tokens, dtype=float))
        paused = np.where(instants > self._pause_start, instants + self._pause_ms, instants)
        written: list[float] = paused.tolist()
        return written

    def at_percent(self, percent: float) -> float:
        return _at_percent(percent, self.tokens, self.written)

    def phase_ends(self) -> list[tuple[str, float]]:
        """Each phase and its end, if nobody cancels the request."""
        ends = list(self.wait_ends.items())
        if self.reasoning:
            ends.append(("reasoning", self.reasoning_ended))
        if self._pause_start < self.ended:  # a pause after the last token moves nothing
            ends += [("writing", self._pause_start), ("pause", self._pause_start + self._pause_ms)]
        if self.tokens:
            ends.append(("writing", self.ended))
        return ends

    def summaries(self) -> list[float]:
        """When each summary of the reasoning is ready. However long it is, they are few."""
        count = min(_MOST_SUMMARIES, -(-self.reasoning // _TOKENS_FOR_A_SUMMARY))
        return [self.after_steps(float(each * self.reasoning // count)) for each in range(count)]

    def reasoned_by(self, instant: float) -> int:
        steps = range(self.reasoning)
        return bisect_left(steps, True, key=lambda step: self.after_steps(float(step)) > instant)
