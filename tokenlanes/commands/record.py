"""Send one prompt to a real endpoint, streamed and then buffered, and note every read's time."""

import os
import sys
from datetime import date
from pathlib import Path

from sim import InputError
from sim.settings import Count, Quantity, Settings
from tokenlanes.commands.parser import Flags, Parser


class Limits(Settings):
    max_tokens = Count(256, bounds=(1, 100_000), label="Max tokens", doc="The cap on each reply.")
    timeout = Quantity(
        120, bounds=(0.1, 3600), label="Timeout", doc="The seconds of silence that end a request."
    )


def add_endpoint_flags(parser: Parser) -> None:
    parser.add_argument(
        "url", metavar="URL", help="the API's base, such as http://127.0.0.1:8080/v1"
    )
    parser.add_argument("--model", required=True, metavar="NAME")
    parser.add_argument(
        "--api",
        choices=("openai", "anthropic"),
        type=str.lower,
        help="default: by the URL, else openai",
    )
    parser.add_argument(
        "--key-env",
        metavar="VARIABLE",
        help="the environment variable whose key goes to this URL. OpenAI, Anthropic and OpenRouter"
        " get their own usual variable without it",
    )


def add_flags(parser: Parser) -> None:
    add_endpoint_flags(parser)
    parser.add_argument("--prompt", required=True, metavar="TEXT")
    parser.add_argument("-o", "--output", required=True, metavar="FILE", type=Path)
    parser.add_argument("--force", action="store_true", help="replace FILE if it exists")
    parser.add_argument("--origin", metavar="TEXT", help="a line on where this was recorded")
    parser.add_argument(
        "--same-request",
        action="store_true",
        help="send the prompt alone, without the random system line that keeps a prompt cache out",
    )
    parser.add_settings(Limits)


def run(flags: Flags) -> None:
    from sim.recordings import endpoint, measures, recorder, recording
    from widgets.hosts import files

    limits, path, fresh = Limits.from_text(vars(flags)), flags.output, not flags.same_request
    target = endpoint.Endpoint.at(flags.url, flags.model, flags.api, flags.key_env)
    if os.path.lexists(path) and not (flags.force and path.is_file()):
        raise InputError(
            f"{path} exists, so it is left alone. Choose another name, or give --force."
        )
    files.check_writable(path)

    def request(stream: bool) -> recording.Exchange:
        print(
            f"Recording the {'streamed' if stream else 'buffered'} reply…",
            file=sys.stderr,
            flush=True,
        )
        body = target.body(flags.prompt, limits.max_tokens, stream=stream, fresh_prefix=fresh)
        return recorder.exchange_with(target, body, limits.timeout)

    origin = flags.origin or f"{flags.model}, recorded on {date.today()}"
    prompt = target.without_key(flags.prompt)
    made = recording.Recording(origin, target.api, flags.model, prompt, fresh, request(stream=True))
    try:
        made.streamed.reply()
    except InputError as error:
        raise InputError(f"the answer from {target.url.host} cannot be read: {error}") from None
    try:
        if not made.streamed.cut_short:
            buffered = request(stream=False)
            buffered.reply()
            made.buffered = buffered
    finally:
        files.write(path, made.as_bytes())
        print(f"Wrote {path}. Watch it with: tokenlanes replay {path}", file=sys.stderr)
    print(measures.as_text(measures.measure(made.capture())))
    cause = (made.buffered or made.streamed).cut_short
    if cause:
        print(
            f"tokenlanes: the reply was cut short, and what came is kept: {cause}", file=sys.stderr
        )
        sys.exit(130 if cause == recorder.INTERRUPTED else 1)
