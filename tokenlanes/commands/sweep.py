"""Print both lanes' metrics as CSV, over values of one or two settings."""

import csv
import sys

from tokenlanes.commands.flags import add_run, page_state_of
from tokenlanes.commands.parser import Flags, Parser


def add_flags(parser: Parser) -> None:
    parser.add_argument(
        "--vary",
        action="append",
        dest="axes",
        required=True,
        metavar="NAME=VALUES",
        help="once or twice: a list (10,80,400), even steps (FROM:TO:COUNT), or steps of equal"
        " ratio (FROM:TO:COUNT:log)",
    )
    add_run(parser)


def run(flags: Flags) -> None:
    from tqdm import tqdm

    from sim import sweeps

    state = page_state_of(flags)
    state.preset_to_simulate()  # refuses a recording
    scenario = state.scenario
    points = sweeps.grid(scenario, [sweeps.read_axis(text) for text in flags.axes], state.own)
    out = csv.writer(sys.stdout, lineterminator="\n")
    out.writerow(sweeps.header(points))
    runs = zip(points, sweeps.metrics_over(scenario, points, state.own), strict=True)
    # Rows that scroll past on a terminal are progress enough, and would break up the bar.
    for point, metrics in tqdm(
        runs, total=len(points), unit="run", delay=2, disable=sys.stdout.isatty()
    ):
        out.writerow(sweeps.row(point, metrics))
