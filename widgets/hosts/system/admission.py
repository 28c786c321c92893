"""Each connection takes an open file, and macOS starts a program with leave for only 256."""

import asyncio
import socket
import sys
from collections.abc import Callable

from tornado.httpserver import HTTPServer
from tornado.iostream import IOStream

_WANTED_FILES = 10_240  # the most that macOS gives
_KEPT_FOR_PYTHON = 32


def room_for_connections() -> int:
    """Raises the limit on open files as far as it may, and returns how many are for visitors."""
    if sys.platform == "win32":
        return 512 - _KEPT_FOR_PYTHON  # the limit of its `select`
    import resource

    soft, hard = (
        _WANTED_FILES if limit == resource.RLIM_INFINITY else limit
        for limit in resource.getrlimit(resource.RLIMIT_NOFILE)
    )
    if soft < (wanted := min(hard, _WANTED_FILES)):
        resource.setrlimit(
            resource.RLIMIT_NOFILE, (wanted, resource.getrlimit(resource.RLIMIT_NOFILE)[1])
        )
    return max(soft, wanted) - _KEPT_FOR_PYTHON


class _Connection(IOStream):
    on_gone: Callable[[], None]

    def close_fd(self) -> None:
        super().close_fd()
        self.on_gone()


async def admit(server: HTTPServer, listener: socket.socket, seats: asyncio.Semaphore) -> None:
    """With every seat taken, visitors wait their turn. Tornado by itself would fail in a loop."""
    while True:
        await seats.acquire()
        try:
            accepted, address = await asyncio.get_running_loop().sock_accept(listener)
        except ConnectionError:  # the visitor left while waiting
            seats.release()
            continue
        connection = _Connection(accepted)
        connection.on_gone = seats.release
        server.handle_stream(connection, address)
