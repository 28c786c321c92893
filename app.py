"""The entry point, for `tokenlanes` and for `panel serve app.py`. It parses and dispatches."""

import argparse
import re
import sys
from typing import Any, NoReturn

from sim import InputError
from sim.scenario import Scenario
from sim.settings import Quantity, Settings


class Listening(Settings):
    port = Quantity(
        None,
        limits=(1, 65_535),
        whole=True,
        label="Port",
        doc="Without it, the first free port from 5006.",
    )


class Parser(argparse.ArgumentParser):
    def __init__(self, **options: Any) -> None:
        super().__init__(allow_abbrev=False, **options)
        # Lets "-1e3" reach its setting, whose refusal says what is allowed.
        self._negative_number_matcher = re.compile(r"-[\d.]")

    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message}. See {self.prog} --help.")

    def add_settings(self, settings: type[Settings], title: str) -> None:
        group = self.add_argument_group(title)
        for name, setting in settings.declared().items():
            default = "" if setting.default is None else f"; default {setting.default}"
            group.add_argument(
                f"--{name.replace('_', '-')}",
                metavar="N" if isinstance(setting, Quantity) else "NAME",
                default=argparse.SUPPRESS,
                help=f"{setting.doc} ({setting.allowed}{default})".replace("%", "%%"),
            )

    def add_serving(self, address: str) -> None:
        self.add_argument("--address", default=address, metavar="HOST", help=f"default {address}")
        self.add_argument("--no-browser", action="store_true", help="do not open a browser")
        self.add_settings(Listening, "serving")


def serve(flags: argparse.Namespace) -> None:
    scenario, port = Scenario.from_text(vars(flags)), Listening.from_text(vars(flags)).port
    from widgets import server

    server.serve(flags.address, port, scenario.changed(), open_browser=not flags.no_browser)


def simulate(flags: argparse.Namespace) -> None:
    from sim import report, simulator

    scenario = Scenario.from_text(vars(flags))
    print(
        (report.as_json if flags.json else report.as_text)(scenario, simulator.simulate(scenario))
    )


def build_parser() -> Parser:
    parser = Parser(
        prog="tokenlanes",
        description="Watch an LLM's reply arrive, streamed and buffered."
        " With no command, serves the demo and opens a browser.",
    )
    parser.set_defaults(run=serve)
    parser.add_serving("127.0.0.1")
    parser.add_settings(Scenario, "settings")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND")

    command = commands.add_parser("simulate", help="print one run's figures")
    command.set_defaults(run=simulate)
    command.add_argument("--json", action="store_true", help="print JSON")
    command.add_settings(Scenario, "settings")
    return parser


def main(arguments: list[str] | None = None) -> int:
    try:
        flags = build_parser().parse_args(arguments)
        flags.run(flags)
    except InputError as error:
        print(f"tokenlanes: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    return 0


if __name__ == "__main__":
    sys.exit(main())
elif __name__.startswith("bokeh_app"):
    from widgets import live

    live.open_session().servable(title=live.TITLE)
