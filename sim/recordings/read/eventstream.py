"""Amazon's binary framing, in which Bedrock streams."""

import base64
import json
import struct
import zlib
from collections.abc import Iterator
from contextlib import suppress

_PRELUDE = struct.Struct(">III")  # the frame's length, its headers' length, and their checksum
_CHECKSUM_BYTES = 4


def is_eventstream(content: bytes) -> bool:
    return (
        len(content) > _PRELUDE.size and zlib.crc32(content[:8]) == _PRELUDE.unpack_from(content)[2]
    )


def _header(headers: bytes, name: bytes) -> str | None:
    _, found, rest = headers.partition(name + b"\x07")  # 7 marks a string, and its length follows
    return rest[2 : 2 + int.from_bytes(rest[:2])].decode(errors="replace") if found else None


def _line(headers: bytes, payload: bytes) -> str:
    text = payload.decode(errors="replace")
    kind = _header(headers, b":event-type")
    if kind == "chunk":  # the model's own JSON, packed once more
        with suppress(ValueError, KeyError, TypeError):
            return base64.b64decode(json.loads(text)["bytes"]).decode(errors="replace")
    return f"{{{json.dumps(kind or 'error')}: {text}}}"


def _lines(content: bytes) -> Iterator[str]:
    start = 0
    while start < len(content):
        head = content[start : start + _PRELUDE.size + 1]
        length, headers_length, _ = (
            _PRELUDE.unpack_from(head) if is_eventstream(head) else (0, 0, 0)
        )
        if not _PRELUDE.size < length <= len(content) - start:
            yield "{"  # an event that is incomplete
            return
        frame = content[start + _PRELUDE.size : start + length - _CHECKSUM_BYTES]
        yield _line(frame[:headers_length], frame[headers_length:])
        start += length


def as_json_lines(content: bytes) -> str:
    return "\n".join(_lines(content))
