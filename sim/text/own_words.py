"""The user's own prompt and reply, as a preset."""

import re
import unicodedata
from functools import cache
from os.path import commonprefix
from pathlib import Path

import huggingface_hub as hub
from huggingface_hub.errors import HfHubHTTPError, HFValidationError
from tokenizers import CompiledTokenizer, Tokenizer

from sim import InputError
from sim.scenario import Scenario
from sim.text.presets import DEFAULT_TOKENIZER, MOST_CHARACTERS, Preset
from sim.text.reading import read_text
from sim.text.tokenizing import encode, pieces_of
from sim.words import say

_FILE = "tokenizer.json"
# With any other status, the fault is the hub's and not the name's.
_NO_SUCH = (401, 403, 404)


def _why_not_fetched(source: str, error: Exception) -> str:
    status = error.response.status_code if isinstance(error, HfHubHTTPError) else None
    if isinstance(error, HFValidationError) or (status in _NO_SUCH and source != DEFAULT_TOKENIZER):
        return (
            f"tokenizer cannot be {source!r}: it must be the path of a {_FILE}, or the name of a"
            f" model on the hub that has one and is open to you, such as {DEFAULT_TOKENIZER}."
        )
    trouble = f"answered with error {status}" if status else "cannot be reached"
    return (
        f"tokenizer {source!r} has to be fetched once, and the model hub {trouble}."
        f" Try again{'' if status else ' online'}, or give --tokenizer the path of a {_FILE}."
    )


def _tokenizer_file(source: str) -> Path:
    path = Path(source).expanduser()
    if path.is_dir():
        return path / _FILE
    if path.exists() or path.suffix.lower() == ".json":
        return path
    try:
        if isinstance(kept := hub.try_to_load_from_cache(source, _FILE), str):
            return Path(kept)
        # Asked first because it fails at once; a download retries for half a minute.
        hub.get_hf_file_metadata(hub.hf_hub_url(source, _FILE), timeout=10)
        return Path(hub.hf_hub_download(source, _FILE))
    except Exception as error:  # the hub's HTTP client has kinds of its own
        raise InputError(_why_not_fetched(source, error)) from None


@cache
def load_tokenizer(source: str) -> CompiledTokenizer:
    path = _tokenizer_file(source)
    try:
        tokenizer = Tokenizer.from_str(path.read_text("utf-8-sig"))
        tokenizer.truncation = tokenizer.padding = None
        return tokenizer.compile()
    except Exception as error:  # the library raises no narrower kind
        raise InputError(f"tokenizer cannot be {source!r}: it does not load ({error}).") from None


def _clean(name: str, text: str) -> str:
    text = unicodedata.normalize("NFC", text.replace("\r\n", "\n")).strip("\ufeff").rstrip()
    text = re.sub(r"\A\s*\n", "", text)  # blank lines go, but the first line keeps its indent
    if not 0 < len(text) <= MOST_CHARACTERS:
        raise InputError(say(f"markup.own.length.{name}", count=len(text), most=MOST_CHARACTERS))
    if any(unicodedata.category(character) == "Cs" for character in text):
        raise InputError(f"{name} has bytes that are not text: it must be UTF-8.")
    return text


def cut(prompt: str, reply: str, source: str) -> Preset:
    prompt = _clean("prompt", prompt)
    reply = _clean("reply", reply)
    tokenizer = load_tokenizer(source)
    ids = encode(tokenizer, reply)
    prompt_tokens = max(1, len(encode(tokenizer, prompt)))
    pieces = pieces_of(tokenizer, ids)
    if (spelled := "".join(pieces)) != reply:
        place = len(commonprefix([spelled, reply]))  # noqa: RUF071 (by character is the point)
        raise InputError(
            f"tokenizer {source!r} changes the reply at {reply[place : place + 20]!r}."
            " Remove that, or use a tokenizer that keeps all text."
        )
    Scenario.declared()["reply_tokens"].read(str(len(ids)))
    return Preset(say("markup.text.own"), "", prompt, prompt_tokens, prompt_tokens, ids, pieces)


def read_words(path: Path) -> str:
    # A character takes up to four bytes, and as much again is left for what `_clean` drops.
    return read_text(path, 8 * MOST_CHARACTERS, f"{MOST_CHARACTERS:,} characters")
