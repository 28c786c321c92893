"""Write a PNG of one moment (--t) or a GIF of the run, and print its alt text."""

from pathlib import Path

from sim.settings import Count, Settings
from tokenlanes.commands.flags import add_page, page_state_of
from tokenlanes.commands.parser import Flags, Parser
from tokenlanes.commands.terminal import show
from widgets.state.display import Display


class Size(Settings):
    width = Count(
        None,
        bounds=(320, 1920),
        label="Width",
        doc="In CSS pixels. A PNG has two pixels for each. By default 1,000, or 960 for a slide.",
    )


def add_flags(parser: Parser) -> None:
    parser.add_argument("file", metavar="FILE", type=Path, help="a name that ends in .png or .gif")
    parser.add_settings(Size)
    parser.add_argument(
        "--slide", action="store_true", help="fill a 16:9 slide, with the largest type that fits"
    )
    add_page(parser)


def run(flags: Flags) -> None:
    parts = ",".join(part for part in Display.show if part != "footer")
    state = page_state_of(flags, controls="none", show=parts)
    width = Size.from_text(vars(flags)).width or (960 if flags.slide else 1000)
    from widgets.hosts.export import pictures

    show(pictures.draw(flags.file, state, pictures.Canvas(width, flags.slide)))
