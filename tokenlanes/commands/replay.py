"""Open a recording or a saved reply in the scene."""

from pathlib import Path

from tokenlanes.commands import serve
from tokenlanes.commands.flags import Choosing, add_display, add_serving
from tokenlanes.commands.parser import Parser

run = serve.run


def add_flags(parser: Parser) -> None:
    parser.add_argument("recording", metavar="FILE", type=Path)
    parser.add_settings(Choosing)
    add_serving(parser, "127.0.0.1")
    add_display(parser)
