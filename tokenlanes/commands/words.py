"""Write every word of the page in English, as a file to translate and then give as --lang."""

from pathlib import Path

from tokenlanes.commands.parser import Flags, Parser
from tokenlanes.commands.terminal import show


def add_flags(parser: Parser) -> None:
    parser.add_argument("file", metavar="FILE", type=Path, help="a new file, such as fr.toml")


def run(flags: Flags) -> None:
    from widgets.course.language import file_to_translate
    from widgets.hosts.system import files

    files.check_free(flags.file, lambda _: False)
    files.write(flags.file, file_to_translate().encode())
    show(f"Wrote {flags.file}. Translate it, and give it as --lang {flags.file}")
