"""The height that a frame needs. `widgets/embed/sharing.js` adds up the same bands."""

import math
from dataclasses import dataclass

from sim.recordings.replay import Replay
from widgets.state.display import COMPANIONS, FIRST, MECHANISMS, MORE, SAMPLING
from widgets.state.page_state import KEYS, PageState


@dataclass(frozen=True)
class Band:
    """Rows of the page. Pairs are for the wide layout and the narrow one."""

    cells: list[tuple[str, ...]]
    """A cell takes space if any of its parts or controls is shown."""
    heights: tuple[int, int]
    per_row: tuple[int, int] = (1, 1)


# "on:NAME" stands for a setting that is not at its default, which brings its controls with it.
_ON = tuple(f"on:{name}" for name in MECHANISMS)
_CONTROLS = [
    *((name,) for name in (*FIRST, *MORE)),
    *zip(MECHANISMS, _ON, strict=True),
    *((f"on:{name}",) for name, others in COMPANIONS.items() for _ in others),
    ("stall", "more"),
    ("drawer:sweep",),
]
# Each view's heights in the drawer, and bare in a figure.
_VIEWS = {
    "lessons": ((590, 670), (790, 800)),
    "situations": ((810, 830), (760, 710)),
    "sweep": ((620, 640), (440, 410)),
    "inside": ((690, 870), (530, 640)),
    "odds": ((590, 690), (358, 376)),
    "words": ((580, 610), (250, 458)),
    "context": ((580, 600), (246, 254)),
    "conversation": ((600, 720), (520, 606)),
    "wire": ((670, 710), (366, 460)),
}
LEAST = (66, 58)
BANDS = (
    Band([("title", "preset", "mode", "explore", "share")], (48, 0)),
    Band([("title",)], (60, 72)),
    Band([("title", "explore", "share")], (0, 44)),
    Band([("preset", "mode")], (0, 42)),
    Band([("hud",)], (56, 102)),
    Band([("model", "lanes", "panes")], (192, 44)),
    Band([("model", "lanes")], (76, 84)),
    Band([("model",)], (0, 110)),
    Band([("panes",)], (0, 170)),
    Band([("outcome",)], (28, 52)),
    Band([("arrivals",)], (66, 84)),
    Band([("arrivals", "waterfall")], (56, 24)),
    Band([("waterfall",)], (80, 94)),
    Band(
        _CONTROLS,
        (56, 54),
        per_row=(3, 2),
    ),
    Band([("footer",)], (30, 70)),
    Band([(*_ON, "recording")], (24, 40)),
    Band([("on:reader",)], (68, 52)),
    Band([("on:pin", "on:fit")], (36, 28)),
    Band(
        [("on:lesson", "on:situation", "on:tour", "on:question", "on:predict", "recording")],
        (190, 290),
    ),
    # With no header above it, a figure can afford taller plots.
    Band([("many:model",)], (0, 30)),
    Band([("many:arrivals",)], (60, 30)),
    # A figure of few parts has larger type, and bands of its own.
    Band([("few:model", "few:lanes", "few:panes")], (140, 20)),
    Band([("few:model",)], (40, 170)),
    Band([("few:lanes",)], (110, 140)),
    Band([("few:panes",)], (0, 130)),
    Band([("both:panes",)], (76, 130)),
    Band([("few:outcome",)], (28, 52)),
    Band([("few:arrivals",)], (160, 150)),
    Band([("few:waterfall",)], (100, 84)),
    Band([("both:waterfall",)], (60, 44)),
    Band([("few:hud",)], (64, 102)),
    Band([("few:footer",)], (34, 70)),
    # A view's height counts on having the row that Play takes beside other parts.
    Band([("view-and-parts",)], (48, 46)),
    Band([("unfolded",)], (44, 42)),
    *(Band([(f"drawer:{view}",)], both) for view, (both, _) in _VIEWS.items()),
    *(Band([(f"bare:{view}",)], both) for view, (_, both) in _VIEWS.items()),
    Band([SAMPLING], (56, 56)),
)


def _shown(state: PageState) -> set[str]:
    """The names that the bands' cells go by. `widgets/state/figure.js` explains the rules."""
    values = state.values()
    parts = values["show"]
    controls = values["controls"]
    is_bare = "title" not in parts and "explore" not in controls
    has_few = is_bare and len(set(parts) - {"outcome"}) <= 2
    kinds = ("few", "both") if values["mode"] == "compare" else ("few",)
    cases = {
        "recording": isinstance(state.text, Replay),
        "view-and-parts": is_bare and parts and values["view"] != "none",
        "unfolded": bool({"transport", "mode"} & set(controls)) and "more" not in controls,
    }
    return {
        *([f"{kind}:{part}" for kind in kinds for part in parts] if has_few else parts),
        *(f"many:{part}" for part in parts if is_bare and not has_few),
        *controls,
        *(f"on:{name}" for name, value in values.items() if value != KEYS[name].default),
        f"{'bare' if is_bare else 'drawer'}:{values['view']}",
        *(name for name, holds in cases.items() if holds),
    }


def of_frame(state: PageState) -> list[int]:
    """For the wide layout, and for the narrow one."""
    shown = _shown(state)
    heights = list(LEAST)
    for band in BANDS:
        cells = sum(not shown.isdisjoint(cell) for cell in band.cells)
        for layout, per_row in enumerate(band.per_row):
            heights[layout] += math.ceil(cells / per_row) * band.heights[layout]
    return heights
