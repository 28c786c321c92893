"""A classroom server, and the sockets of its pages."""

import json
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from subprocess import Popen
from typing import Any, Self

from tornado.websocket import WebSocketClientConnection, websocket_connect

from tests.support.processes import TOKENLANES, free_port, hear_ctrl_c, serving


@dataclass
class Classroom:
    url: str
    teachers_url: str
    process: Popen[str]

    @property
    def key(self) -> str:
        return self.teachers_url.partition("#teacher=")[2]


@contextmanager
def classroom(folder: Path, *flags: object, before: str = "") -> Iterator[Classroom]:
    """It keeps its tallies in `folder`. `before` is a shell command, such as `ulimit`."""
    place = ["--no-browser", "--address", "127.0.0.1", "--port", str(free_port())]
    command = [*TOKENLANES, "classroom", *place, *map(str, flags)]
    shell = ["sh", "-c", f'{before} && exec "$@"', "sh"] if before else []
    with serving([*shell, *command], cwd=folder, preexec_fn=hear_ctrl_c) as served:
        assert served.process.stdout
        lines = (re.fullmatch(r"Teacher: (\S+)\n", line) for line in served.process.stdout)
        yield Classroom(served.url, next(filter(None, lines))[1], served.process)


@dataclass
class Socket:
    connection: WebSocketClientConnection

    @classmethod
    async def join(cls, url: str, device: str, key: str = "") -> tuple[Self, Any]:
        """The socket, and the room's state."""
        socket = cls(await websocket_connect(f"ws{url[4:]}room"))
        return socket, await socket.ask(do="join", device=device, key=key)

    async def hear(self) -> Any:
        """None once the server has closed it."""
        message = await self.connection.read_message()
        return message and json.loads(message)

    async def hear_until(self, is_awaited: Any) -> Any:
        while (state := await self.hear()) and not is_awaited(state):
            pass
        return state

    async def ask(self, **message: Any) -> Any:
        await self.connection.write_message(json.dumps(message))
        return await self.hear()
