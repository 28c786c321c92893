"""Decides what a recording keeps of a stream. `docs/recording.md` says the same in words."""

import re
from collections import defaultdict
from typing import Any

from sim.recordings.read.fields import are_pieces_of_prose, likely_field
from sim.recordings.read.formats import Stream, Timed, is_a_trace
from sim.recordings.read.update import MESSAGES, TEXTS, Update
from sim.recordings.secrets import Secrets

_PLAIN_NAME = re.compile(r"[A-Za-z_-]{,40}")


def _star_across(holders: list[dict[str, str]], name: str, secrets: Secrets) -> bool:
    """A client joins the pieces of a text, so a credential may lie across events."""
    pieces = [each[name] for each in holders]
    starred = secrets.pieces(pieces)
    for each, piece in zip(holders, starred, strict=True):
        each[name] = piece
    return starred != pieces


def _text_paths(events: list[dict[str, str]], named: str | None) -> dict[str, list[dict[str, str]]]:
    """In an unknown format: the fields that may be the text, each with the events that have it."""
    holders = defaultdict(list)
    for fields in events:
        for path in fields:
            holders[path].append(fields)
    chosen = (named, likely_field(events))
    return {
        path: group
        for path, group in holders.items()
        if path in chosen or are_pieces_of_prose([fields[path] for fields in group])
    }


def _clean(update: Update, text_paths: set[str], secrets: Secrets) -> None:
    update.pop("stamp", None)
    for name in update.keys() & MESSAGES:
        update[name] = secrets.message(update[name])
    if reason := update.get("stop_reason"):
        is_a_name = _PLAIN_NAME.fullmatch(reason)  # such as max_tokens, which a request has too
        update["stop_reason"] = secrets.reply(reason) if is_a_name else secrets.message(reason)
    if "fields" in update:
        update["fields"] = {
            secrets.reply(path): text if path in text_paths else secrets.message(text)
            for path, text in update["fields"].items()
        }


def kept(stream: Stream, secrets: Secrets, text_field: str | None) -> tuple[Stream, bool]:
    """The updates that may be stored, and whether a credential was starred in the reply's text."""
    timed = [(at, Update(update)) for at, update in stream.updates]
    updates = [update for _, update in timed]
    unknown = [update["fields"] for update in updates if "fields" in update]
    text_paths = _text_paths(unknown, text_field)
    if any(is_a_trace([str(fields) for fields in group]) for group in text_paths.values()):
        return Stream("trace", []), False
    strands: list[tuple[list[Any], str]]
    strands = [([each for each in updates if name in each], name) for name in TEXTS]
    strands += [(group, path) for path, group in text_paths.items()]
    starred = [_star_across(holders, name, secrets) for holders, name in strands]
    events: list[Timed] = []
    model = None
    for at, update in timed:
        _clean(update, set(text_paths), secrets)
        if (named := update.pop("model", model)) != model:
            update["model"] = secrets.reply(model := named)
        if update:
            events.append((at, update))
    return Stream(stream.format, events), any(starred)
