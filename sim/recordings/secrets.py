"""Keeps keys out of a recording, though a server may repeat them."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import accumulate

from sim.recordings.read.file_format import Exchange

_Span = tuple[int, int]
# A JSON string with its field's name, a part of the AI SDK's data stream, or an event's plain data.
_VALUE = re.compile(r'("\w+"\s*:\s*|^\w:)"((?:[^"\\\n]|\\.)*)|^(data:)(?! ?\{) ?(.*?)\r?$', re.M)


def _is_placeholder(key: str) -> bool:
    """Whether a reply could hold it by chance, as it could `none` or `1234`."""
    is_mixed = re.search(r"\d", key) and re.search(r"[A-Za-z]", key)
    return len(key) < (8 if is_mixed else 20 if key.isdecimal() else 12)


def _however_written(key: str) -> str:
    """As it is, or escaped for JSON, for JSON within JSON, or for a URL."""
    return "".join(
        rf"(?:\\{{0,7}}(?:{re.escape(sign)}|(?i:u{ord(sign):04x}))|(?i:%{ord(sign):02x}))"
        for sign in key
    )


def _strands(body: str) -> Iterable[list[_Span]]:
    """The whole body, and for each field its values, which a client may join into one text."""
    fields: defaultdict[str, list[_Span]] = defaultdict(list)
    for value in _VALUE.finditer(body):
        fields[value[1] or value[3]].append(value.span(2 if value[1] else 4))
    return [[(0, len(body))], *fields.values()]


class Secrets:
    def __init__(self, keys: Iterable[str | None] = ()) -> None:
        real = {key for key in keys if key and not _is_placeholder(key)}
        longest_first = sorted(real, key=len, reverse=True)
        self._pattern = re.compile("|".join(map(_however_written, longest_first))) if real else None

    def _places(self, body: str, pattern: re.Pattern[str]) -> Iterator[int]:
        for spans in _strands(body):
            starts = [0, *accumulate(end - start for start, end in spans)]
            for match in pattern.finditer("".join(body[start:end] for start, end in spans)):
                for place in range(*match.span()):
                    span = bisect_right(starts, place) - 1
                    yield spans[span][0] + place - starts[span]

    def blanked(self, text: str) -> str:
        """The length is kept."""
        if not self._pattern:
            return text
        signs = list(text)
        for place in self._places(text, self._pattern):
            signs[place] = "*"
        return "".join(signs)

    def blanked_exchange(self, exchange: Exchange) -> Exchange:
        whole = self.blanked("".join(text for *_, text in exchange.reads))
        ends = accumulate(len(text) for *_, text in exchange.reads)
        # Providers quote a part of the key that they refuse, which no pattern would find.
        reads = [] if self._pattern and exchange.status in (401, 403) else exchange.reads
        return replace(
            exchange,
            reads=[
                (at, size, whole[end - len(text) : end])
                for (at, size, text), end in zip(reads, ends, strict=False)
            ],
            headers={name: self.blanked(value) for name, value in exchange.headers.items()},
            encoding=exchange.encoding and self.blanked(exchange.encoding),
            cut_short=exchange.cut_short and self.blanked(exchange.cut_short),
        )
