"""Print the figures of both lanes as CSV, over a range of one or two settings."""

import csv
import sys

from tokenlanes.commands.flags import Flags, Parser, page_state_of


def add_flags(parser: Parser) -> None:
    parser.add_argument(
        "--vary",
        action="append",
        dest="axes",
        required=True,
        metavar="NAME=FROM:TO:COUNT",
        help="even steps, or steps of equal ratio with :log after it; once or twice",
    )
    parser.add_run()


def run(flags: Flags) -> None:
    from tqdm import tqdm

    from sim import sweeps

    state = page_state_of(flags)
    scenario = state.to_simulate()
    points = sweeps.grid(scenario, [sweeps.read_axis(text) for text in flags.axes])
    out = csv.writer(sys.stdout, lineterminator="\n")
    out.writerow([*points[0], *map("_".join, sweeps.COLUMNS)])
    runs = zip(points, sweeps.figures_over(scenario, points, state.own), strict=True)
    # Rows that scroll past on a terminal are progress enough, and would break up the bar.
    for point, figures in tqdm(
        runs, total=len(points), unit="run", delay=2, disable=sys.stdout.isatty()
    ):
        out.writerow([*point.values(), *sweeps.row(figures)])
