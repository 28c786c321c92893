"""Time a real reply: from an API's URL, streamed and then buffered, or from any command after --.

For example: tokenlanes record -o app.json -- curl ... with a browser's "Copy as cURL" line.
"""

import os
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING, Any, NoReturn

from sim import InputError
from sim.settings import Count, Quantity, Settings
from tokenlanes.commands.flags import add_text_field
from tokenlanes.commands.parser import Flags, Parser
from tokenlanes.commands.terminal import show, tell

if TYPE_CHECKING:
    from sim.recordings.read.exchange import Exchange
    from sim.recordings.read.file_format import Recording
    from sim.recordings.record.tape import Patience

_STOPPING = [each for each in signal.Signals if each.name in ("SIGTERM", "SIGHUP")]
_ONLY_WITH_A_URL = (
    "model",
    "prompt",
    "api",
    "key_env",
    "max_tokens",
    "same_request",
    "no_stream_options",
)


class Limits(Settings):
    max_tokens = Count(256, bounds=(1, 100_000), label="Max tokens", doc="The cap on each reply.")
    timeout = Quantity(
        120,
        bounds=(0.1, 3600),
        label="Timeout",
        doc="The seconds with no output that end a request. Keep-alives are no output.",
    )
    repeat = Count(
        1, bounds=(1, 100), label="Repeat", doc="Streamed requests, for a p50 and a p95."
    )


def add_endpoint_flags(parser: Parser, *, required: bool = True) -> None:
    parser.add_argument("--model", required=required, metavar="NAME")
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
    parser.add_argument(
        "source",
        nargs="+",
        metavar="URL | -- COMMAND",
        help="an API's base, such as http://127.0.0.1:8080/v1, with --model and --prompt; or, last"
        " of all, -- and a command that prints a stream",
    )
    add_endpoint_flags(parser, required=False)
    parser.add_argument("--prompt", metavar="TEXT")
    parser.add_argument("-o", "--output", required=True, metavar="FILE", type=Path)
    parser.add_argument("--origin", metavar="TEXT", help="a line on where this was recorded")
    for flag, meaning in {
        "--force": "replace FILE if it exists",
        "--streamed-only": "skip the buffered request",
        "--same-request": "leave out the random system line that keeps a prompt cache out",
        "--no-stream-options": "leave out stream_options, which some servers refuse",
    }.items():
        parser.add_argument(flag, action="store_true", help=meaning)
    add_text_field(parser)
    parser.add_settings(Limits)


@dataclass(frozen=True)
class _Source:
    about: dict[str, Any]
    """The recording's fields, other than its exchanges."""
    streamed: Callable[[], "Exchange"]
    buffered: Callable[[], "Exchange"] | None = None
    refusal_in: Callable[["Exchange"], InputError | None] = lambda _: None


def _endpoint(flags: Flags, max_tokens: int, patience: "Patience") -> _Source:
    from sim.recordings.record import endpoint, http

    if missing := [f"--{name}" for name in ("model", "prompt") if getattr(flags, name) is None]:
        raise InputError(f"a URL needs {' and '.join(missing)}. See tokenlanes record --help.")
    target = endpoint.Endpoint.at(flags.source[0], flags.model, flags.api, flags.key_env)
    fresh = not flags.same_request
    asks_usage = not flags.no_stream_options

    def request(stream: bool) -> "Exchange":
        body = target.body(
            flags.prompt, max_tokens, stream=stream, fresh_prefix=fresh, asks_usage=asks_usage
        )
        return http.exchange_with(target, body, patience, flags.text_field if stream else None)

    about = {"api": target.api, "model": flags.model, "max_tokens": max_tokens}
    return _Source(
        about | {"prompt": target.secrets.reply(flags.prompt), "fresh_prefix": fresh},
        lambda: request(stream=True),
        None if flags.streamed_only else lambda: request(stream=False),
        lambda exchange: http.refusal_in(exchange, target),
    )


def _command(flags: Flags, patience: "Patience") -> _Source:
    from sim.recordings.record import command

    if given := [name for name in _ONLY_WITH_A_URL if getattr(flags, name, None)]:
        raise InputError(
            f"--{given[0].replace('_', '-')} goes with one URL, and not with a command, which makes"
            " its own request."
        )
    about = dict.fromkeys(("api", "model", "prompt", "fresh_prefix"))
    return _Source(about, lambda: command.exchange_from(flags.source, patience, flags.text_field))


def _exit_for_signal(number: int) -> NoReturn:
    """With the status that a shell gives a command which this signal ended."""
    sys.exit(128 + number)


@contextmanager
def _signals_as_interrupts() -> Iterator[None]:
    def interrupt(number: int, _: object) -> NoReturn:
        raise KeyboardInterrupt(signal.Signals(number).name)

    before = {number: signal.signal(number, interrupt) for number in _STOPPING}
    try:
        yield
    except KeyboardInterrupt as stop:
        _exit_for_signal(signal.Signals[str(stop) or "SIGINT"])
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)


def _stopping_signal(exchange: "Exchange") -> int:
    from sim.recordings.capture import INTERRUPTED

    causes = {f"{INTERRUPTED} {each.name}": each.value for each in _STOPPING}
    return (causes | {f"{INTERRUPTED} Ctrl-C": signal.SIGINT}).get(exchange.cut_short or "", 0)


def _record_the_rest(made: "Recording", source: _Source, repeat: int) -> None:
    from sim.recordings.read.importing import MOST_MEGABYTES
    from sim.recordings.record.tape import MOST_BYTES

    last = made.streamed
    for number in range(2, repeat + 1):
        if _stopping_signal(last):
            return
        if len(made.as_bytes()) + 4 * MOST_BYTES > MOST_MEGABYTES * 10**6:
            tell(f"The file is full after {number - 1} runs.")
            break
        tell(f"Recording run {number} of {repeat}…")
        made.repeats.append(last := source.streamed())
    if source.buffered and not (
        _stopping_signal(last) or made.streamed.cut_short or made.streamed.has_failed
    ):
        tell("Recording the buffered reply…")
        made.buffered = source.buffered()


def _source_of(flags: Flags, limits: Limits) -> _Source:
    from sim.recordings.record.tape import Patience

    patience = Patience(
        limits.timeout, lambda ms, size: tell(f"  {ms / 1000:.0f} s, {size:,} bytes")
    )
    first, *more = flags.source
    if not more and (flags.model is not None or ("://" in first and " " not in first)):
        return _endpoint(flags, limits.max_tokens, patience)
    return _command(flags, patience)


def run(flags: Flags) -> None:
    from sim.recordings.diagnose import measures, report
    from sim.recordings.read import file_format
    from widgets.hosts.system import files

    limits = Limits.from_text(vars(flags))
    path = flags.output
    source = _source_of(flags, limits)
    if os.path.lexists(path) and not (flags.force and path.is_file()):
        raise InputError(
            f"{path} exists, so it is left alone. Choose another name, or give --force."
        )
    files.check_writable(path)
    origin = flags.origin or f"{flags.model or 'A command'}, recorded on {date.today()}"
    with _signals_as_interrupts():
        tell("Recording the streamed reply…")
        made = file_format.Recording(origin, streamed=source.streamed(), **source.about)
        if refusal := source.refusal_in(made.streamed):
            raise refusal
        if (stopped := _stopping_signal(made.streamed)) and not made.streamed.reads:
            _exit_for_signal(stopped)
        try:
            made.capture(flags.text_field)  # a file that names a wrong field could not be read
            made.text_field = flags.text_field
            _record_the_rest(made, source, limits.repeat)
        finally:
            files.write(path, made.as_bytes())
            tell(f"Wrote {path}. Watch it with: tokenlanes replay {path}")
    metrics = measures.measure(made.capture())
    show(report.as_text(metrics))
    if stopped := _stopping_signal(made.buffered or [made.streamed, *made.repeats][-1]):
        _exit_for_signal(stopped)
    for finding in metrics["findings"]:
        if finding["kind"] in ("error", "cut_short"):
            tell(f"tokenlanes: {finding['evidence']} What came is kept.")
            sys.exit(1)
