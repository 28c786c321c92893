"""Runs a lesson's templates, which may come from someone else.

Jinja's own sandbox limits neither time nor memory. So this one allows only what a sentence about
numbers needs, and checks the size of whatever can grow.
"""

import math
import re
from collections.abc import Callable
from functools import lru_cache, wraps
from typing import Any

import jinja2
from jinja2 import nodes
from jinja2.sandbox import ImmutableSandboxedEnvironment

from sim.formats import duration, seconds
from sim.words import localized

MOST_CHARACTERS = 10_000
_MOST_TURNS = 20
_MOST_DIGITS = 20
_STATEMENTS = (nodes.Output, nodes.If, nodes.Assign, nodes.For)
_FILTERS = (
    "abs capitalize d default first float format int join last length lower max min replace round"
    " string sum title trim upper"
)
_WIDE_FORMAT = re.compile(r"%[^a-zA-Z%]*(\d{3}|\*)|\{[^}]*(\d{3}|\{)")


class TooMuchError(jinja2.TemplateError):
    """A template asks for more than a lesson can need. The message says what."""


def _short(value: Any) -> Any:
    if isinstance(value, str | list | tuple) and len(value) > MOST_CHARACTERS:
        raise TooMuchError(f"it may have {MOST_CHARACTERS:,} characters")
    return value


def _check_format(form: object) -> None:
    if isinstance(form, str) and _WIDE_FORMAT.search(form):
        raise TooMuchError("a format may be 99 characters wide")


def _limited(name: str, apply: Callable[..., Any]) -> Callable[..., Any]:
    @wraps(apply)
    def limited(*given: Any, **named: Any) -> Any:
        values = [*given, *named.values()]
        if name == "format":
            _check_format(given[0])
        if name == "round" and any(
            type(each) is int and abs(each) > _MOST_DIGITS for each in values[1:]
        ):
            raise TooMuchError(f"round may keep {_MOST_DIGITS} digits")
        return _short(apply(*given, **named))

    return limited


def _time(ms: float) -> str:
    """In seconds, as the stopwatches are, unless it is as brief as a gap between tokens."""
    return (duration(ms) if ms < 100 else seconds(ms)).replace(" ", "\N{NO-BREAK SPACE}")


def _as_written(value: Any) -> Any:
    return localized(str(value)) if isinstance(value, float) else value


class _Sandbox(ImmutableSandboxedEnvironment):
    intercepted_binops = frozenset({"*", "**", "+", "%"})

    def call_binop(self, context: Any, operator: str, left: Any, right: Any) -> Any:
        if operator == "%":
            _check_format(left)
        if operator in ("+", "%"):
            return _short(super().call_binop(context, operator, left, right))
        # In floats, a product is an error long before it fills the memory.
        result = math.pow(left, right) if operator == "**" else float(left) * float(right)
        return int(result) if type(left) is type(right) is int and result.is_integer() else result


JINJA = _Sandbox(undefined=jinja2.StrictUndefined, finalize=_as_written)
JINJA.globals.clear()
JINJA.filters = {name: _limited(name, JINJA.filters[name]) for name in _FILTERS.split()}
JINJA.filters.update(time=_time, number=lambda value: localized(f"{value:,}"))


def _check_call(call: nodes.Call) -> None:
    method = call.node
    is_a_format = isinstance(method, nodes.Getattr) and method.attr == "format"
    if not (is_a_format and isinstance(form := getattr(method, "node", None), nodes.Const)):
        raise TooMuchError("it may call no function but format. Use a filter such as |round(1)")
    _check_format(form.value)


def _check(tree: nodes.Template) -> None:
    if not all(isinstance(each, _STATEMENTS) for each in tree.find_all(nodes.Stmt)):
        raise TooMuchError("its statements may be if, set and for")
    for loop in tree.find_all(nodes.For):
        items = loop.iter.items if isinstance(loop.iter, nodes.List | nodes.Tuple) else None
        if items is None or len(items) > _MOST_TURNS or loop.find(nodes.For):
            raise TooMuchError(
                f"it may loop over a list of {_MOST_TURNS} items, one loop at a time"
            )
    for call in tree.find_all(nodes.Call):
        _check_call(call)
    for assignment in tree.find_all(nodes.Assign):
        # Joined or nested again and again, a value would double with each statement.
        if any(
            assignment.find_all((nodes.Concat, nodes.List, nodes.Dict, nodes.Tuple, nodes.Call))
        ):
            raise TooMuchError("set may name one number or one text")


@lru_cache(maxsize=1024)
def _template(source: str) -> jinja2.Template:
    _check(tree := JINJA.parse(_short(source)))
    return JINJA.from_string(tree)


@lru_cache(maxsize=1024)
def _expression(source: str) -> Callable[..., Any]:
    compiled = JINJA.compile_expression(_short(source), undefined_to_none=False)
    _check(JINJA.parse(f"{{{{ {source} }}}}"))
    return compiled


def filled(source: str, facts: dict[str, Any]) -> str:
    text = ""
    for piece in _template(source).generate(facts):
        text = _short(text + piece)
    return text


def value_of(source: str, facts: dict[str, Any]) -> Any:
    return _expression(source)(**facts)
