"""Prints words that may come from a file or a server, so that they cannot steer the terminal."""

import re
import sys

_CONTROLS = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def _as_text(words: str) -> str:
    return _CONTROLS.sub(lambda control: ascii(control[0]).strip("'"), words)


def show(words: str) -> None:
    """A command's result."""
    print(_as_text(words), flush=True)


def tell(words: str) -> None:
    """Progress, remarks and errors."""
    print(_as_text(words), file=sys.stderr, flush=True)
