"""Write DIR/index.html, the whole demo in one file, and print the snippet that embeds it."""

import os
from pathlib import Path
from urllib.parse import quote

from tokenlanes.commands.flags import add_page, page_state_of
from tokenlanes.commands.parser import Flags, Parser
from tokenlanes.commands.terminal import show, tell


def add_flags(parser: Parser) -> None:
    parser.add_argument("folder", metavar="DIR", type=Path)
    parser.add_argument(
        "--url",
        help="the way from your post to the file (default /DIR/index.html); a full address gets a"
        " QR code",
    )
    parser.add_argument(
        "--essay", action="store_true", help="also write the essay, as a page and as Markdown"
    )
    add_page(parser)


def _tell(*lines: str) -> None:
    tell("\n".join([*lines, ""]))


def run(flags: Flags) -> None:
    state = page_state_of(flags)
    from widgets.embed import snippet
    from widgets.hosts.export import exporting

    path = flags.folder / exporting.PAGE
    name = quote(os.fsencode(Path(os.path.realpath(flags.folder)).name))
    src = flags.url or f"/{name}/{path.name}"
    notes = exporting.export(flags.folder, state, src, with_essay=flags.essay)
    if not flags.url:
        notes.append(
            f"Check the snippet's src: {src} is right only if {name} is at the top of your site."
            "\nIf it is elsewhere, or you open the post from disk, export again with --url and the"
            f" way from the post to the file.\nFor a post beside {name}, that is --url {src[1:]}"
        )
    _tell(f"Wrote {path}.", *notes, "Paste this into your post:")
    show(snippet.snippet(snippet.figure_src(src, state), state))
    _tell("", "Optional, once in a post, to let frames grow with their content:")
    print(snippet.RESIZER)
