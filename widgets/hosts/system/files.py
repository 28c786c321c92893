"""Writes output files, and never over a file that Token Lanes did not write."""

import hashlib
import os
import tempfile
from collections.abc import Callable
from pathlib import Path

from sim import InputError

MAKER = "Token Lanes"


def _seal(content: bytes) -> bytes:
    return f"<!-- {MAKER} {hashlib.sha256(content).hexdigest()} -->\n".encode()


def sealed(text: str) -> bytes:
    """HTML or Markdown, with a last line that tells whether it has been edited since."""
    content = f"{text}\n".encode()
    return content + _seal(content)


def is_sealed(file: bytes) -> bool:
    """A file that someone has edited is theirs. Git's change of line ends is no edit."""
    file = file.replace(b"\r\n", b"\n")
    length = len(_seal(b""))
    return file[-length:] == _seal(file[:-length])


def check_free(path: Path, is_ours: Callable[[bytes], bool]) -> None:
    try:
        taken = os.path.lexists(path) and not (path.is_file() and is_ours(path.read_bytes()))
    except OSError as error:
        raise InputError(f"{path} cannot be read: {error.strerror}.") from None
    if taken:
        raise InputError(
            f"{path} exists and is not as Token Lanes wrote it, so it is left alone."
            " Move it, or choose another place."
        )


def check_writable(path: Path) -> None:
    """For work that costs something, so that it is not done in vain."""
    target = Path(os.path.realpath(path))
    folder = next(each for each in target.parents if os.path.exists(each))  # noqa: PTH110 (never raises)
    try:
        with tempfile.TemporaryDirectory(dir=folder) as trial:
            (Path(trial) / target.relative_to(folder)).mkdir(parents=True)
    except OSError as error:
        raise InputError(f"{path} cannot be written in {folder}: {error.strerror}.") from None


def write(path: Path, content: bytes) -> None:
    """All or nothing: a full disk leaves the old file whole."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=path.parent) as folder:
            draft = Path(folder) / path.name
            draft.write_bytes(content)
            draft.replace(path)
    except OSError as error:
        raise InputError(f"{path} cannot be written: {error.strerror}.") from None
