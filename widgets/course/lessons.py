"""Lessons, situations and the tour's steps: each is a link, with some words.

A lesson asks a question first.
"""

import re
import tomllib
import unicodedata
from typing import Any
from urllib.parse import parse_qsl, urlencode

from sim import ASSETS

Lesson = dict[str, Any]

MOST_CHOICES = 10


def name_of(file_name: str) -> str:
    """A lesson's file is NN-NAME.toml. The number gives its place, and the name its link."""
    stem = re.sub(r"^\d+[-_. ]+(?=.)", "", file_name.lower().partition(".toml")[0])
    return re.sub(r"[^\w.-]+", "-", unicodedata.normalize("NFC", stem)).strip("-")


LESSONS: dict[str, Lesson] = {
    name_of(path.name): tomllib.loads(path.read_text("utf-8-sig"))
    for path in sorted((ASSETS / "lessons").glob("*.toml"))
}
SITUATIONS: dict[str, Lesson] = tomllib.loads((ASSETS / "situations.toml").read_text("utf-8-sig"))
TOUR: dict[str, Lesson] = tomllib.loads((ASSETS / "tour.toml").read_text("utf-8-sig"))
# Where a link names several kinds, the last of them holds.
BY_KIND = {"lesson": LESSONS, "situation": SITUATIONS, "tour": TOUR}


def link_keys(lesson: Lesson) -> dict[str, str]:
    return dict(parse_qsl(lesson["link"])) | ({"predict": "on"} if "question" in lesson else {})


def with_preset(keys: dict[str, str], preset: str) -> str:
    """A link whose run has this text, as has its pinned run unless that names another."""
    # Of two presets in a pin, the later holds.
    pin = {"pin": f"preset:{preset},{keys['pin']}"} if keys.get("pin") else {}
    return urlencode(keys | pin | {"preset": preset})
