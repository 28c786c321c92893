"""Runs the product as a user does."""

import io
import re
import signal
import socket
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from tokenlanes import cli

ROOT = Path(__file__).resolve().parents[2]
TOKENLANES = [sys.executable, str(ROOT / "app.py")]


def in_own_process(*arguments: object, **options: Any) -> subprocess.CompletedProcess[str]:
    command = [*TOKENLANES, *map(str, arguments)]
    return subprocess.run(command, capture_output=True, encoding="utf-8", timeout=300, **options)


def tokenlanes(*arguments: object, check: bool = False) -> subprocess.CompletedProcess[str]:
    """The same command within this process, which spares each test the imports."""
    words, out, errors = [*map(str, arguments)], io.StringIO(), io.StringIO()
    with redirect_stdout(out), redirect_stderr(errors):
        try:
            status = cli.main(words)
        except SystemExit as ending:
            status = int(ending.code or 0)
    done = subprocess.CompletedProcess(words, status, out.getvalue(), errors.getvalue())
    assert not (check and status), done.stderr
    return done


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return int(probe.getsockname()[1])


def hear_ctrl_c() -> None:
    """For `preexec_fn`. A job in the background ignores SIGINT, and so would its children."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)


@dataclass
class Served:
    url: str
    process: subprocess.Popen[str]


@contextmanager
def serving(command: list[str], **options: Any) -> Iterator[Served]:
    """Starts a server, and waits for it to print its address."""
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, encoding="utf-8", **options
    ) as process:
        try:
            assert process.stdout
            said = ""
            while not (address := re.search(r"http://\S+", said)):
                line = process.stdout.readline()
                assert line, f"The server ended before it gave an address:\n{said}"
                said += line
            yield Served(address.group(), process)
        finally:
            process.kill()


def live_app(*arguments: object, **options: Any) -> Any:
    return serving([*TOKENLANES, "--no-browser", *map(str, arguments)], **options)
