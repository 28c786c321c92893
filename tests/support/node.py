"""The scripts that need no DOM, run in the Node.js that Playwright ships."""

import json
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from playwright._impl._driver import compute_driver_executable

from widgets.page.page_data import scene_data
from widgets.state.page_state import PageState


class Node:
    def __init__(self, process: subprocess.Popen[str]) -> None:
        self._process = process

    def run(self, body: str, **given: Any) -> Any:
        """Runs the body of an async function, which sees `load(module)`, `data` and `given`."""
        assert self._process.stdin and self._process.stdout
        print(json.dumps({"body": body, "given": given}), file=self._process.stdin, flush=True)
        answer = json.loads(self._process.stdout.readline())
        assert "error" not in answer, answer["error"]
        return answer["result"]

    def call(self, name: str, *arguments: Any) -> Any:
        """Calls `state/link.readLink`, say. The argument `DATA` stands for the page's data."""
        module, _, function = name.partition(".")
        body = "return (await load(module))[name](...args.map((a) => (a === DATA ? data : a)))"
        given = {"module": f"#widgets/{module}.js", "name": function, "DATA": DATA}
        return self.run(body, args=arguments, **given)


DATA = "<the page's data>"


@contextmanager
def running_node() -> Iterator[Node]:
    command = [compute_driver_executable()[0], str(Path(__file__).with_suffix(".js"))]
    pipes: dict[str, Any] = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(command, encoding="utf-8", **pipes) as process:
        node = Node(process)
        unpack = """globalThis.data = (await load("#widgets/playback/run.js")).unpack(json);
          (await load("#widgets/text/words.js")).useWords(data.words);"""
        node.run(unpack, json=json.dumps(scene_data(PageState())))
        yield node
