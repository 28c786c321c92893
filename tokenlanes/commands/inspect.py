"""Measure a recording or a saved reply, and say what is wrong with it. Two are set side by side."""

import json

from tokenlanes.commands.flags import add_recordings, entry_of
from tokenlanes.commands.parser import Flags, Parser
from tokenlanes.commands.terminal import show


def add_flags(parser: Parser) -> None:
    add_recordings(parser)
    parser.add_argument("--json", action="store_true", help="print JSON")


def run(flags: Flags) -> None:
    from sim.recordings.diagnose import measures, report
    from sim.recordings.read import importing

    paths = filter(None, (flags.recording, flags.after))
    wanted = importing.Wanted(flags.text_field, entry=entry_of(flags))
    first, *second = (measures.measure(importing.read_file(path, wanted)) for path in paths)
    result = measures.compared(first, *second) if second else first
    as_text = report.comparison_as_text if second else report.as_text
    show(json.dumps(result, indent=2) if flags.json else as_text(result))
