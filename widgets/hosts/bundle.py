"""The page's modules and styles, packed to travel inside it."""

import re
from functools import cache
from urllib.parse import quote

from sim import ASSETS

ROOT = ASSETS.parent
# Escaping as little as possible keeps the modules about as compressible as their source.
_UNESCAPED = " !$()*+,-./:;=?@[]^_`{|}~\"'<>&\\"
_IMPORT = re.compile(r'(?:from|^import) "(#[^"]+)"', re.M)
_COMMENT_OR_INDENT = re.compile(r"(?s:/\*\*.*?\*/) ?|^ *//.*|^ +", re.M)


def _line_ends(dropped: re.Match[str]) -> str:
    return "\n" * dropped[0].count("\n")


@cache
def import_map(entry: str) -> dict[str, dict[str, str]]:
    """A module and all that it imports, as `data:` URLs: those load from disk and in a sandbox.

    Comments and indents stay behind. Line numbers are kept, for stack traces.
    """
    imports: dict[str, str] = {}
    wanted = [entry]
    while wanted:
        if (name := wanted.pop()) not in imports:
            source = _COMMENT_OR_INDENT.sub(_line_ends, (ROOT / name[1:]).read_text("utf-8"))
            wanted += _IMPORT.findall(source)
            text = quote(f"{source}//# sourceURL={name[1:]}", safe=_UNESCAPED)
            imports[name] = f"data:text/javascript;charset=utf-8,{text}"
    return {"imports": imports}


@cache
def css(names: tuple[str, ...]) -> str:
    sheets = "".join((ROOT / "widgets" / f"{name}.css").read_text("utf-8") for name in names)
    sheets = re.sub(r"\s+", " ", re.sub(r"/\*.*?\*/", "", sheets, flags=re.S))
    return re.sub(r" ?([{};]) ?|([:,]) ", r"\1\2", sheets)
