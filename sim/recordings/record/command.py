"""Runs a command, such as a browser's "Copy as cURL", and tapes what it prints.

The command line may hold cookies and keys, so no part of it is stored or printed.
"""

import os
import re
import signal
import subprocess
import sys
from contextlib import suppress
from dataclasses import replace
from itertools import accumulate
from pathlib import Path

from sim import InputError
from sim.recordings.capture import CURL_TIMED_OUT, NOT_UNPACKED
from sim.recordings.read.exchange import Exchange
from sim.recordings.read.importing import HTTP_HEAD, headers_in
from sim.recordings.record.tape import Patience, Tape
from sim.recordings.secrets import Secrets

# curl then behaves as a browser does, and shows the headers as they come, which -i does not.
_CURL_FLAGS = (
    "--no-buffer",
    "--compressed",
    "--silent",
    "--no-include",
    "--no-verbose",
    "--dump-header",
    "-",
    "--write-out",
    "",
)
_CURL_NEVER_ASKED = {
    **dict.fromkeys((1, 3), "could not use its URL"),
    2: "does not know one of its flags",
    **dict.fromkeys((5, 6), "could not find the host"),
    7: "could not connect to the server",
    26: "could not read a file that it was to send",
    **dict.fromkeys((35, 60), "could not make a secure connection"),
}
_CURL_CUTS = {
    **dict.fromkeys((18, 52, 56, 92), "the connection was cut"),
    28: CURL_TIMED_OUT,
    61: NOT_UNPACKED,
}
_SECRET_VARIABLES = ("_KEY", "_TOKEN", "_SECRET", "_PASSWORD")


def _secrets_of(command: list[str], exchange: Exchange) -> Secrets:
    """A shell among its words may bring in variables from the environment."""
    keys = (value for name, value in os.environ.items() if name.endswith(_SECRET_VARIABLES))
    head = HTTP_HEAD.match("".join(text for *_, text in exchange.reads))
    cookies = re.findall(r"^set-cookie:(.*?)(?:;|$)", head[0], re.I | re.M) if head else []
    return Secrets([*cookies, *command, *map(os.path.expandvars, command)], keys)


def _curl_to_tape(command: list[str]) -> list[str]:
    """Of curl's outputs the first counts, and of its other flags the last. -q must come first."""
    start = 2 if command[1:2] in (["-q"], ["--disable"]) else 1
    return [*command[:start], "--output", "-", *command[start:], *_CURL_FLAGS]


def _start(command: list[str]) -> subprocess.Popen[bytes]:
    try:
        return subprocess.Popen(
            command,
            bufsize=0,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=os.environ | {"PYTHONUNBUFFERED": "1"},
            start_new_session=True,  # so that Ctrl-C comes to the recorder, which keeps the data
        )
    except OSError as error:
        raise InputError(
            f"the command could not be started: {error.strerror}. Paste it after --, with no quotes"
            " around it."
        ) from None


def _end(process: subprocess.Popen[bytes]) -> None:
    if process.returncode is None:
        with suppress(ProcessLookupError):
            process.kill() if sys.platform == "win32" else os.killpg(process.pid, signal.SIGKILL)
        process.wait()


def _with_head_read(exchange: Exchange) -> Exchange:
    """The status and the telling headers are kept. The rest, which may set cookies, goes."""
    whole = "".join(text for *_, text in exchange.reads)
    if not (head := HTTP_HEAD.match(whole)):
        return replace(exchange, reads=[]) if whole.startswith("HTTP/") else exchange
    headers = headers_in(head)
    ends = list(accumulate(len(text) for *_, text in exchange.reads))
    encoding = headers.get("content-encoding")
    later = [
        (at, whole[max(head.end(), end - len(text)) : end])
        for (at, _, text), end in zip(exchange.reads, ends, strict=True)
        if end >= head.end()
    ]
    # What curl has unpacked no longer tells its size on the wire.
    reads = [(at, 0 if encoding else len(text.encode()), text) for at, text in later if text]
    status = int(head[2])
    at = later[0][0]
    return replace(
        exchange, reads=reads, headers_ms=at, status=status, headers=headers, encoding=encoding
    )


def exchange_from(command: list[str], patience: Patience, text_field: str | None) -> Exchange:
    """The clock starts with the command, so connecting is counted."""
    is_curl = Path(command[0]).stem.lower() == "curl"
    tape = Tape()
    process = _start(_curl_to_tape(command) if is_curl else command)

    def read() -> None:
        assert process.stdout
        with process.stdout as output:
            while chunk := output.read(1 << 16):
                if not tape.note(chunk, len(chunk)):
                    return
        tape.exchange.ended_ms = tape.now()
        if not (status := process.wait()):
            return
        if is_curl and status in _CURL_NEVER_ASKED:
            raise InputError(f"curl {_CURL_NEVER_ASKED[status]} (status {status}).")
        cause = _CURL_CUTS.get(status) if is_curl else None
        tape.exchange.cut_short = cause or f"the command ended with status {status}"

    try:
        exchange = tape.play(read, patience)
    finally:
        _end(process)
    if not exchange.reads and not is_curl and (process.returncode or 0) >= 0:
        raise InputError(
            f"the command printed nothing, and ended with status {process.returncode}. Run it by"
            " itself to see why."
        )
    return _with_head_read(exchange).kept(_secrets_of(command, exchange), text_field)
