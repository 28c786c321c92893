"""The formats of the model providers, streamed or whole."""

from sim.recordings.read.fields import fields_of
from sim.recordings.read.update import Json, Update, dig

_CHAT_FIELDS = {
    "role",
    "content",
    "refusal",
    "annotations",
    "tool_calls",
    "function_call",
    "reasoning",
    "reasoning_content",
    "reasoning_details",
}
_ANTHROPIC_DELTAS = {
    f"{name}_delta" for name in ("text", "thinking", "signature", "input_json", "citations")
}
_GEMINI_TOOL_PARTS = ("functionCall", "executableCode", "toolCall")
_GEMINI_PARTS = {"text", "thought", "thoughtSignature", "codeExecutionResult", *_GEMINI_TOOL_PARTS}


def _skip_the_rest(update: Update, parts: Json, known: set[str]) -> None:
    """Beside output, a field of the server's own is taken to describe that output."""
    if not update.has_output:
        others = fields_of({name: part for name, part in parts.items() if name not in known})
        update.skip(list(others))


def _blocks(update: Update, blocks: list[Json]) -> None:
    """Anthropic's content blocks, and Mistral's, whose thinking is a list of text blocks."""
    for block in blocks:
        kind = str(block.get("type"))
        update.call_tool(block.get("partial_json") or kind.endswith("tool_use"))
        update.call_tool(block.get("input"))
        update.note(thinks_unseen=kind.endswith("thinking"))
        if kind.endswith("_delta") and kind not in _ANTHROPIC_DELTAS:
            update.skip([kind])
    thoughts = [block["thinking"] for block in blocks if "thinking" in block]
    flat = (t if isinstance(t, str) else "".join(b.get("text", "") for b in t) for t in thoughts)
    update.say("".join(flat), thought=True)
    update.say("".join(block.get("text", "") for block in blocks))


def _openai_usage(update: Update, usage: Json) -> None:
    prompt = usage.get("prompt_tokens")
    output = usage.get("completion_tokens")
    hidden = dig(usage, "completion_tokens_details", "reasoning_tokens")
    # xAI leaves the reasoning out of the completion, as its total shows.
    if prompt and output and hidden and usage.get("total_tokens") == prompt + output + hidden:
        output += hidden
    cached = dig(usage, "prompt_tokens_details", "cached_tokens")
    update.note(
        input_tokens=prompt, output_tokens=output, cached_tokens=cached, reasoning_tokens=hidden
    )


def llama_cpp_timings(update: Update, payload: Json) -> None:
    if "prompt_n" in (timings := payload.get("timings") or {}):
        cached = timings.get("cache_n")
        update.note(
            input_tokens=timings["prompt_n"] + (cached or 0),
            output_tokens=timings.get("predicted_n"),
            cached_tokens=cached,
        )


def _chat_reasoning(update: Update, delta: Json) -> None:
    thought = delta.get("reasoning_content") or delta.get("reasoning")
    if not thought and (details := delta.get("reasoning_details")):
        thought = "".join(each.get("text") or each.get("summary") or "" for each in details)
        update.note(thinks_unseen=not thought)
    update.say(thought, thought=True)


def openai_chat(update: Update, payload: Json) -> None:
    for choice in payload.get("choices") or []:
        if choice.get("index"):
            update.note(other_choices=True)
            continue
        delta = choice.get("delta") or choice.get("message") or {"content": choice.get("text")}
        for call in delta.get("tool_calls") or []:
            update.call_tool(dig(call, "function", "arguments") or True)
        if call := delta.get("function_call"):
            update.call_tool(call.get("arguments") or True)
        _chat_reasoning(update, delta)
        if isinstance(content := delta.get("content"), list):
            _blocks(update, content)
        else:
            update.say(content or delta.get("refusal"))
        if reason := choice.get("finish_reason"):
            update.note(stop_reason=reason)
        elif not update.has_output:
            update.note(may_open=bool(delta.get("role")))
            _skip_the_rest(update, delta, _CHAT_FIELDS)
        update.note(id=payload.get("id"))
        update.fail(choice.get("error"))
    llama_cpp_timings(update, payload)
    groq = payload.get("x_groq") or {}
    if usage := payload.get("usage") or groq.get("usage"):
        _openai_usage(update, usage)
    update.fail(groq.get("error"))


def _openai_response(update: Update, response: Json) -> None:
    usage = response.get("usage")
    update.note(
        stop_reason=response.get("status"),
        stop_detail=dig(response, "incomplete_details", "reason"),
        model=response.get("model"),
        input_tokens=dig(usage, "input_tokens"),
        output_tokens=dig(usage, "output_tokens"),
        cached_tokens=dig(usage, "input_tokens_details", "cached_tokens"),
        reasoning_tokens=dig(usage, "output_tokens_details", "reasoning_tokens"),
    )
    update.fail(response.get("error"))
    update.note(closed=True)


def _is_a_call(item: Json | None) -> bool:
    return str(dig(item, "type")).endswith(("_call", "_approval_request"))


def openai_responses(update: Update, payload: Json) -> None:
    if payload.get("object") == "response":
        for item in payload["output"]:
            update.call_tool(_is_a_call(item))
            if item["type"] == "message":
                _blocks(update, item["content"])
        return _openai_response(update, payload)
    kind = payload["type"].removeprefix("response.")
    if kind in ("output_text.delta", "refusal.delta"):
        update.say(payload["delta"])
    elif kind == "output_text.done":
        update.note(whole_text=payload["text"])
    elif kind in ("reasoning_summary_text.delta", "reasoning_text.delta"):
        update.say(payload["delta"], thought=True)
    elif kind in ("completed", "incomplete", "failed"):
        _openai_response(update, payload["response"])
    elif "_call" in kind or _is_a_call(payload.get("item")):
        update.call_tool(payload.get("delta") or payload.get("arguments") or True)
    elif kind.endswith(".delta"):
        update.skip([payload["type"]])
    else:
        update.note(thinks_unseen=bool(dig(payload, "item", "encrypted_content")))
    return None


def anthropic(update: Update, payload: Json) -> None:
    message = payload.get("message") or payload
    delta = payload.get("delta") or payload.get("content_block") or {}
    _blocks(update, message.get("content") or [delta])
    update.say(payload.get("completion"))  # its earlier API
    usage = message.get("usage") or {}
    update.note(
        stop_reason=delta.get("stop_reason") or message.get("stop_reason"),
        model=message.get("model"),
        cached_tokens=usage.get("cache_read_input_tokens"),
        # The count in message_start is a first instalment, which a cut stream never corrects.
        output_tokens=None if "message" in payload else usage.get("output_tokens"),
        reasoning_tokens=dig(usage, "output_tokens_details", "thinking_tokens"),
    )
    if usage.get("input_tokens") is not None:
        parts = ("input_tokens", "cache_read_input_tokens", "cache_creation_input_tokens")
        update.note(input_tokens=sum(usage.get(part) or 0 for part in parts))
    if payload.get("type") in ("message_stop", "message"):
        update.note(closed=True)


def _note_apart(update: Update, visible: int | None, hidden: int | None) -> None:
    """Google counts the reasoning apart from the text."""
    update.note(output_tokens=visible and visible + (hidden or 0), reasoning_tokens=hidden)


def gemini(update: Update, payload: Json) -> None:
    for candidate in payload.get("candidates", []):
        if candidate.get("index"):
            update.note(other_choices=True)
            continue
        parts = dig(candidate, "content", "parts") or []
        for thought in (True, False):
            texts = (p.get("text", "") for p in parts if bool(p.get("thought")) == thought)
            update.say("".join(texts), thought=thought)
        for part in parts:
            update.call_tool([part[name] for name in _GEMINI_TOOL_PARTS if name in part])
            _skip_the_rest(update, part, _GEMINI_PARTS)
        update.note(stop_reason=candidate.get("finishReason"))
    usage = payload.get("usageMetadata") or {}
    _note_apart(update, usage.get("candidatesTokenCount"), usage.get("thoughtsTokenCount"))
    update.note(
        stop_reason=dig(payload, "promptFeedback", "blockReason"),
        model=payload.get("modelVersion"),
        input_tokens=usage.get("promptTokenCount"),
        cached_tokens=usage.get("cachedContentTokenCount"),
    )


def gemini_interactions(update: Update, payload: Json) -> None:
    delta = payload.get("delta") or {}
    update.say(delta.get("text") if delta.get("type") == "text" else None)
    update.say(dig(delta, "content", "text"), thought=True)
    kind = str(delta.get("type") or dig(payload, "step", "type"))
    update.call_tool(kind.endswith("_call") or kind.startswith("arguments"))
    update.note(model=dig(payload, "interaction", "model"), thinks_unseen="thought" in kind)
    if payload["event_type"] in ("interaction.completed", "interaction.complete"):
        usage = dig(payload, "interaction", "usage") or {}
        _note_apart(update, usage.get("total_output_tokens"), usage.get("total_thought_tokens"))
        update.note(
            stop_reason=dig(payload, "interaction", "status"),
            input_tokens=usage.get("total_input_tokens"),
            cached_tokens=usage.get("total_cached_tokens"),
        )
        update.note(closed=True)


def cohere_1(update: Update, payload: Json) -> None:
    kind = payload["event_type"]
    update.say(payload["text"] if kind == "text-generation" else None)
    update.call_tool(kind.startswith("tool-calls"))
    if kind == "stream-end":
        usage = dig(payload, "response", "meta", "billed_units")
        update.note(
            stop_reason=payload.get("finish_reason"),
            input_tokens=dig(usage, "input_tokens"),
            output_tokens=dig(usage, "output_tokens"),
        )
        update.note(closed=True)


def cohere_2(update: Update, payload: Json) -> None:
    delta = payload.get("delta")
    kind = payload["type"]
    message = dig(delta, "message")
    update.say(dig(message, "content", "thinking") or dig(message, "tool_plan"), thought=True)
    update.say(dig(message, "content", "text"))
    if kind.startswith("tool-call"):
        update.call_tool(dig(message, "tool_calls", "function", "arguments") or True)
    if kind == "message-end":
        usage = dig(delta, "usage", "billed_units")
        update.note(
            stop_reason=dig(delta, "finish_reason"),
            input_tokens=dig(usage, "input_tokens"),
            output_tokens=dig(usage, "output_tokens"),
        )
        update.fail(dig(delta, "error"))
        update.note(closed=True)


def bedrock(update: Update, payload: Json) -> None:
    delta = dig(payload, "contentBlockDelta", "delta")
    usage = dig(payload, "metadata", "usage")
    update.say(dig(delta, "reasoningContent", "text"), thought=True)
    update.say(dig(delta, "text"))
    update.call_tool(dig(delta, "toolUse", "input"))
    update.call_tool(bool(dig(payload, "contentBlockStart", "start", "toolUse")))
    _skip_the_rest(update, delta or {}, {"reasoningContent", "toolUse", "toolResult", "citation"})
    update.note(
        thinks_unseen=bool(dig(delta, "reasoningContent")),
        stop_reason=dig(payload, "messageStop", "stopReason"),
        input_tokens=dig(usage, "inputTokens"),
        output_tokens=dig(usage, "outputTokens"),
    )


def watsonx(update: Update, payload: Json) -> None:
    result = payload["results"][0]
    update.say(result["generated_text"])
    update.note(model=payload.get("model_id"), input_tokens=result.get("input_token_count") or None)
    if result.get("stop_reason") != "not_finished":
        update.note(
            stop_reason=result.get("stop_reason"), output_tokens=result.get("generated_token_count")
        )
