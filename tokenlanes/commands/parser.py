"""The argument parser: flags from settings, refusals in one line, and two lengths of help."""

import argparse
import re
from collections.abc import Collection
from typing import Any, NoReturn

from sim import InputError
from sim.settings import Quantity, Setting, Settings, Switch, Text

Flags = argparse.Namespace
_METAVARS = {Quantity: "N", Switch: "on|off", Text: "TEXT", Setting: "NAME"}


def _flag(name: str) -> str:
    return f"--{name.replace('_', '-')}"


class _HelpAll(argparse.Action):
    def __call__(self, parser: Any, *_: Any, **__: Any) -> None:
        for action, words in parser.full_help.items():
            action.help = words
        for group in parser.summarised:
            group.description = None
        parser.print_help()
        parser.exit()


class Parser(argparse.ArgumentParser):
    def __init__(self, **options: Any) -> None:
        options.setdefault("formatter_class", lambda prog: argparse.HelpFormatter(prog, 2, 26))
        super().__init__(allow_abbrev=False, **options)
        # Lets "-1e3" reach its setting, whose refusal says what is allowed.
        self._negative_number_matcher = re.compile(r"-[\d.]")
        self.full_help: dict[argparse.Action, str] = {}
        self.summarised: list[Any] = []
        self.add_argument(
            "--help-all",
            action=_HelpAll,
            nargs=0,
            default=argparse.SUPPRESS,
            help="show every flag in full, the mechanisms too",
        )

    def print_help(self, file: Any = None) -> None:
        print(self.format_help(), end="", file=file)  # argparse's own hides a failure to write

    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message}. See {self.prog} --help.")

    def shorten_usage(self) -> None:
        """Lists only what must be given, since the whole list would fill a screen."""
        needed = (
            " ".join([*action.option_strings[:1], str(action.metavar)])
            for action in self._actions
            if action.required
        )
        self.usage = " ".join(["%(prog)s", *needed, "[FLAGS]"])

    def add_group(self, title: str, summary: str | None = None) -> Any:
        """`--help` gives the summary in place of the flags that are kept for `--help-all`."""
        group = self.add_argument_group(title, summary)
        self.summarised.append(group)
        return group

    def add_flag(
        self, group: Any, flag: str, *, help: str, brief: str = argparse.SUPPRESS, **options: Any
    ) -> None:
        """A flag that is absent from the result unless it is given."""
        action = group.add_argument(
            flag, default=argparse.SUPPRESS, help=brief.replace("%", "%%"), **options
        )
        self.full_help[action] = help.replace("%", "%%")

    def add_settings(
        self, settings: type[Settings], group: Any = None, brief: Collection[str] | None = None
    ) -> None:
        """With `brief`, `--help` has one line for each of those settings, and no others."""
        for name, setting in settings.declared().items():
            default = (
                "" if setting.default is None else f"; default {setting.as_text(setting.default)}"
            )
            full = f"{setting.doc} ({setting.allowed}{default})"
            short = f"{setting.label}{default}" if name in (brief or ()) else argparse.SUPPRESS
            self.add_flag(
                group or self,
                _flag(name),
                help=full,
                brief=full if brief is None else short,
                metavar=next(word for kind, word in _METAVARS.items() if isinstance(setting, kind)),
                **({"nargs": "?", "const": "on"} if isinstance(setting, Switch) else {}),
            )
