"""The formats of the servers and the toolkits that people run themselves."""

from sim.recordings.read.dialects.providers import llama_cpp_timings
from sim.recordings.read.update import Json, Update, dig


def ollama(update: Update, payload: Json) -> None:
    message = payload.get("message") or {}
    update.say(message.get("thinking") or payload.get("thinking"), thought=True)
    update.say(message.get("content") or payload.get("response"))
    update.call_tool(message.get("tool_calls"))
    update.note(
        stop_reason=payload.get("done_reason"),
        input_tokens=payload.get("prompt_eval_count"),
        output_tokens=payload.get("eval_count"),
        stamp=payload.get("created_at"),
        finished=payload["done"],
    )


def llama_cpp(update: Update, payload: Json) -> None:
    update.say(payload["content"])
    llama_cpp_timings(update, payload)
    if payload["stop"]:
        limit = "limit" if payload.get("stopped_limit") else None
        update.note(stop_reason=payload.get("stop_type") or limit, finished=True)


def tgi(update: Update, payload: Json) -> None:
    update.say(None if payload["token"].get("special") else payload["token"]["text"])
    details = payload.get("details")
    update.note(
        stop_reason=dig(details, "finish_reason"),
        input_tokens=dig(details, "input_length"),
        output_tokens=dig(details, "generated_tokens"),
        finished=payload.get("generated_text") is not None,
    )


def ai_sdk(update: Update, payload: Json) -> None:
    """The Vercel AI SDK's message stream. `framing` gives its earlier data stream the same form."""
    kind = payload["type"]
    if kind in ("text-delta", "reasoning-delta"):
        text = payload.get("delta", payload.get("textDelta", payload.get("text")))
        update.say(text, thought=kind == "reasoning-delta")
    elif kind == "tool-input-error":
        update.skip([kind])  # an agent may try again, so it is a doubt and no error
    elif kind.startswith("tool-input"):
        update.call_tool(payload.get("inputTextDelta") or payload.get("input") or True)
    elif kind == "abort":
        update.note(stop_reason="abort", stop_detail=payload.get("reason"), closed=True)
    elif kind == "finish":
        usage = payload.get("usage")
        update.note(
            stop_reason=payload.get("finishReason"),
            input_tokens=dig(usage, "promptTokens"),
            output_tokens=dig(usage, "completionTokens"),
            finished=True,
        )
