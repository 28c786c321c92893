"""The page's modules and styles, packed to travel inside it."""

import re
from functools import cache
from urllib.parse import quote

from pygments.lexers.javascript import JavascriptLexer
from pygments.token import Comment, Whitespace, is_token_subtype

from sim import ASSETS

ROOT = ASSETS.parent
# Escaping as little as possible keeps the modules about as compressible as their source.
_UNESCAPED = " !$()*+,-./:;=?@[]^_`{|}~\"'<>&\\"
_IMPORT = re.compile(r'(?:from|^import|\bimport\() ?"(#[^"]+)"', re.M)
_NEED_NO_SPACE = {*",;:=(){}[]?*", "=>", "===", "!==", "&&", "||", "??", "+=", ">=", "<="}


def minified(source: str) -> str:
    """Drops a script's comments and idle spaces. Line numbers are kept, for stack traces."""
    tokens = list(JavascriptLexer(stripnl=False).get_tokens(source))
    kept = []
    for index, (kind, text) in enumerate(tokens):
        if is_token_subtype(kind, Comment) or (kind is Whitespace and "\n" in text):
            kept.append("\n" * text.count("\n"))
        elif kind is not Whitespace or not any(
            neighbour in _NEED_NO_SPACE for _, neighbour in tokens[max(0, index - 1) : index + 2]
        ):
            kept.append(text)
    return "".join(kept)


@cache
def import_map(entry: str) -> dict[str, dict[str, str]]:
    """A module and all that it imports, as `data:` URLs: those load from disk and in a sandbox."""
    imports: dict[str, str] = {}
    wanted = [entry]
    while wanted:
        if (name := wanted.pop()) not in imports:
            source = minified((ROOT / name[1:]).read_text("utf-8"))
            wanted += _IMPORT.findall(source)
            text = quote(f"{source}//# sourceURL={name[1:]}", safe=_UNESCAPED)
            imports[name] = f"data:text/javascript;charset=utf-8,{text}"
    return {"imports": imports}


@cache
def css(names: tuple[str, ...]) -> str:
    sheets = "".join((ROOT / "widgets" / f"{name}.css").read_text("utf-8") for name in names)
    sheets = re.sub(r"\s+", " ", re.sub(r"/\*.*?\*/", "", sheets, flags=re.S))
    return re.sub(r" ?([{};]) ?|([:,]) ", r"\1\2", sheets)
