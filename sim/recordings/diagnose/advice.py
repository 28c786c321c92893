"""The likely causes of a finding, by what the headers and the usage show, the likeliest first."""

from collections.abc import Mapping

from sim.formats import duration
from sim.recordings.capture import Capture, Reply
from sim.words import say

_LONG_PROMPT_TOKENS = 4000
_MOST_GUESSED_TOKENS = 10
IDLE_MS = 1000
"""A cut that follows this much silence may be a timeout."""


def said(causes: Mapping[str, object], **holes: object) -> str:
    return " ".join(
        say(f"markup.advice.{name}", **holes) for name, holds in causes.items() if holds
    )


def for_holding(reply: Reply, lump_tokens: float | None = None) -> str:
    in_lumps = lump_tokens is not None
    headers = {name: value.lower() for name, value in reply.headers.items()}
    server = headers.get("server", "")
    packed = reply.encoding
    is_nginx = "nginx" in server or "openresty" in server
    is_express = "express" in headers.get("x-powered-by", "")
    is_python = any(name in server for name in ("uvicorn", "hypercorn", "daphne"))
    is_one_body = len(reply.output) <= 2 and "application/json" in headers.get("content-type", "")
    is_large_events = in_lumps and reply.format != "text" and reply.tokens > 4 * len(reply.texts)
    causes = {
        "one_body": is_one_body,
        "large_events": is_large_events,
        "speculative": lump_tokens and lump_tokens <= _MOST_GUESSED_TOKENS and not packed,
        "compression": packed,
        "express": packed and is_express,
        "starlette": packed and is_python,
        "nginx_gzip": packed and is_nginx,
        "any_compressor": packed and not (is_express or is_python or is_nginx),
        "whole_body": "content-length" in headers and not is_one_body,
        "nginx": is_nginx,
        "cache": headers.keys() & {"via", "x-cache", "cf-cache-status"},
        "any_buffer": not (packed or is_nginx or is_one_body or is_large_events),
        "filter": in_lumps,
        "next_hop": True,
    }
    return said(causes, encoding=packed or "")


def for_a_slow_start(reply: Reply, capture: Capture, wait: float) -> str:
    reasons = reply.reasoning_tokens or reply.thinks_unseen
    second = capture.buffered and not capture.buffered.error and capture.buffered.total_ms
    is_late = (reply.first_byte_ms or 0) > wait / 2
    is_long = (reply.input_tokens or 0) - (reply.cached_tokens or 0) >= _LONG_PROMPT_TOKENS
    causes = {
        "reasoning": reasons,
        "cold": not reasons and second and second < wait / 2,
        "long_prompt": is_long,
        "late_headers": not reasons and is_late,
        "any_wait": not reasons,
        "show_waiting": True,
    }
    return said(causes, count=reply.input_tokens or 0, time=duration(second or 0))


def for_an_error(reply: Reply) -> str:
    status = reply.status or 0
    is_timeout = status in (408, 504, 524) or (status == 502 and (reply.total_ms or 0) >= IDLE_MS)
    causes = {
        "idle": is_timeout,
        "trace": reply.format == "trace",
        "signed_out": reply.format == "page" or 300 <= status < 400 or status in (401, 403),
        "rate_limit": status == 429,
        "refused": status >= 300,
        "in_stream": True,
    }
    return say(f"markup.advice.{next(name for name, holds in causes.items() if holds)}")
