"""Writes a folder to publish, and never changes a figure that was pasted from an earlier export."""

import json
import re
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any

from sim import InputError
from widgets.hosts.export import essay
from widgets.hosts.static import static
from widgets.hosts.system import files
from widgets.state.page_state import FILE, KEYS, OWN, PageState

PAGE = "index.html"
_BROUGHT = {OWN: "own words", FILE: "a recording"}


@dataclass(frozen=True)
class _Earlier:
    """An earlier export, of any version."""

    html: str

    def element(self, name: str) -> str:
        found = re.search(rf'<(script|style)[^<>]* id="{name}">(.*?)</\1>', self.html, re.S)
        return found[2] if found else ""

    @cached_property
    def data(self) -> Any:
        return json.loads(self.element("scene-data"))

    @cached_property
    def export(self) -> Any:
        return json.loads(self.element("export") or "{}")

    @property
    def keeps_defaults(self) -> bool:
        """Before version 0.4, a snippet had no keys, and showed the file's defaults."""
        return bool(self.export.get("keeps_defaults", True))

    @property
    def defaults(self) -> dict[str, str]:
        keys = {}
        data = self.data
        for name, setting in (data["settings"] | data["display"]).items():
            value = setting.get("page_default", setting.get("opening"))
            if value != setting["default"]:
                keys[name] = KEYS[name].as_text(value)
        return keys


def _check_texts_are_kept(path: Path, earlier: _Earlier, state: PageState) -> None:
    """A snippet carries its settings, but own words and a recording are in the file alone."""
    data = earlier.data
    held = data["presets"] | data.get("recordings", {})
    for name in held.keys() & _BROUGHT.keys():
        given = json.loads(json.dumps(state.texts[name].as_data())) if name in state.texts else {}
        shown = held[name].keys() & {"prompt", "pieces", "timeline"}
        if any(held[name][field] != given.get(field) for field in shown):
            raise InputError(
                f"{path} holds {_BROUGHT[name]} that this export would replace, which would change"
                " the figures pasted from it. Export this figure to another folder, give the same"
                " text again, or delete that file if no post needs it."
            )


def _dropped(path: Path, earlier: _Earlier, state: PageState) -> list[str]:
    """Links name lessons and languages. The set may change, but a forgotten flag is refused."""
    now = static.brought(state)
    before = earlier.export.get("brought", {})
    notes = []
    for flag, names in before.items():
        if names and not now[flag]:
            raise InputError(
                f"{path} was exported with your own --{flag}, and links to it may need that. Give"
                f" --{flag} again, export to another folder, or delete that file."
            )
    names = earlier.data["display"].get("lesson", {}).get("choices", [])
    if gone := [n for n in names if n not in ("none", *state.course.lessons_in("en")["lesson"])]:
        notes.append(f"Links to these lessons no longer open them: {', '.join(gone)}.")
    return notes


def _opening(path: Path, state: PageState) -> tuple[PageState, bool, list[str]]:
    """What the file opens on, whether it must go on doing so, and what the user should know."""
    if not path.exists():
        return state, False, []
    earlier = _Earlier(path.read_text("utf-8"))
    _check_texts_are_kept(path, earlier, state)
    notes = _dropped(path, earlier, state)
    css = earlier.element("site-css")
    if state.css not in ("", css):
        notes.append("Every figure from this folder now has these styles.")
    elif css and not state.css:
        notes.append("It keeps the styles of the earlier export.")
    opening = state
    if earlier.keeps_defaults:
        opening = PageState.from_text(earlier.defaults, state.own, state.file, state.course)
        notes.append("It keeps its earlier defaults, since snippets from before 0.4 show them.")
    opening = replace(opening, own=state.own, file=state.file, css=state.css or css)
    return opening, earlier.keeps_defaults, notes


def export(folder: Path, state: PageState, src: str, *, with_essay: bool) -> list[str]:
    """`src` is where the page will be published. Returns what the user should be told."""
    path = folder / PAGE
    for name in (PAGE, *essay.FILES * with_essay):
        files.check_free(folder / name, files.is_sealed)
    opening, keeps_defaults, notes = _opening(path, state)
    has_essay = with_essay or (folder / essay.PAGE).is_file()
    page = static.static_page(opening, src, has_essay=has_essay, keeps_defaults=keeps_defaults)
    files.write(path, page)
    notes += [
        f"It holds {_BROUGHT[name]}, so figures of any other text now need another folder."
        for name in _BROUGHT
        if name in state.texts
    ]
    if with_essay:
        scheme = state.display.theme
        files.write(folder / essay.PAGE, files.sealed(essay.page(PAGE, PAGE, opening.css, scheme)))
        files.write(folder / essay.POST, files.sealed(essay.post(src, src, scheme)))
        notes.append(f"The essay is {folder / essay.PAGE}, and its Markdown {folder / essay.POST}.")
    return notes
