"""Writes output files, and never over a file that Token Lanes did not write."""

import os
import tempfile
from collections.abc import Callable
from pathlib import Path

from sim import InputError

MAKER = "Token Lanes"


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
    folder = next(each for each in path.absolute().parents if each.exists())
    if not (folder.is_dir() and os.access(folder, os.W_OK)):
        raise InputError(
            f"{path} cannot be written: {folder} is not a folder that you may write in."
        )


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
