"""Flags that several commands share."""

import argparse
import re
from pathlib import Path
from typing import Any, NoReturn

from sim import InputError
from sim.recordings import importing, replay
from sim.scenario import Scenario
from sim.settings import Quantity, Settings, Switch, Text
from sim.text.presets import DEFAULT_TOKENIZER, MOST_CHARACTERS, Preset
from widgets.state.display import Display
from widgets.state.page_state import FILE, OWN, PageState

Flags = argparse.Namespace
_METAVARS = {Quantity: "N", Switch: "on|off", Text: "TEXT"}


class Listening(Settings):
    port = Quantity(
        None,
        limits=(1, 65_535),
        whole=True,
        label="Port",
        doc="Without it, the first free port from 5006.",
    )


class Choosing(Settings):
    entry = Quantity(
        None,
        limits=(1, 1_000_000),
        whole=True,
        label="Entry",
        doc="The entry to read, if a HAR file holds several replies.",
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
            usual = setting.default
            default = "" if usual is None else f"; default {setting.as_text(usual)}"
            group.add_argument(
                f"--{name.replace('_', '-')}",
                metavar=_METAVARS.get(type(setting), "NAME"),
                **({"nargs": "?", "const": "on"} if isinstance(setting, Switch) else {}),  # type: ignore[arg-type]
                default=argparse.SUPPRESS,
                help=f"{setting.doc} ({setting.allowed}{default})".replace("%", "%%"),
            )

    def add_run(self) -> None:
        """The settings of a run, and own words."""
        self.add_settings(Scenario, "settings")
        group = self.add_argument_group(f"own words, up to {MOST_CHARACTERS:,} characters each")
        for name in ("prompt", "reply"):
            either = group.add_mutually_exclusive_group()
            either.add_argument(f"--{name}", metavar="TEXT", default=argparse.SUPPRESS)
            either.add_argument(
                f"--{name}-file", metavar="FILE", type=Path, default=argparse.SUPPRESS
            )
        group.add_argument(
            "--tokenizer",
            metavar="NAME",
            default=argparse.SUPPRESS,
            help=f"a model hub name or a tokenizer.json (default {DEFAULT_TOKENIZER})",
        )

    def add_page(self) -> None:
        self.add_run()
        self.add_argument(
            "--recording",
            metavar="FILE",
            type=Path,
            default=argparse.SUPPRESS,
            help="a recording or a saved reply, to show in place of a preset",
        )
        self.add_entry()
        self.add_settings(Display, "how it is shown")

    def add_entry(self) -> None:
        self.add_settings(Choosing, "HAR files")

    def add_serving(self, address: str) -> None:
        self.add_argument("--address", default=address, metavar="HOST", help=f"default {address}")
        self.add_argument("--no-browser", action="store_true", help="do not open a browser")
        self.add_settings(Listening, "serving")


def port_of(flags: Flags) -> int | None:
    port: int | None = Listening.from_text(vars(flags)).port
    return port


def tokenizer_of(flags: Flags) -> str:
    return str(getattr(flags, "tokenizer", DEFAULT_TOKENIZER))


def _own_words(flags: Flags) -> Preset | None:
    given = [name for name in ("prompt", "reply") if name in flags or f"{name}_file" in flags]
    if not given:
        return None
    if len(given) == 1:
        raise InputError(f"--{given[0]} cannot stand alone: own words need a prompt and a reply.")
    from sim.text import own_words

    prompt, reply = (
        getattr(flags, name)
        if name in flags
        else own_words.read_text(getattr(flags, f"{name}_file"))
        for name in given
    )
    return own_words.cut(prompt, reply, tokenizer_of(flags))


def entry_of(flags: Flags) -> int | None:
    entry: int | None = Choosing.from_text(vars(flags)).entry
    return entry


def page_state_of(flags: Flags, **defaults: str) -> PageState:
    user_texts = {}
    if own := _own_words(flags):
        user_texts[OWN] = own
    if "recording" in flags:
        capture = importing.read_file(flags.recording, entry_of(flags))
        user_texts[FILE] = replay.preset_of(capture, flags.recording.name)
    if len(user_texts) + ("preset" in flags) > 1:
        raise InputError(
            "preset cannot be given two ways: choose a preset, own words or a recording."
        )
    chosen = {"preset": next(iter(user_texts))} if user_texts else {}
    typed = defaults | vars(flags) | chosen
    state = PageState.from_text(typed, user_texts)
    fitted = state.display.fit and (state.preset.recording or {}).get("fit")
    return PageState.from_text(fitted | typed, user_texts) if fitted else state
