"""The `tokenlanes` command. It parses and dispatches."""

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
)
from tokenlanes.commands.flags import Parser

COMMANDS = (simulate, sweep, export, picture, classroom, record, inspect, replay)


def build_parser() -> Parser:
    parser = Parser(
        prog="tokenlanes",
        usage="%(prog)s [COMMAND] [FLAGS]",
        description=f"Watch an LLM's reply arrive, streamed and buffered. {serve.__doc__}",
    )
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", prog=parser.prog)
    parser.set_defaults(run=serve.run)
    serve.add_flags(parser)
    for module in COMMANDS:
        name = module.__name__.rpartition(".")[2]
        command = commands.add_parser(name, help=module.__doc__, description=module.__doc__)
        command.set_defaults(run=module.run)
        module.add_flags(command)
    return parser


def main(arguments: list[str] | None = None) -> int:
    try:
        flags = build_parser().parse_args(arguments)
        flags.run(flags)
        sys.stdout.flush()
    except InputError as error:
        print(f"tokenlanes: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:  # a reader such as `head` has had enough
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    return 0
