"""Serve the static page, and nothing else, to the local network."""

import asyncio

from tokenlanes.commands.flags import Flags, Parser, page_state_of, port_of


def add_flags(parser: Parser) -> None:
    parser.add_serving("0.0.0.0")
    parser.add_page()


def run(flags: Flags) -> None:
    state, port = page_state_of(flags), port_of(flags)
    from widgets.hosts import classroom

    asyncio.run(classroom.serve(flags.address, port, state, open_browser=not flags.no_browser))
