"""Sends one request to an endpoint, and tapes its answer."""

from typing import Any

import httpx2

from sim import InputError
from sim.recordings.capture import INTERRUPTED, telling
from sim.recordings.read.exchange import Exchange
from sim.recordings.record.endpoint import Endpoint
from sim.recordings.record.tape import Patience, Tape

_SPARE_S = 5
_CHECK = "Check the URL, --model and --api."


def refusal_in(exchange: Exchange, endpoint: Endpoint) -> InputError | None:
    """A status which says that the request was wrong, and nothing about the stream."""
    status = exchange.status or 0
    said = ""
    if not 300 <= status < 500 or status == 408:
        return None
    if status < 400:
        hint = "A redirect is not followed, so that a key goes nowhere else. Give the final URL."
    elif status in (401, 403) and endpoint.key:
        hint = "The key was refused."
    else:
        wait = exchange.headers.get("retry-after", "")
        retry = f" Try again in {wait} s." * wait.isdecimal()
        said = f" It said: {exchange.reply().error!r}" if exchange.events else ""
        path = endpoint.secrets.reply(endpoint.url.path)
        hint = {
            **dict.fromkeys(
                (400, 422), f"{_CHECK} If it refuses stream_options, give --no-stream-options."
            ),
            **dict.fromkeys((401, 403), "No key was sent: name its variable with --key-env."),
            404: f"The path asked for was {path}. {_CHECK}",
            429: f"That is a rate limit or a spent quota.{retry}",
        }.get(status, _CHECK)
    name = httpx2.codes.get_reason_phrase(status)
    return InputError(f"{endpoint.url.host} answered {status} {name}. {hint}{said}")


def _client(endpoint: Endpoint, patience: Patience) -> httpx2.Client:
    """One for each request. Over plain http, a proxy from the environment would see the key."""
    try:
        return httpx2.Client(
            timeout=patience.timeout_s + _SPARE_S,
            follow_redirects=False,
            trust_env=endpoint.url.scheme == "https",
        )
    except (ValueError, httpx2.InvalidURL):
        raise InputError(
            "the proxy in HTTPS_PROXY or ALL_PROXY must be an http://, https:// or socks5:// URL."
        ) from None


def _read(response: httpx2.Response, tape: Tape) -> None:
    exchange = tape.exchange
    counted = 0
    exchange.headers_ms = tape.now()
    exchange.status = response.status_code
    exchange.headers = telling(response.headers.items())
    exchange.encoding = exchange.headers.get("content-encoding")
    for chunk in response.iter_bytes():
        if not tape.note(chunk, response.num_bytes_downloaded - counted):
            break
        counted = response.num_bytes_downloaded
    exchange.ended_ms = tape.now()


def exchange_with(
    endpoint: Endpoint, body: dict[str, Any], patience: Patience, text_field: str | None = None
) -> Exchange:
    """The clock starts once the connection is open. From then on, a failure is kept."""
    client = _client(endpoint, patience)
    tape = Tape()
    secrets = endpoint.secrets

    def note_sending(event: str, _: object) -> None:
        if event.endswith("send_request_headers.started"):
            tape.exchange.connect_ms = round((tape.exchange.connect_ms or 0) + tape.now(), 2)
            tape.begin()

    def send() -> None:
        options: dict[str, Any] = {"json": body, "extensions": {"trace": note_sending}}
        try:
            with (
                client,
                client.stream(
                    "POST", endpoint.url, headers=endpoint.headers(), **options
                ) as response,
            ):
                _read(response, tape)
        except (httpx2.ConnectError, httpx2.ProxyError) as error:
            tape.has_begun = False
            cause = secrets.message(str(error))
            tape.exchange.cut_short = f"could not connect ({cause}). Is the server running there?"
        except httpx2.HTTPError as error:
            cause = secrets.message(str(error).rstrip("."))
            tape.exchange.cut_short = f"the connection was cut ({cause})"

    exchange = tape.play(send, patience).kept(secrets, text_field)
    if not tape.has_begun and not (exchange.cut_short or "").startswith(INTERRUPTED):
        host = f"{endpoint.url.host}:{endpoint.url.port or endpoint.url.scheme}"
        raise InputError(f"no reply from {host}: {exchange.cut_short}")
    return exchange
