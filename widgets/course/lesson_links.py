"""The run of a teacher's lesson: from its link as it was pasted, and from its lines of settings."""

import re
from typing import Any
from urllib.parse import parse_qsl, urlencode

from sim import InputError
from sim.scenario import Scenario
from widgets.course.lessons import BY_KIND, with_preset
from widgets.course.toml_files import nearest
from widgets.state.page_state import KEYS, OWN

# A lesson has fields for these, or is one of them itself.
_NOT_IN_A_LINK = (*BY_KIND, "question", "choices", "answer")
# An address that is pasted from the page may have these, which are no part of the run.
_OF_THE_SCREEN = ("lang", "plan", "projector", "predict", "t", "step", "teacher")
_OWN_WORDS = ("prompt", "reply")


def key_name(typed: str) -> str:
    return typed.strip().lower().replace("-", "_")


def setting_in_a_line(name: str, value: Any) -> str | None:
    """Its value as a link has it. A line such as `theme = "networks"` is a note, and no setting."""
    if name not in KEYS or name in (*_NOT_IN_A_LINK, *_OF_THE_SCREEN):
        return None
    text = ("on" if value else "off") if isinstance(value, bool) else str(value)
    try:
        KEYS[name].read(text)
    except InputError:
        return text if name in Scenario.declared() else None  # a run's own check names the fault
    return text


def parts_of(address: str) -> tuple[dict[str, str], dict[str, str]]:
    """The keys and any own words, from the keys alone, a whole address or a snippet's address."""
    place, _, fragment = address.strip().replace("&amp;", "&").partition("#")
    query = re.sub(r"^(\w+://[^?]*|[^?=]*[/.][^?=]*(?=\?|$))?\??", "", place)
    # As on the page, a query applies on top of a figure's keys. An anchor has no keys.
    pairs = [*parse_qsl(fragment), *parse_qsl(query, keep_blank_values=True)]
    keys = {}
    words = {}
    for typed_name, value in pairs:
        name = key_name(typed_name)
        if name in _OWN_WORDS:
            words[name] = value
        elif name in _NOT_IN_A_LINK:
            raise InputError(f"it cannot have {name}=. Give the settings alone.")
        elif name not in (*KEYS, *_OF_THE_SCREEN):
            hint = f"Did you mean {near}?" if (near := nearest(name, KEYS)) else "Remove it."
            raise InputError(f"{typed_name!r} is not a setting. {hint}")
        elif name not in _OF_THE_SCREEN:
            keys[name] = value
    return keys, words


def link_of(keys: dict[str, str], text_name: str | None) -> str:
    """`text_name` stands for the lesson's own text."""
    if text_name:
        pin = keys.get("pin", "").replace(f"preset:{OWN}", f"preset:{text_name}")
        return with_preset(keys | {"pin": pin}, text_name)
    if keys.get("preset") == OWN:
        raise InputError("preset=own needs the words. Add them as prompt and reply.")
    return urlencode(keys)
