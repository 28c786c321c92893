"""Stars what may be private in the few texts that a recording keeps.

A reply loses only credentials, since its words are what was asked for. An error's message keeps
only ordinary words, since a server may quote the whole request there.
"""

import base64
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import accumulate
from urllib.parse import unquote, unquote_plus

_LONG = 8
_WORD = re.compile(r"[\w.~+/-]{8,}", re.A)
_LONGEST_COOKIE = 4096
_RUN = re.compile(r"[A-Za-z0-9]+")
# A question may name a part, such as STM32F103C8T6. Keys are longer.
_SHORT_WORD_IN_PROSE = re.compile(r"(?<=[a-z,]) \w{10,15}(?![\w~+/-]|\.\w)")
# What stands between two runs of letters and digits, bare or escaped for a URL, JSON or HTML.
_SIGNS = r"(?:%(?:25)*[0-9A-Fa-f]{2}|\\+u[0-9A-Fa-f]{4}|&#?\w{2,6};|[^A-Za-z0-9])++"
_NAME = (
    r"(?:auth|authorization|bearer|credentials?|jwt|pass|passphrase|passwd|password|pwd|secret"
    r"|(?:(?<![\w-])|(?:api|access|app|auth|private|secret|subscription|x)[_-]?)key"
    r"|sess|session|sid|sig|signature|token)(?:_?id)?"
)
_BEFORE_A_CREDENTIAL = (
    rf"{_NAME}=",  # in a query, a form, a cookie or a flag
    r"[?&]code=",
    rf"""{_NAME}\\*["']\s*:\s*\\*["']""",  # in JSON
    rf"""(?:^|["'=]|-H ?)[\w-]{{0,40}}{_NAME}: *(?:\w+ +(?=\S))?""",  # in a header
    rf"--[\w-]{{0,40}}{_NAME}\s+[\"']?",
    r"""(?:(?<!\S)-\w{0,9}u|--[\w-]{0,9}user=?|://)\s?["']?[^\s:/]{0,200}:(?!//|\d+(?:[/?\s]|$))""",
)
# A password may have spaces or signs, so what follows its first word is taken too.
_VALUE = r"""(?=(?P<word>[^\s"'&;,\\@]{1,4096})(?P<rest>[^\n"']{,60}))"""
_NAMED = [re.compile(start + _VALUE, re.I | re.M) for start in _BEFORE_A_CREDENTIAL]
_ORDINARY_RUN = re.compile(
    r".{,4}|\d{,8}|\d+[a-z]{1,2}|[A-Z]{,15}|[a-z]*(?:[A-Z]{1,4}[a-z]{2,})*[A-Z]{,3}\d?"
)
_LONGEST_ORDINARY_RUN = 30
_ENCODED = re.compile(r"%[0-9A-Fa-f]{2}|\\u|&#|\*")
_LONGEST_MESSAGE = 500


def _looks_random(word: str) -> bool:
    """As a key does, and a model's name or an identifier such as Uint8ClampedArray does not."""

    def is_jumbled(run: str) -> bool:
        jumps = re.findall(r"\d|[a-z][A-Z]|[A-Z]{2}[a-z]", run)
        is_a_name = len(run) < 10 or re.fullmatch(r"[A-Za-z][a-z]+\d{,4}", run)
        return not is_a_name and (sum(map(str.isdigit, run)) >= 3 or len(jumps) >= 5)

    return any(map(str.isalpha, word)) and any(map(is_jumbled, _RUN.findall(word)))


def _is_placeholder(key: str) -> bool:
    """Whether a reply could hold it by chance, as it could `none` or `1234`."""
    is_mixed = re.search(r"\d", key) and re.search(r"[A-Za-z]", key)
    return len(key) < (8 if is_mixed else 20 if key.isdecimal() else 12)


def _unless_an_attachment(word: re.Match[str]) -> str:
    return word[0] if len(word[0]) <= _LONGEST_COOKIE else ""


def _from_base64(word: str) -> Iterator[str]:
    with suppress(ValueError):
        text = base64.b64decode(word.rstrip("=") + "==", altchars=b"-_", validate=False).decode()
        if text.isprintable():
            yield text


def _credentials_in(request: str) -> Iterator[str]:
    for pattern in _NAMED:
        for match in pattern.finditer(request):
            whole = match["word"] + match["rest"]
            yield from (match["word"], whole, whole.rpartition("@")[0])
            # Basic authorization is a name and a password, in base64.
            yield from (pair.partition(":")[2] for pair in _from_base64(match["word"]))
    for word in _WORD.findall(_SHORT_WORD_IN_PROSE.sub(" ", request)):
        yield from filter(_looks_random, (word, *word.split("/"), *_RUN.findall(word)))


def _encodings(key: str) -> Iterator[str]:
    data = key.encode(errors="replace")
    yield from (key, unquote(key), data.hex(), data.hex().upper())
    # In a longer text, base64 gives it one of three forms, whose ends depend on its neighbours.
    for offset in range(3):
        digits = base64.b64encode(bytes(offset) + data).decode()
        yield digits[(0, 2, 3)[offset] : (offset + len(data)) * 4 // 3]


def _stars(match: re.Match[str]) -> str:
    return "*" * len(match[0])


def _stretches(text: str, length: int) -> set[str]:
    return {text[start : start + length] for start in range(len(text) - length + 1)}


class _Credentials:
    """A long request may have thousands, so each is looked for only if a bit of it is there."""

    _BIT = 4

    def __init__(self, keys: Iterable[str]) -> None:
        self._patterns_by_bit: defaultdict[str, set[str]] = defaultdict(set)
        for form in {form for key in keys for form in _encodings(key)}:
            runs = [run for run in re.split(_SIGNS, form) if run]
            if sum(map(len, runs)) * 2 <= len(form):  # mostly signs, or in another alphabet
                runs = [form]
            bit = max(runs, key=len)[: self._BIT]
            pattern = _SIGNS.join(map(re.escape, runs))
            self._patterns_by_bit[bit if len(bit) == self._BIT else ""].add(pattern)

    def starred(self, text: str) -> str:
        bits = self._patterns_by_bit.keys() & {"", *_stretches(text, self._BIT)}
        patterns = [pattern for bit in bits for pattern in self._patterns_by_bit[bit]]
        for pattern in sorted(patterns, key=lambda each: -len(each.replace(_SIGNS, "."))):
            text = re.sub(pattern, _stars, text)
        return text


def _is_ordinary(word: str) -> bool:
    runs = _RUN.findall(word)
    is_short = max(map(len, runs), default=0) <= _LONGEST_ORDINARY_RUN
    return is_short and all(map(_ORDINARY_RUN.fullmatch, runs)) and not _ENCODED.search(word)


class Secrets:
    def __init__(self, request: Iterable[str] = (), keys: Iterable[str] = ()) -> None:
        """`request` is the words of a command line, and `keys` are credentials from elsewhere."""
        typed = _WORD.sub(_unless_an_attachment, "\n".join(request))
        decoded = [text for word in _WORD.findall(typed) for text in _from_base64(word)]
        every_form = "\n".join({typed, unquote(typed), unquote_plus(typed), *decoded})
        credentials = {key for key in (*keys, *_credentials_in(every_form)) if len(key) > 3}
        self._in_a_reply = _Credentials(key for key in credentials if not _is_placeholder(key))
        self._in_a_message = _Credentials(credentials)
        words = _WORD.findall(every_form)
        long_words = {each for word in words for each in (word, *_RUN.findall(word))}
        forms = (form for word in long_words if len(word) >= _LONG for form in _encodings(word))
        self._starts_of_long_words = {form[:_LONG].lower() for form in forms}

    def reply(self, text: str) -> str:
        """With each credential starred. The length is kept."""
        return self._in_a_reply.starred(text)

    def pieces(self, pieces: list[str]) -> list[str]:
        """The same for a text that came in pieces, across which a credential may lie."""
        whole = self.reply("".join(pieces))
        ends = accumulate(map(len, pieces))
        return [whole[end - len(piece) : end] for piece, end in zip(pieces, ends, strict=True)]

    def message(self, text: str) -> str:
        """Its start, with every word starred that is not ordinary or may be from the request."""

        def kept(word: re.Match[str]) -> str:
            is_quoted = _stretches(word[0].lower(), _LONG) & self._starts_of_long_words
            return word[0] if _is_ordinary(word[0]) and not is_quoted else _stars(word)

        start = self._in_a_message.starred(text[: 20 * _LONGEST_MESSAGE])
        return re.sub(r"\S+", kept, " ".join(start.split()))[:_LONGEST_MESSAGE]
