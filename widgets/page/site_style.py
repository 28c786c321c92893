"""A site's own style sheet, made ready to travel inside the page.

The page's styles are in a cascade layer and these are not, so these win whatever their selectors.
"""

import base64
import mimetypes
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urlsplit

import tinycss2
from tinycss2.color4 import Color, parse_color
from tinycss2.serializer import serialize_string_value

from sim import InputError
from sim.text.reading import read_past, read_text
from widgets import theme

MOST_MEGABYTES = 2
_MOST_BYTES = MOST_MEGABYTES * 10**6
_LIMIT = f"{MOST_MEGABYTES} MB, with each file counted as often as it is named"
# In these functions a plain string is an address.
_TAKE_ADDRESSES = ("url", "src", "image-set", "-webkit-image-set")
_DEEPEST = 50
_FONTS = (".woff2", ".woff", ".ttf", ".otf")


def _refusal(sheet: Path, node: Any, problem: str) -> InputError:
    return InputError(f"{sheet}, line {node.source_line}: {problem}")


def _as_data_url(sheet: Path, address: Any) -> str:
    """The page asks no host for anything, so a font or an image goes into it."""
    if address.value.lower().startswith(("data:", "#")):
        return str(address.value)
    if address.value.startswith("/") or ":" in address.value:
        raise _refusal(
            sheet,
            address,
            f"{address.value!r} would have to be fetched, and the page fetches nothing."
            " Save that file beside the style sheet, and give its name.",
        )
    file = sheet.parent / unquote(urlsplit(address.value).path)
    suffix = file.suffix.lower()
    kind = f"font/{suffix[1:]}" if suffix in _FONTS else mimetypes.guess_type(file)[0] or ""
    if not kind.startswith(("font/", "image/")):
        raise _refusal(sheet, address, f"{address.value!r} is not a font or an image.")
    try:
        content = read_past(file, _MOST_BYTES)
    except InputError as error:
        raise _refusal(sheet, address, str(error)) from None
    return f"data:{kind};base64,{base64.b64encode(content).decode()}"


def _addresses_in(
    sheet: Path, nodes: list[Any], function: str = "", depth: int = 0
) -> Iterator[Any]:
    for node in nodes:
        if depth > _DEEPEST:
            raise _refusal(
                sheet, node, f"this is nested too deeply: it may have {_DEEPEST} levels."
            )
        if node.type == "error":
            raise _refusal(sheet, node, f"this is not CSS ({node.message}).")
        if node.type == "at-rule" and node.lower_at_keyword == "import":
            raise _refusal(sheet, node, "@import is not followed. Paste those rules in its place.")
        if node.type == "url" or (node.type == "string" and function in _TAKE_ADDRESSES):
            yield node
        for part in ("prelude", "content", "arguments"):
            inner = getattr(node, part, None) or []
            yield from _addresses_in(sheet, inner, getattr(node, "lower_name", ""), depth + 1)


def _take_files_in(sheet: Path, rules: list[Any]) -> None:
    taken = 0
    for address in _addresses_in(sheet, rules):
        url = _as_data_url(sheet, address)
        taken += len(url)
        if taken > _MOST_BYTES:
            raise InputError(f"{sheet} is too long: it may have {_LIMIT}.")
        quoted = f'"{serialize_string_value(url)}"'
        address.representation = f"url({quoted})" if address.type == "url" else quoted


def _plain_colour(css: str, name: str) -> Any:
    found = re.search(rf"--{name}\s*:([^;}}]*)", css)
    colour = parse_color(found[1]) if found else None
    return colour if isinstance(colour, Color) else None


def _is_light(colour: Any) -> bool:
    if colour.space in ("lab", "lch", "oklab", "oklch"):
        return bool((colour.coordinates[0] or 0) > (0.5 if "ok" in colour.space else 50))
    channels = colour.to("srgb") if colour.space in ("hsl", "hwb") else colour
    return bool(sum(each or 0 for each in channels.coordinates) > 1.5)


def _only_scheme(css: str) -> str | None:
    """A sheet that gives one colour for its ground or its text is made for one theme."""
    if re.search(r"prefers-color-scheme|data-theme", css):
        return None
    for name in ("card", "background", "ink"):
        if (colour := _plain_colour(css, name)) and colour.alpha == 1:
            return "light" if _is_light(colour) != (name == "ink") else "dark"
    return None


def to_go_with(css: str) -> str:
    """The colours that a sheet leaves out, chosen to suit those that it sets."""
    scheme = _only_scheme(css)
    return f":root{{{theme.palette(scheme) if scheme else ''}{theme.shades_for(css)}}}"


def read(sheet: Path) -> str:
    rules = tinycss2.parse_stylesheet(read_text(sheet, _MOST_BYTES, _LIMIT), skip_comments=True)
    _take_files_in(sheet, rules)
    css: str = tinycss2.serialize(rules).strip()
    if len(css.encode()) > _MOST_BYTES:
        raise InputError(f"{sheet} is too long: it may have {_LIMIT}.")
    if (card := _plain_colour(css, "card")) and card.alpha < 1:
        raise InputError(
            f"{sheet}: --card cannot be see-through, since it hides what is not yet written."
            " Give it your page's colour, and make --background transparent."
        )
    # Inside a style element, only this can end the text.
    return css.replace("</", "<\\/")
