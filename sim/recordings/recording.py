"""The file that `tokenlanes record` writes. `docs/recording.md` describes it."""

import json
from dataclasses import asdict, dataclass, field
from itertools import pairwise
from typing import Any

from sim import InputError
from sim.recordings.capture import Capture, Reply, readable
from sim.recordings.framing import read_reply

FORMAT = "tokenlanes-recording"
VERSION = 1
_LATEST_MS = 10**10


@dataclass
class Exchange:
    """One request. Times are ms since it was sent, on a connection that was already open."""

    connect_ms: float | None = None
    headers_ms: float | None = None
    encoding: str | None = None
    reads: list[tuple[float, int, str]] = field(default_factory=list)
    """For each read: its time, its bytes on the wire, and its text."""
    ended_ms: float = 0
    cut_short: str | None = None

    def reply(self) -> Reply:
        times = [
            0,
            0 if self.headers_ms is None else self.headers_ms,
            *(at for at, _, _ in self.reads),
            self.ended_ms,
        ]
        if not all(early <= late <= _LATEST_MS for early, late in pairwise(times)):
            raise InputError("its times do not run forwards from 0.")
        reads = [(at, text) for at, _, text in self.reads]
        reply = read_reply(reads, may_be_empty=bool(self.cut_short))
        reply.times, reply.first_byte_ms, reply.total_ms = (
            "observed",
            self.headers_ms,
            self.ended_ms,
        )
        reply.bytes = sum(int(size) for _, size, _ in self.reads)
        reply.connect_ms = self.connect_ms and float(self.connect_ms)
        reply.encoding = self.encoding and readable(str(self.encoding))
        reply.cut_short = readable(str(self.cut_short)) if self.cut_short else reply.cut_short
        return reply


@dataclass
class Recording:
    origin: str
    api: str
    model: str
    prompt: str
    fresh_prefix: bool
    streamed: Exchange
    buffered: Exchange | None = None

    def as_bytes(self) -> bytes:
        return json.dumps({"format": FORMAT, "version": VERSION, **asdict(self)}).encode() + b"\n"

    def capture(self) -> Capture:
        buffered = self.buffered.reply() if self.buffered else None
        streamed = self.streamed.reply()
        prompt, origin = readable(str(self.prompt)), readable(str(self.origin))
        return Capture(streamed, buffered, prompt, origin, self.fresh_prefix)


def capture_of(file: dict[str, Any]) -> Capture:
    fields = {name: value for name, value in file.items() if name not in ("format", "version")}
    if file.get("version") != VERSION:
        raise InputError(
            f"it is a recording of version {file.get('version')!r}, and this Token Lanes reads"
            f" version {VERSION}. Upgrade Token Lanes."
        )
    try:
        exchanges = {n: Exchange(**fields[n]) for n in ("streamed", "buffered") if fields.get(n)}
        fields.update(exchanges)
        return Recording(**fields).capture()
    except InputError:
        raise
    except (TypeError, ValueError, OverflowError) as error:
        cause = str(error).rpartition("__init__() ")[2]
        raise InputError(f"it is a damaged recording ({cause}).") from None
