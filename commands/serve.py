"""With no command, serves the demo and opens a browser."""

from commands.flags import Flags, Parser, opening_of, port_of, tokenizer_of
from widgets.opening import FILE


def add_flags(parser: Parser) -> None:
    parser.add_serving("127.0.0.1")
    parser.add_page()


def run(flags: Flags) -> None:
    opening, port = opening_of(flags), port_of(flags)
    from widgets import network, server, services

    public_host = network.public_host(flags.address)
    offered = services.Services(tokenizer_of(flags), public_host, opening.brought.get(FILE))
    server.serve(
        flags.address, port, opening.link_ending(), offered, open_browser=not flags.no_browser
    )
