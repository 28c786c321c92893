"""Serve the static page to the local network, and hold votes on its lessons."""

import asyncio

from tokenlanes.commands.flags import add_page, add_serving, page_state_of, port_of
from tokenlanes.commands.parser import Flags, Parser


def add_flags(parser: Parser) -> None:
    add_serving(parser, "0.0.0.0")
    add_page(parser)


def run(flags: Flags) -> None:
    state = page_state_of(flags)
    port = port_of(flags)
    from widgets.hosts.classroom import classroom

    asyncio.run(classroom.serve(flags.address, port, state, open_browser=not flags.no_browser))
