"""The formats of the model providers, streamed or whole."""

from sim.recordings.read.dialects.reading import Json, Reading, dig


def _blocks(reading: Reading, blocks: list[Json]) -> None:
    """Anthropic's content blocks, and Mistral's, whose thinking is a list of text blocks."""
    for block in blocks:
        kind = str(block.get("type"))
        reading.call_tool(block.get("partial_json") or kind.endswith("tool_use"))
        reading.reply.thinks_unseen |= kind.endswith("thinking")
    thoughts = [block["thinking"] for block in blocks if "thinking" in block]
    flat = (t if isinstance(t, str) else "".join(b.get("text", "") for b in t) for t in thoughts)
    reading.say("".join(flat), thought=True)
    reading.say("".join(block.get("text", "") for block in blocks))


def _openai_usage(reading: Reading, usage: Json) -> None:
    prompt, output = usage.get("prompt_tokens"), usage.get("completion_tokens")
    hidden = dig(usage, "completion_tokens_details", "reasoning_tokens")
    # xAI leaves the reasoning out of the completion, as its total shows.
    if prompt and output and hidden and usage.get("total_tokens") == prompt + output + hidden:
        output += hidden
    cached = dig(usage, "prompt_tokens_details", "cached_tokens")
    reading.note(
        input_tokens=prompt, output_tokens=output, cached_tokens=cached, reasoning_tokens=hidden
    )


def llama_cpp_timings(reading: Reading, payload: Json) -> None:
    if "prompt_n" in (timings := payload.get("timings") or {}):
        cached = timings.get("cache_n")
        reading.note(
            input_tokens=timings["prompt_n"] + (cached or 0),
            output_tokens=timings.get("predicted_n"),
            cached_tokens=cached,
        )


def openai_chat(reading: Reading, payload: Json) -> None:
    for choice in payload["choices"] or []:
        if choice.get("index"):
            reading.reply.other_choices = True
            continue
        delta = choice.get("delta") or choice.get("message") or {"content": choice.get("text")}
        for call in delta.get("tool_calls") or []:
            reading.call_tool(dig(call, "function", "arguments") or call)
        reading.call_tool(delta.get("function_call"))
        reading.say(delta.get("reasoning_content") or delta.get("reasoning"), thought=True)
        if isinstance(content := delta.get("content"), list):
            _blocks(reading, content)
        else:
            reading.say(content or delta.get("refusal"))
        reading.note(stop_reason=choice.get("finish_reason"))
        reading.fail(choice.get("error"))
    llama_cpp_timings(reading, payload)
    _openai_usage(reading, payload.get("usage") or dig(payload, "x_groq", "usage") or {})
    reading.fail(dig(payload, "x_groq", "error"))


def _openai_response(reading: Reading, response: Json) -> None:
    usage = response.get("usage")
    reading.note(
        stop_reason=response.get("status"),
        stop_detail=dig(response, "incomplete_details", "reason"),
        model=response.get("model"),
        input_tokens=dig(usage, "input_tokens"),
        output_tokens=dig(usage, "output_tokens"),
        cached_tokens=dig(usage, "input_tokens_details", "cached_tokens"),
        reasoning_tokens=dig(usage, "output_tokens_details", "reasoning_tokens"),
    )
    reading.fail(response.get("error"))
    reading.close()


def openai_responses(reading: Reading, payload: Json) -> None:
    if payload.get("object") == "response":
        for item in payload["output"]:
            reading.call_tool(item["type"].endswith("_call"))
            if item["type"] == "message":
                _blocks(reading, item["content"])
        return _openai_response(reading, payload)
    kind = payload["type"].removeprefix("response.")
    if kind in ("output_text.delta", "refusal.delta"):
        reading.say(payload["delta"])
    elif kind == "output_text.done":
        reading.confirm(payload["text"])
    elif kind in ("reasoning_summary_text.delta", "reasoning_text.delta"):
        reading.say(payload["delta"], thought=True)
    elif kind in ("completed", "incomplete", "failed"):
        _openai_response(reading, payload["response"])
    elif "_call" in kind or str(dig(payload, "item", "type")).endswith("_call"):
        reading.call_tool(payload.get("delta") or payload)
    return None


def anthropic(reading: Reading, payload: Json) -> None:
    message = payload.get("message") or payload
    delta = payload.get("delta") or payload.get("content_block") or {}
    _blocks(reading, message.get("content") or [delta])
    reading.say(payload.get("completion"))  # its earlier API
    usage = message.get("usage") or {}
    reading.note(
        stop_reason=delta.get("stop_reason") or message.get("stop_reason"),
        model=message.get("model"),
        cached_tokens=usage.get("cache_read_input_tokens"),
        # The count in message_start is a first instalment, which a cut stream never corrects.
        output_tokens=None if "message" in payload else usage.get("output_tokens"),
        reasoning_tokens=dig(usage, "output_tokens_details", "thinking_tokens"),
    )
    if usage.get("input_tokens") is not None:
        parts = ("input_tokens", "cache_read_input_tokens", "cache_creation_input_tokens")
        reading.note(input_tokens=sum(usage.get(part) or 0 for part in parts))
    if payload.get("type") in ("message_stop", "message"):
        reading.close()


def _note_apart(reading: Reading, visible: int | None, hidden: int | None) -> None:
    """Google counts the reasoning apart from the text."""
    reading.note(output_tokens=visible and visible + (hidden or 0), reasoning_tokens=hidden)


def gemini(reading: Reading, payload: Json) -> None:
    for candidate in payload.get("candidates", []):
        if candidate.get("index"):
            reading.reply.other_choices = True
            continue
        parts = dig(candidate, "content", "parts") or []
        for thought in (True, False):
            texts = (p.get("text", "") for p in parts if bool(p.get("thought")) == thought)
            reading.say("".join(texts), thought=thought)
        reading.call_tool(any("functionCall" in part for part in parts))
        reading.note(stop_reason=candidate.get("finishReason"))
    usage = payload.get("usageMetadata") or {}
    _note_apart(reading, usage.get("candidatesTokenCount"), usage.get("thoughtsTokenCount"))
    reading.note(
        stop_reason=dig(payload, "promptFeedback", "blockReason"),
        model=payload.get("modelVersion"),
        input_tokens=usage.get("promptTokenCount"),
        cached_tokens=usage.get("cachedContentTokenCount"),
    )


def gemini_interactions(reading: Reading, payload: Json) -> None:
    delta = payload.get("delta") or {}
    reading.say(delta.get("text") if delta.get("type") == "text" else None)
    reading.say(dig(delta, "content", "text"), thought=True)
    kind = str(delta.get("type") or dig(payload, "step", "type"))
    reading.call_tool(kind.endswith("_call") or kind.startswith("arguments"))
    reading.note(model=dig(payload, "interaction", "model"))
    if payload["event_type"] in ("interaction.completed", "interaction.complete"):
        usage = dig(payload, "interaction", "usage") or {}
        _note_apart(reading, usage.get("total_output_tokens"), usage.get("total_thought_tokens"))
        reading.note(
            stop_reason=dig(payload, "interaction", "status"),
            input_tokens=usage.get("total_input_tokens"),
            cached_tokens=usage.get("total_cached_tokens"),
        )
        reading.close()


def cohere_1(reading: Reading, payload: Json) -> None:
    kind = payload["event_type"]
    reading.say(payload["text"] if kind == "text-generation" else None)
    reading.call_tool(kind.startswith("tool-calls"))
    if kind == "stream-end":
        usage = dig(payload, "response", "meta", "billed_units")
        reading.note(
            stop_reason=payload.get("finish_reason"),
            input_tokens=dig(usage, "input_tokens"),
            output_tokens=dig(usage, "output_tokens"),
        )
        reading.close()


def cohere_2(reading: Reading, payload: Json) -> None:
    delta, kind = payload.get("delta"), payload["type"]
    message = dig(delta, "message")
    reading.say(dig(message, "content", "thinking") or dig(message, "tool_plan"), thought=True)
    reading.say(dig(message, "content", "text"))
    reading.call_tool(kind.startswith("tool-call"))
    if kind == "message-end":
        usage = dig(delta, "usage", "billed_units")
        reading.note(
            stop_reason=dig(delta, "finish_reason"),
            input_tokens=dig(usage, "input_tokens"),
            output_tokens=dig(usage, "output_tokens"),
        )
        reading.fail(dig(delta, "error"))
        reading.close()


def bedrock(reading: Reading, payload: Json) -> None:
    delta, usage = dig(payload, "contentBlockDelta", "delta"), dig(payload, "metadata", "usage")
    reading.say(dig(delta, "reasoningContent", "text"), thought=True)
    reading.say(dig(delta, "text"))
    reading.call_tool(
        dig(delta, "toolUse") or dig(payload, "contentBlockStart", "start", "toolUse")
    )
    reading.note(
        stop_reason=dig(payload, "messageStop", "stopReason"),
        input_tokens=dig(usage, "inputTokens"),
        output_tokens=dig(usage, "outputTokens"),
    )


def watsonx(reading: Reading, payload: Json) -> None:
    result = payload["results"][0]
    reading.say(result["generated_text"])
    reading.note(
        model=payload.get("model_id"), input_tokens=result.get("input_token_count") or None
    )
    if result.get("stop_reason") != "not_finished":
        reading.note(
            stop_reason=result.get("stop_reason"), output_tokens=result.get("generated_token_count")
        )
