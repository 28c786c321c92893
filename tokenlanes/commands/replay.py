"""Open a recording or a saved reply in the scene. Two are played in the two lanes."""

from tokenlanes.commands import serve
from tokenlanes.commands.flags import add_display, add_recordings, add_serving
from tokenlanes.commands.parser import Parser

run = serve.run


def add_flags(parser: Parser) -> None:
    add_recordings(parser)
    add_serving(parser, "127.0.0.1")
    add_display(parser)
