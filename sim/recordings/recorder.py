"""Sends one request, and notes the time of every read."""

import codecs
import json
import time
from contextlib import suppress
from itertools import accumulate
from typing import Any

import httpx2

from sim import InputError
from sim.recordings.endpoint import Endpoint
from sim.recordings.recording import Exchange

INTERRUPTED = "stopped with Ctrl-C"
# Both exchanges together, as JSON, stay within what can be read back.
_MOST_BYTES = 15 * 10**6


def _refusal(response: httpx2.Response, endpoint: Endpoint) -> InputError:
    said = endpoint.without_key(next(response.iter_text(2000), ""))
    with suppress(ValueError, KeyError, TypeError):
        error = json.loads(said)["error"]
        said = str(error["message"] if isinstance(error, dict) else error)
    status = response.status_code
    if response.is_redirect:
        hint, said = (
            "A redirect is not followed, so that a key goes nowhere else. Give the final URL.",
            "",
        )
    elif status in (401, 403):
        # Providers quote a part of the key that they refuse.
        hint = (
            "The key was refused."
            if endpoint.key
            else "No key was sent: name its variable with --key-env."
        )
        said = "" if endpoint.key else said
    elif status == 429:
        wait = response.headers.get("retry-after", "")
        hint = (
            "That is a rate limit or a spent quota." + f" Try again in {wait} s." * wait.isdecimal()
        )
    else:
        hint = "Check the URL, --model and --api." if status < 500 else "The fault is the server's."
    words = f" It said: {said.strip()[:200]!r}" if said.strip() else ""
    name = httpx2.codes.get_reason_phrase(status)
    return InputError(f"{endpoint.url.host} answered {status} {name}. {hint}{words}")


def _read(response: httpx2.Response, exchange: Exchange, sent: float) -> None:
    """Nothing is parsed here, so that a read's time is that of its arrival."""
    decoder = codecs.getincrementaldecoder("utf-8")("replace")
    counted = unpacked = 0
    for chunk in response.iter_bytes():
        at = round((time.perf_counter() - sent) * 1000, 2)
        exchange.reads.append((at, response.num_bytes_downloaded - counted, decoder.decode(chunk)))
        counted, unpacked = response.num_bytes_downloaded, unpacked + len(chunk)
        if unpacked > _MOST_BYTES:
            exchange.cut_short = f"it passed the limit of {_MOST_BYTES // 10**6} MB"
            return


def _without_key(exchange: Exchange, endpoint: Endpoint) -> None:
    whole = endpoint.without_key("".join(text for *_, text in exchange.reads))
    ends = accumulate(len(text) for *_, text in exchange.reads)
    exchange.reads = [
        (at, size, whole[end - len(text) : end])
        for (at, size, text), end in zip(exchange.reads, ends, strict=True)
    ]


def exchange_with(endpoint: Endpoint, body: dict[str, Any], timeout_s: float) -> Exchange:
    """Once a reply has begun, whatever ends it, what has arrived is returned."""
    exchange, host = Exchange(), f"{endpoint.url.host}:{endpoint.url.port or endpoint.url.scheme}"
    # A new connection for each request, and the clock starts once it is open. Over plain http
    # a proxy from the environment would see the key.
    client = httpx2.Client(
        timeout=timeout_s, follow_redirects=False, trust_env=endpoint.url.scheme == "https"
    )
    began = sent = time.perf_counter()

    def note_sending(event: str, _: object) -> None:
        nonlocal sent
        if event.endswith("send_request_headers.started"):
            sent = time.perf_counter()
            exchange.connect_ms = round((sent - began) * 1000, 2)

    def elapsed() -> float:
        return round((time.perf_counter() - sent) * 1000, 2)

    options: dict[str, Any] = {"headers": endpoint.headers(), "extensions": {"trace": note_sending}}
    try:
        with client, client.stream("POST", endpoint.url, json=body, **options) as response:
            if not response.is_success:
                raise _refusal(response, endpoint)
            exchange.headers_ms = elapsed()
            exchange.encoding = response.headers.get("content-encoding")
            _read(response, exchange, sent)
            exchange.ended_ms = elapsed()
    except (httpx2.HTTPError, KeyboardInterrupt) as error:
        if isinstance(error, KeyboardInterrupt):
            cause = INTERRUPTED
        elif isinstance(error, httpx2.TimeoutException):
            cause = f"it timed out, with nothing for {timeout_s:g} s (see --timeout)"
        elif isinstance(error, httpx2.ConnectError):
            cause = f"could not connect ({error}). Is the server running there?"
        else:
            cause = endpoint.without_key(f"the connection was cut ({error})")
        if not exchange.reads:
            if cause == INTERRUPTED:
                raise
            raise InputError(f"no reply from {host}: {cause}") from None
        exchange.cut_short, exchange.ended_ms = cause, elapsed()
    _without_key(exchange, endpoint)
    return exchange
