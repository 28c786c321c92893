"""Print one run's figures."""

from tokenlanes.commands.flags import Flags, Parser, page_state_of


def add_flags(parser: Parser) -> None:
    parser.add_argument("--json", action="store_true", help="print JSON")
    parser.add_run()


def run(flags: Flags) -> None:
    from sim import engine, report

    state = page_state_of(flags)
    scenario = state.to_simulate()
    write = report.as_json if flags.json else report.as_text
    print(write(scenario, engine.simulate(scenario, state.own)))
