"""The file that `tokenlanes record` writes. `docs/recording.md` describes it."""

import json
from dataclasses import dataclass, field, replace
from typing import Any

from sim import InputError
from sim.recordings.capture import Capture, Reply, readable
from sim.recordings.read.exchange import Exchange
from sim.recordings.read.replies import MissingFieldError

FORMAT = "tokenlanes-recording"
VERSION = 3


def _repeated(exchange: Exchange, text_field: str | None) -> Reply:
    """The first run has vouched for the field, so a later one that lacks it has no text."""
    try:
        return exchange.reply(text_field)
    except MissingFieldError:
        return replace(exchange.reply(), unread=[], likely_field=None)


@dataclass
class Recording:
    origin: str
    api: str | None
    model: str | None
    prompt: str | None
    fresh_prefix: bool | None
    streamed: Exchange
    buffered: Exchange | None = None
    max_tokens: int | None = None
    repeats: list[Exchange] = field(default_factory=list)
    text_field: str | None = None

    def as_bytes(self) -> bytes:
        file = {"format": FORMAT, "version": VERSION, **vars(self)}
        return json.dumps(file, default=vars).encode() + b"\n"

    def capture(self, text_field: str | None = None) -> Capture:
        text_field = text_field or self.text_field
        return Capture(
            streamed=self.streamed.reply(text_field),
            buffered=self.buffered.reply() if self.buffered else None,
            prompt=readable(str(self.prompt)) if self.prompt is not None else None,
            origin=readable(str(self.origin or "")) or None,
            fresh_prefix=self.fresh_prefix,
            max_tokens=self.max_tokens and int(self.max_tokens),
            repeats=[_repeated(each, text_field) for each in self.repeats],
        )


def capture_of(file: dict[str, Any], text_field: str | None = None) -> Capture:
    """Each version only added fields, so the earlier ones are read as they are."""
    fields = {name: value for name, value in file.items() if name not in ("format", "version")}
    if file.get("version") not in range(1, VERSION + 1):
        raise InputError(
            f"it is a recording of version {file.get('version')!r}, and this Token Lanes reads"
            f" versions 1 to {VERSION}. Upgrade Token Lanes."
        )
    if not fields.get("streamed"):
        raise InputError("it is a damaged recording (it has no streamed reply).")
    try:
        fields |= {n: Exchange(**fields[n]) for n in ("streamed", "buffered") if fields.get(n)}
        fields["repeats"] = [Exchange(**each) for each in fields.get("repeats", [])]
        return Recording(**fields).capture(text_field)
    except InputError:
        raise
    except (AttributeError, LookupError, TypeError, ValueError, OverflowError) as error:
        cause = str(error).rpartition("__init__() ")[2]
        raise InputError(f"it is a damaged recording ({cause}).") from None
