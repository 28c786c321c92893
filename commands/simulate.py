"""Print one run's figures."""

from commands.flags import Flags, Parser, opening_of


def add_flags(parser: Parser) -> None:
    parser.add_argument("--json", action="store_true", help="print JSON")
    parser.add_run()


def run(flags: Flags) -> None:
    from sim import report, simulator

    opening = opening_of(flags)
    scenario = opening.to_simulate()
    write = report.as_json if flags.json else report.as_text
    print(write(scenario, simulator.simulate(scenario, opening.own)))
