"""Write DIR/index.html, the whole demo in one file, and print the snippet that embeds it."""

import os
import sys
from pathlib import Path
from urllib.parse import quote

from tokenlanes.commands.flags import add_page, page_state_of
from tokenlanes.commands.parser import Flags, Parser


def add_flags(parser: Parser) -> None:
    parser.add_argument("folder", metavar="DIR", type=Path)
    parser.add_argument(
        "--url",
        help="where it will be published (default /DIR/index.html); a full address gets a QR code",
    )
    add_page(parser)


def run(flags: Flags) -> None:
    state = page_state_of(flags)
    from widgets.hosts import embedding, static

    path = static.export(flags.folder, state, flags.url)
    src = flags.url or f"/{quote(os.fsencode(path.resolve().parent.name))}/{path.name}"
    print(f"Wrote {path}. Publish it at {src}, and paste this into your post:\n", file=sys.stderr)
    print(embedding.snippet(src, state), flush=True)
    print("\nOptional, once in a post, to let frames grow with their content:\n", file=sys.stderr)
    print(embedding.RESIZER)
