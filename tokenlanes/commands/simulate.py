"""Print one run's metrics, or its table of tokens."""

import csv
import io
import json
import math
import sys
from typing import Any

from tokenlanes.commands.flags import add_run, page_state_of
from tokenlanes.commands.parser import Flags, Parser

_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


def add_flags(parser: Parser) -> None:
    either = parser.add_mutually_exclusive_group()
    either.add_argument("--json", action="store_true", help="print JSON")
    either.add_argument("--tokens", action="store_true", help="print each token's times as CSV")
    add_run(parser)


def _print_tokens(columns: dict[str, Any]) -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")  # it is data, so no character may be lost
    out = csv.writer(sys.stdout, lineterminator="\n")
    out.writerow(columns)
    for text, *times in zip(*columns.values(), strict=True):
        # The apostrophe keeps a spreadsheet from taking the text for a formula.
        cell = f"'{text}" if text.startswith(_FORMULA_STARTS) else text
        out.writerow([cell, *("" if math.isnan(ms) else round(float(ms), 3) for ms in times)])


def run(flags: Flags) -> None:
    from sim import engine, report

    state = page_state_of(flags)
    text = state.preset_to_simulate()
    scenario = state.scenario.filled_in(text)
    timeline = engine.simulate(scenario, text)
    if flags.tokens:
        _print_tokens(report.token_columns(timeline, text.pieces))
    elif flags.json:
        print(json.dumps(report.as_data(scenario, timeline), indent=2))
    else:
        print(report.as_text(scenario, timeline))
