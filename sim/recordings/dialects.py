"""Each provider's JSON, streamed or whole, added to a `Reply`."""

from collections.abc import Callable
from datetime import datetime
from typing import Any

from sim.recordings.capture import Event, Reply, readable

Json = dict[str, Any]


class Reading:
    """Takes one reply's JSON objects in order."""

    def __init__(self) -> None:
        self.reply = Reply()
        self.understood = 0
        self.at: float | None = None
        self._first_stamp: datetime | None = None

    def take(self, payload: Json, at: float | None) -> None:
        self.at = at
        if error := payload.get("error"):
            self.note(error=str(error.get("message", error) if isinstance(error, dict) else error))
        if dialect := _dialect_of(payload):
            self.understood += 1
            dialect(self, payload)
            self.note(model=payload.get("model"))

    def say(self, text: str | None, *, thought: bool = False) -> None:
        if not isinstance(text, str | None):
            raise TypeError(text)
        if text:
            (self.reply.thoughts if thought else self.reply.texts).append(Event(self.at, text))

    def note(self, **facts: Any) -> None:
        for name, value in facts.items():
            if value not in (None, ""):
                fact = int(value) if name.endswith("_tokens") else readable(str(value))
                setattr(self.reply, name, fact)

    def stamp(self, iso_time: str) -> None:
        time = datetime.fromisoformat(iso_time)
        self._first_stamp = self._first_stamp or time
        self.at, self.reply.times = (time - self._first_stamp).total_seconds() * 1000, "stamps"


def _dig(payload: Any, *keys: str) -> Any:
    for key in keys:
        payload = payload.get(key) if isinstance(payload, dict) else None
    return payload


def _blocks(reading: Reading, blocks: list[Json]) -> None:
    """Anthropic's content blocks, and Mistral's, whose thinking is a list of text blocks."""
    reading.reply.other_output |= any(block.get("type") == "tool_use" for block in blocks)
    thoughts = [block["thinking"] for block in blocks if "thinking" in block]
    flat = (t if isinstance(t, str) else "".join(b.get("text", "") for b in t) for t in thoughts)
    reading.say("".join(flat), thought=True)
    reading.say("".join(block.get("text", "") for block in blocks))


def _openai_chat(reading: Reading, payload: Json) -> None:
    for choice in payload["choices"] or []:
        if choice.get("index"):
            reading.reply.other_output = True
            continue
        delta = choice.get("delta") or choice.get("message") or {"content": choice.get("text")}
        reading.reply.other_output |= bool(delta.get("tool_calls"))
        reading.say(delta.get("reasoning_content") or delta.get("reasoning"), thought=True)
        if isinstance(content := delta.get("content"), list):
            _blocks(reading, content)
        else:
            reading.say(content or delta.get("refusal"))
        reading.note(stop_reason=choice.get("finish_reason"))
    # llama.cpp gives its own counts under "timings".
    if "prompt_n" in (timings := payload.get("timings") or {}):
        cached = timings.get("cache_n")
        reading.note(
            input_tokens=timings["prompt_n"] + (cached or 0),
            output_tokens=timings.get("predicted_n"),
            cached_tokens=cached,
        )
    if usage := payload.get("usage"):
        reading.note(
            input_tokens=usage.get("prompt_tokens"),
            output_tokens=usage.get("completion_tokens"),
            cached_tokens=_dig(usage, "prompt_tokens_details", "cached_tokens"),
            reasoning_tokens=_dig(usage, "completion_tokens_details", "reasoning_tokens"),
        )


def _openai_responses(reading: Reading, payload: Json) -> None:
    kind = payload["type"].removeprefix("response.")
    if kind in ("output_text.delta", "refusal.delta"):
        reading.say(payload["delta"])
    elif kind in ("reasoning_summary_text.delta", "reasoning_text.delta"):
        reading.say(payload["delta"], thought=True)
    elif kind in ("completed", "incomplete", "failed"):
        response, usage = payload["response"], payload["response"].get("usage")
        reading.note(
            stop_reason=response.get("status"),
            model=response.get("model"),
            error=_dig(response, "error", "message"),
            input_tokens=_dig(usage, "input_tokens"),
            output_tokens=_dig(usage, "output_tokens"),
            cached_tokens=_dig(usage, "input_tokens_details", "cached_tokens"),
            reasoning_tokens=_dig(usage, "output_tokens_details", "reasoning_tokens"),
        )


def _anthropic(reading: Reading, payload: Json) -> None:
    message = payload.get("message") or payload
    delta = payload.get("delta") or payload.get("content_block") or {}
    _blocks(reading, message.get("content") or [delta])
    usage = message.get("usage") or {}
    reading.note(
        stop_reason=delta.get("stop_reason") or message.get("stop_reason"),
        model=message.get("model"),
        cached_tokens=usage.get("cache_read_input_tokens"),
        # The count in message_start is a first instalment, which a cut stream never corrects.
        output_tokens=None if "message" in payload else usage.get("output_tokens"),
    )
    if usage.get("input_tokens") is not None:
        parts = ("input_tokens", "cache_read_input_tokens", "cache_creation_input_tokens")
        reading.note(input_tokens=sum(usage.get(part) or 0 for part in parts))


def _gemini(reading: Reading, payload: Json) -> None:
    for candidate in payload.get("candidates", []):
        if not candidate.get("index"):
            parts = _dig(candidate, "content", "parts") or []
            for thought in (True, False):
                texts = (p.get("text", "") for p in parts if bool(p.get("thought")) == thought)
                reading.say("".join(texts), thought=thought)
            reading.note(stop_reason=candidate.get("finishReason"))
    usage = payload.get("usageMetadata") or {}
    visible, hidden = usage.get("candidatesTokenCount"), usage.get("thoughtsTokenCount")
    reading.note(
        stop_reason=_dig(payload, "promptFeedback", "blockReason"),
        model=payload.get("modelVersion"),
        input_tokens=usage.get("promptTokenCount"),
        cached_tokens=usage.get("cachedContentTokenCount"),
        output_tokens=visible and visible + (hidden or 0),
        reasoning_tokens=hidden,
    )


def _ollama(reading: Reading, payload: Json) -> None:
    if reading.at is None and "created_at" in payload:
        reading.stamp(payload["created_at"])
    message = payload.get("message") or {}
    reading.say(message.get("thinking") or payload.get("thinking"), thought=True)
    reading.say(message.get("content") or payload.get("response"))
    reading.note(
        stop_reason=payload.get("done_reason"),
        input_tokens=payload.get("prompt_eval_count"),
        output_tokens=payload.get("eval_count"),
    )


_ANTHROPIC_TYPES = ("message_start", "message_delta", "content_block_start", "content_block_delta")


def _dialect_of(payload: Json) -> Callable[[Reading, Json], None] | None:
    kind = str(payload.get("type"))
    if "choices" in payload:
        return _openai_chat
    if kind.startswith("response."):
        return _openai_responses
    if kind in _ANTHROPIC_TYPES or (kind == "message" and "stop_reason" in payload):
        return _anthropic
    if payload.keys() & {"candidates", "usageMetadata", "promptFeedback"}:
        return _gemini
    if "done" in payload and payload.keys() & {"message", "response"}:
        return _ollama
    return None
