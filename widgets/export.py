"""The static host: the whole demo as one HTML file."""

import hashlib
from functools import cache
from pathlib import Path

from bokeh.util.paths import static_path

from widgets import files, page
from widgets.opening import Opening


@cache
def _bokeh_js() -> str:
    return (static_path() / "js" / "bokeh.min.js").read_text("utf-8")


def _seal(content: bytes) -> bytes:
    return f"<!-- {files.MAKER} {hashlib.sha256(content).hexdigest()} -->\n".encode()


def _is_sealed(file: bytes) -> bool:
    """An export that someone has edited is theirs. Git's change of line ends is no edit."""
    file, length = file.replace(b"\r\n", b"\n"), len(_seal(b""))
    return file[-length:] == _seal(file[:-length])


def static_page(opening: Opening) -> bytes:
    content = (page.render("static", opening, bokeh_js=_bokeh_js()) + "\n").encode()
    return content + _seal(content)


def export(folder: Path, opening: Opening) -> Path:
    path = folder / "index.html"
    files.check_free(path, _is_sealed)
    files.write(path, static_page(opening))
    return path
