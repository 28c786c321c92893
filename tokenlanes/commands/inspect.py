"""Measure a recording or a saved reply, and name the pattern in it."""

import json
from pathlib import Path

from tokenlanes.commands.flags import Choosing, entry_of
from tokenlanes.commands.parser import Flags, Parser


def add_flags(parser: Parser) -> None:
    parser.add_argument("recording", metavar="FILE", type=Path)
    parser.add_argument("--json", action="store_true", help="print JSON")
    parser.add_settings(Choosing)


def run(flags: Flags) -> None:
    from sim.recordings import importing, measures

    metrics = measures.measure(importing.read_file(flags.recording, entry_of(flags)))
    print(json.dumps(metrics, indent=2) if flags.json else measures.as_text(metrics))
