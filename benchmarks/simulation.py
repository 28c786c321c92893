from collections.abc import Iterator
from statistics import median
from timeit import repeat

from benchmarks import Bench, Result
from sim.engine import simulate
from sim.scenario import Scenario


def milliseconds(times: int, **settings: float) -> float:
    runs = repeat(lambda: simulate(Scenario.from_text(settings)), number=1, repeat=times)
    return median(runs) * 1000


def measure(_: Bench) -> Iterator[Result]:
    short = milliseconds(500, reply_tokens=200)
    long = milliseconds(15, reply_tokens=20_000)
    yield Result("One simulation, 200 tokens", short, "ms", at_most=1.5)
    yield Result("One simulation, 20,000 tokens", long, "ms", at_most=150)
    hidden = milliseconds(500, reply_tokens=200, reasoning_tokens=200_000)
    yield Result("One simulation, 200 tokens and 200,000 hidden ones", hidden, "ms", at_most=1.5)
