import argparse
import sys

from playwright.sync_api import sync_playwright

from benchmarks import Bench, memory, playback, response, simulation, weight
from tests.support.chromium import get_chromium
from tests.support.processes import free_port, live_app

BENCHMARKS = {
    module.__name__.rpartition(".")[2]: module.measure
    for module in (simulation, playback, response, weight, memory)
}


def main() -> int:
    parser = argparse.ArgumentParser(prog="run.py bench")
    parser.add_argument("names", nargs="*", metavar="NAME", help=", ".join(BENCHMARKS))
    names = parser.parse_args().names or list(BENCHMARKS)
    if unknown := set(names) - set(BENCHMARKS):
        parser.error(f"no benchmark is named {unknown.pop()}; choose from {', '.join(BENCHMARKS)}")
    missed = 0
    with sync_playwright() as playwright, live_app("--port", free_port()) as live:
        bench = Bench(get_chromium(playwright), {"live": live.url})
        for name in names:
            for result in BENCHMARKS[name](bench):
                print(result, flush=True)
                missed += not result.met
    return 1 if missed else 0


sys.exit(main())
