"""The page's modules and styles, packed to travel inside it."""

import re
from functools import cache
from typing import Any
from urllib.parse import quote

import tinycss2
from pygments.lexers.javascript import JavascriptLexer
from pygments.token import Comment, Whitespace, is_token_subtype

from sim import ASSETS

ROOT = ASSETS.parent
# Escaping as little as possible keeps the modules about as compressible as their source.
_UNESCAPED = " !$()*+,-./:;=?@[]^_`{|}~\"'<>&\\"
AFTER_THE_FIRST_PAINT = "/* After the first paint. */"
_IMPORT = re.compile(r'(?:from|^import|\bimport\() ?"(#[^"]+)"', re.M)


def without_comments(source: str) -> str:
    """Each line keeps its number, for stack traces. A lexer tells a comment from a string."""
    tokens = JavascriptLexer(stripnl=False).get_tokens(source)
    kept = []
    for kind, text in tokens:
        is_indentation = kind is Whitespace and "\n" in text
        is_dropped = is_indentation or is_token_subtype(kind, Comment)
        kept.append("\n" * text.count("\n") if is_dropped else text)
    return "".join(kept)


@cache
def import_map(entry: str) -> dict[str, dict[str, str]]:
    """A module and all that it imports, as `data:` URLs. Those load from disk and in a sandbox, so
    the project needs no bundler."""
    imports: dict[str, str] = {}
    wanted = [entry]
    while wanted:
        if (name := wanted.pop()) not in imports:
            source = without_comments((ROOT / name[1:]).read_text("utf-8"))
            wanted += _IMPORT.findall(source)
            text = quote(f"{source}//# sourceURL={name[1:]}", safe=_UNESCAPED)
            imports[name] = f"data:text/javascript;charset=utf-8,{text}"
    return {"imports": imports}


def _compact(rule: Any) -> str:
    if rule.type == "declaration":
        important = "!important" if rule.important else ""
        return f"{rule.name}:{_on_one_line(rule.value)}{important};"
    name = f"@{rule.at_keyword} " if rule.type == "at-rule" else ""
    inner = tinycss2.parse_blocks_contents(rule.content, skip_comments=True, skip_whitespace=True)
    body = "".join(map(_compact, inner)).removesuffix(";")
    return f"{name}{_on_one_line(rule.prelude)}{{{body}}}"


def _on_one_line(tokens: list[Any]) -> str:
    for before, token in zip([None, *tokens], tokens, strict=False):
        if token.type == "whitespace":
            token.value = "" if before == "," else " "
        _on_one_line(getattr(token, "arguments", None) or getattr(token, "content", []))
    return str(tinycss2.serialize(tokens)).strip()


def _compact_sheet(text: str) -> str:
    rules = tinycss2.parse_stylesheet(text, skip_comments=True, skip_whitespace=True)
    return "".join(map(_compact, rules))


@cache
def css(names: tuple[str, ...]) -> tuple[str, str]:
    """What the first screen needs at rest, and what travels after that screen's markup."""
    sheets = [(ROOT / "widgets" / f"{name}.css").read_text("utf-8") for name in names]
    parts = [sheet.partition(AFTER_THE_FIRST_PAINT) for sheet in sheets]
    first = "".join(_compact_sheet(start) for start, _, _ in parts)
    return first, "".join(_compact_sheet(rest) for _, _, rest in parts)
