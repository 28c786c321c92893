"""The `tokenlanes` command. It parses, dispatches, and turns each failure into one line."""

import io
import os
import sys

from sim import InputError
from tokenlanes.commands import (
    classroom,
    export,
    inspect,
    picture,
    record,
    replay,
    serve,
    simulate,
    sweep,
    words,
)
from tokenlanes.commands.parser import Flags, Parser
from tokenlanes.commands.terminal import tell

COMMANDS = {
    simulate: "print one run's metrics",
    sweep: "print metrics over a setting's values, as CSV",
    export: "write the demo as one file, for a blog post",
    picture: "write a PNG or a GIF",
    classroom: "serve a room of phones, and hold votes",
    words: "write the page's words as a file to translate",
    record: "time a real model's reply",
    inspect: "say what is wrong with a stream, or compare two",
    replay: "play a recording",
}


def build_parser() -> Parser:
    parser = Parser(
        prog="tokenlanes",
        usage="%(prog)s [COMMAND] [FLAGS]",
        description="Watch an LLM's reply arrive. With no command, this opens the demo.",
    )
    commands = parser.add_subparsers(metavar="COMMAND", prog=parser.prog)
    parser.set_defaults(run=serve.run)
    serve.add_flags(parser)
    for module, summary in COMMANDS.items():
        name = module.__name__.rpartition(".")[2]
        command = commands.add_parser(name, help=summary, description=module.__doc__)
        command.set_defaults(run=module.run)
        module.add_flags(command)
        command.shorten_usage()
    return parser


def _refuse_bytes(flags: Flags) -> None:
    """Python hands over bytes that are not text as lone surrogates. Only a path may have those."""
    for name, value in vars(flags).items():
        if isinstance(value, str) and any("\ud800" <= sign <= "\udfff" for sign in value):
            raise InputError(f"{name} has bytes that are not text: it must be UTF-8.")


def _run(arguments: list[str] | None) -> None:
    try:
        parser = build_parser()
        flags, unknown = parser.parse_known_args(arguments)
        if unknown:  # the first alone, since the rest may be a pasted command with its cookies
            parser.error(f"unrecognized arguments: {unknown[0].partition('=')[0]}")
        _refuse_bytes(flags)
        flags.run(flags)
    finally:
        sys.stdout.flush()


def _drop_output() -> None:
    """Python flushes once more as it exits, which would fail again."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def main(arguments: list[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        _run(arguments)
    except InputError as error:
        tell(f"tokenlanes: {error}")
        return 2
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:  # a reader such as `head` has had enough
        _drop_output()
    except OSError as error:
        _drop_output()
        what = error.filename or "the output cannot be written"
        tell(f"tokenlanes: {what}: {error.strerror or error}.")
        return 1
    return 0
