import json
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from benchmarks import Bench, Result
from sim.recordings.read.importing import read_file
from tests.support.processes import in_own_process
from tests.support.servers import Script, model_server


def measure(_: Bench) -> Iterator[Result]:
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder) / "reply"
        script = Script(pieces=[" word"] * 2000, step_s=0.002)
        with model_server(script) as port:
            url = f"http://127.0.0.1:{port}/v1"
            in_own_process("record", url, "--model", "m", "--prompt", "Hi", "-o", file, check=True)
        noted = np.array([event.at for event in read_file(file).streamed.texts])
        # The server's clock starts when the request reaches it, so this includes that trip.
        added = noted - script.sent_ms[: len(noted)]
        yield Result(
            "Added to a read at 500 events a second, median",
            float(np.median(added)),
            "ms",
            at_most=2,
        )
        yield Result("  95th percentile", float(np.percentile(added, 95)), "ms", at_most=2)

        event = {"id": "x" * 200, "choices": [{"delta": {"content": " word"}}]}
        line = f"data: {json.dumps(event)}\n\n"
        seconds = []
        for megabytes in (5, 50):
            file.write_text(line * (megabytes * 10**6 // len(line)))
            start = time.perf_counter()
            read_file(file)
            seconds.append(time.perf_counter() - start)
        yield Result("Reading a 50 MB file", seconds[1], "s")
        yield Result("  as a multiple of 5 MB", seconds[1] / seconds[0], "×", at_most=13)
