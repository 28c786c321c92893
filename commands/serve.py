"""With no command, serves the demo and opens a browser."""

from commands.flags import Flags, Parser, opening_of, port_of, tokenizer_of


def add_flags(parser: Parser) -> None:
    parser.add_serving("127.0.0.1")
    parser.add_page()


def run(flags: Flags) -> None:
    link_ending, port = opening_of(flags).link_ending(), port_of(flags)
    from widgets import server, services

    offered = services.Services(tokenizer_of(flags))
    server.serve(flags.address, port, link_ending, offered, open_browser=not flags.no_browser)
