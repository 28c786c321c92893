"""The static host: the whole demo as one HTML file."""

import hashlib
from functools import cache
from pathlib import Path
from urllib.parse import urljoin

from bokeh.util.paths import static_path

from widgets.hosts import files, page, page_data, qr
from widgets.state import lessons
from widgets.state.page_state import PageState


@cache
def _bokeh_js() -> str:
    return (static_path() / "js" / "bokeh.min.js").read_text("utf-8")


def _seal(content: bytes) -> bytes:
    return f"<!-- {files.MAKER} {hashlib.sha256(content).hexdigest()} -->\n".encode()


def _is_sealed(file: bytes) -> bool:
    """An export that someone has edited is theirs. Git's change of line ends is no edit."""
    file, length = file.replace(b"\r\n", b"\n"), len(_seal(b""))
    return file[-length:] == _seal(file[:-length])


def for_phones(url: str, projector: bool, *keys: str) -> str:
    """A file whose default is the projector's large type is told to drop that."""
    query = "&".join(["projector=off"] * projector + list(keys))
    return urljoin(url, f"?{query}") if query else url


def _codes(url: str | None, projector: bool) -> dict[str, dict[str, str]]:
    """A file cannot draw a code, so it carries one for its address and one for each lesson."""
    if not (url and qr.is_public(url)):
        return {}
    queries: dict[str, list[str]] = {"none": []}
    queries |= {name: [f"lesson={name}"] for name in lessons.LESSONS}
    return {name: qr.code_for(for_phones(url, projector, *keys)) for name, keys in queries.items()}


def static_page(state: PageState, url: str | None = None) -> bytes:
    deferred = {"odds": page_data.odds(), "codes": _codes(url, state.display.projector)}
    content = (
        page.render("static", state, bokeh_js=_bokeh_js(), deferred=deferred) + "\n"
    ).encode()
    return content + _seal(content)


def export(folder: Path, state: PageState, url: str | None = None) -> Path:
    path = folder / "index.html"
    files.check_free(path, _is_sealed)
    files.write(path, static_page(state, url))
    return path
