"""What a teacher's lesson files and language files have in common."""

import re
import tomllib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from difflib import get_close_matches
from pathlib import Path
from typing import Any

import jinja2

from sim import InputError
from sim.text.reading import read_text
from widgets.course.sandbox import TooMuchError

MOST_BYTES = 500_000
_DEEPEST = 20
# The parser's time grows as the square of a name's parts.
_NAME_OF_MANY_PARTS = re.compile(
    r"""(?:\.[ \t]*+(?:[\w-]++|"[^"\n]{,99}"|'[^'\n]{,99}')[ \t]*+){200}"""
)
_HOW_TO_WRITE = (
    'Write each entry once, as name = "text", with straight quotes. Put text of several lines, or'
    " with a quote or a backslash in it, between ''' and '''."
)


def _is_too_deep(table: dict[str, Any]) -> bool:
    level: list[Any] = [table]
    for _ in range(_DEEPEST):
        groups = (each.values() if isinstance(each, dict) else each for each in level)
        level = [each for group in groups for each in group if isinstance(each, dict | list)]
    return bool(level)


def read_toml(path: Path) -> dict[str, Any]:
    text = read_text(path, MOST_BYTES, f"{MOST_BYTES // 1000} kB")
    too_deep = InputError(f"{path} is nested too deeply: it may have {_DEEPEST} levels.")
    if _NAME_OF_MANY_PARTS.search(text):
        raise too_deep
    try:
        table = tomllib.loads(text)
    except RecursionError:
        raise too_deep from None
    except tomllib.TOMLDecodeError as error:
        lines = text.split("\n")
        place = re.search(r"at line (\d+)", str(error))
        line = lines[int(place[1]) - 1] if place else text.rstrip().rpartition("\n")[2]
        raise InputError(
            f"{path}: {line[:60]!r} cannot be read: {error}. {_HOW_TO_WRITE}"
        ) from None
    except ValueError:
        raise InputError(f"{path} has a number with too many digits.") from None
    if _is_too_deep(table):
        raise too_deep
    return table


def nearest(name: str, known: Iterable[str]) -> str:
    near = get_close_matches(name, list(known), n=1, cutoff=0.75)
    return near[0] if near else ""


@contextmanager
def naming(where: object) -> Iterator[None]:
    """Puts a file or a field before whatever is refused."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{where}: {error}") from None


@contextmanager
def filling(
    field: str, remedy: str = "Write a number as in {{ streaming.ttft_ms|time }}."
) -> Iterator[None]:
    """For a template from a file, which can fail in any way that an expression can."""
    try:
        yield
    except jinja2.TemplateSyntaxError as error:
        raise InputError(f"{field} cannot be read: {error.message}. {remedy}") from None
    except TooMuchError as error:
        raise InputError(f"{field} asks for too much: {error.message}.") from None
    except (RecursionError, SyntaxError):
        raise InputError(f"{field} is nested too deeply. {remedy}") from None
    except Exception as error:
        raise InputError(
            f"{field} cannot be worked out: {str(error).rstrip('.')}. Name only numbers that this"
            " run has: its settings, and the streaming, buffered and model that tokenlanes"
            " simulate --json prints. With a pin in the link, pinned has those too."
        ) from None
