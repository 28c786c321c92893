"""With no command, serves the demo and opens a browser."""

from tokenlanes.commands.flags import Flags, Parser, page_state_of, port_of, tokenizer_of
from widgets.state.page_state import FILE


def add_flags(parser: Parser) -> None:
    parser.add_serving("127.0.0.1")
    parser.add_page()


def run(flags: Flags) -> None:
    state, port = page_state_of(flags), port_of(flags)
    from widgets.hosts import network, server, services

    public_host = network.public_host(flags.address)
    offered = services.Services(tokenizer_of(flags), public_host, state.user_texts.get(FILE))
    server.serve(
        flags.address, port, state.link_ending(), offered, open_browser=not flags.no_browser
    )
