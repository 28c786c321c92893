"""Serve the static page, and nothing else, to the local network."""

import asyncio

from commands.flags import Flags, Parser, opening_of, port_of


def add_flags(parser: Parser) -> None:
    parser.add_serving("0.0.0.0")
    parser.add_page()


def run(flags: Flags) -> None:
    opening, port = opening_of(flags), port_of(flags)
    from widgets import classroom

    asyncio.run(classroom.serve(flags.address, port, opening, open_browser=not flags.no_browser))
