"""The formats of the servers and the toolkits that people run themselves."""

from sim.recordings.read.dialects.providers import llama_cpp_timings
from sim.recordings.read.dialects.reading import Json, Reading, dig


def ollama(reading: Reading, payload: Json) -> None:
    if reading.at is None and "created_at" in payload:
        reading.stamp(payload["created_at"])
    message = payload.get("message") or {}
    reading.say(message.get("thinking") or payload.get("thinking"), thought=True)
    reading.say(message.get("content") or payload.get("response"))
    reading.call_tool(message.get("tool_calls"))
    reading.note(
        stop_reason=payload.get("done_reason"),
        input_tokens=payload.get("prompt_eval_count"),
        output_tokens=payload.get("eval_count"),
    )
    if payload["done"]:
        reading.close()


def llama_cpp(reading: Reading, payload: Json) -> None:
    reading.say(payload["content"])
    llama_cpp_timings(reading, payload)
    if payload["stop"]:
        reading.note(
            stop_reason=payload.get("stop_type")
            or (payload.get("stopped_limit") and "limit")
            or None
        )
        reading.close()


def tgi(reading: Reading, payload: Json) -> None:
    reading.say(None if payload["token"].get("special") else payload["token"]["text"])
    details = payload.get("details")
    reading.note(
        stop_reason=dig(details, "finish_reason"),
        input_tokens=dig(details, "input_length"),
        output_tokens=dig(details, "generated_tokens"),
    )
    if payload.get("generated_text") is not None:
        reading.close()


def ai_sdk(reading: Reading, payload: Json) -> None:
    """The Vercel AI SDK's message stream. `framing` gives its earlier data stream the same form."""
    kind = payload["type"]
    if kind in ("text-delta", "reasoning-delta"):
        text = payload.get("delta", payload.get("textDelta", payload.get("text")))
        reading.say(text, thought=kind == "reasoning-delta")
    elif kind.startswith("tool-input"):
        reading.call_tool(payload.get("inputTextDelta") or payload)
    elif kind == "finish":
        usage = payload.get("usage")
        reading.note(
            stop_reason=payload.get("finishReason"),
            input_tokens=dig(usage, "promptTokens"),
            output_tokens=dig(usage, "completionTokens"),
        )
        reading.close()
