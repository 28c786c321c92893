"""With no command, serves the demo and opens a browser."""

from tokenlanes.commands.flags import add_page, add_serving, page_state_of, port_of, tokenizer_of
from tokenlanes.commands.parser import Flags, Parser


def add_flags(parser: Parser) -> None:
    add_serving(parser, "127.0.0.1")
    add_page(parser)


def run(flags: Flags) -> None:
    state = page_state_of(flags, offers_choice=True)
    port = port_of(flags)
    from widgets.hosts.live import server, services
    from widgets.hosts.system import network

    public_host = network.public_host(flags.address)
    offer = services.Offer(
        tokenizer_of(flags), public_host, state.file, state.css, state.course, state.display.lang
    )
    server.serve(flags.address, port, state.link_ending(), offer, open_browser=not flags.no_browser)
