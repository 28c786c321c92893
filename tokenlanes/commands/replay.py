"""Open a recording or a saved reply in the scene."""

from pathlib import Path

from tokenlanes.commands import serve
from tokenlanes.commands.flags import Parser
from widgets.state.display import Display

run = serve.run


def add_flags(parser: Parser) -> None:
    parser.add_argument("recording", metavar="FILE", type=Path)
    parser.add_entry()
    parser.add_serving("127.0.0.1")
    parser.add_settings(Display, "how it is shown")
