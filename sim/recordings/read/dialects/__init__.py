"""Tells which format an event's JSON is in."""

import re
from collections.abc import Callable
from typing import Any

from sim.recordings.read.dialects import providers, servers
from sim.recordings.read.update import Json, Update, dig

Dialect = Callable[[Update, Json], None]


def _adds_nothing(update: Update, payload: Json) -> None:
    """For the events that a format has, and that hold none of the reply."""


_BY_TYPE: dict[str, Dialect] = {
    r"response\..+": providers.openai_responses,
    r"message_(start|delta|stop)|content_block_(start|delta)": providers.anthropic,
    r"message-(start|end)|content-(start|delta)": providers.cohere_2,
    r"tool-(plan-delta|call-start|call-delta)": providers.cohere_2,
    r"(text|reasoning)-(start|delta)|tool-input-.+|finish|abort": servers.ai_sdk,
    r"content_block_stop": _adds_nothing,
    r"(content|tool-call)-end|citation-(start|end)": _adds_nothing,
    r"start|(start|finish)-step|(text|reasoning)-end|message-metadata|file": _adds_nothing,
    r"(tool-output|tool-approval|source|data)-.+": _adds_nothing,
}
_BY_EVENT_TYPE: dict[str, Dialect] = {
    r"(interaction|step|content)\..+": providers.gemini_interactions,
    r"stream-(start|end)|text-generation|tool-calls-.+": providers.cohere_1,
    r"citation-generation|search-.+": _adds_nothing,
}
_BEDROCK = {
    "messageStart",
    "messageStop",
    "contentBlockStart",
    "contentBlockDelta",
    "contentBlockStop",
}
_OPENINGS = (
    "message_start",
    "message-start",
    "response.created",
    "stream-start",
    "interaction.created",
)


def _named(table: dict[str, Dialect], name: object) -> Dialect | None:
    return next((each for names, each in table.items() if re.fullmatch(names, str(name))), None)


def _by_shape(payload: Json) -> Dialect | None:
    has = payload.keys()
    if has & {"candidates", "usageMetadata", "promptFeedback"}:
        return providers.gemini
    if isinstance(payload.get("done"), bool) and has & {"message", "response"}:
        return servers.ollama
    if "stop_reason" in has and (payload.get("type") == "message" or "completion" in has):
        return providers.anthropic
    if payload.get("object") == "response":
        return providers.openai_responses
    if isinstance(payload.get("stop"), bool) and "content" in has:
        return servers.llama_cpp
    if dig(payload, "token", "text") is not None:
        return servers.tgi
    if has & _BEDROCK or dig(payload, "metadata", "usage", "outputTokens") is not None:
        return providers.bedrock
    return providers.watsonx if dig(payload, "results", "0", "generated_text") is not None else None


def dialect_of(payload: Json) -> Dialect | None:
    if "choices" in payload or str(payload.get("object")).endswith("completion.chunk"):
        return providers.openai_chat
    return (
        ("type" in payload and _named(_BY_TYPE, payload["type"]))
        or ("event_type" in payload and _named(_BY_EVENT_TYPE, payload["event_type"]))
        or _by_shape(payload)
    )


def opens_a_reply(payload: Json) -> bool:
    return payload.get("type", payload.get("event_type")) in _OPENINGS or "messageStart" in payload


def error_in(payload: Json) -> Any:
    """Servers report an error in much the same ways, whatever their format."""
    if "error" in map(payload.get, ("type", "object", "event", "event_type")):
        return payload.get("error") or payload.get("errorText") or payload
    first = next(iter(payload), "")  # Bedrock names an event for its exception
    return payload[first] if first.endswith("Exception") else payload.get("error")
