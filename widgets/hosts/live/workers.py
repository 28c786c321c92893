"""Processes for the live app's long work. In a thread it would hold the lock that all share."""

import asyncio
import gc
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable
from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor
from functools import cache
from typing import Any, TypeVar

from widgets.hosts.live import jobs

Result = TypeVar("Result")
_MOST_WORKERS = 4


def _end_with_the_server() -> None:
    server = multiprocessing.parent_process()
    assert server
    server.join()
    os._exit(0)


def _start_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the server's to handle
    if sys.platform != "win32":
        os.nice(10)  # the server, and a browser on the same computer, come first
    gc.freeze()  # so that a long run does not keep searching the libraries for garbage
    threading.Thread(target=_end_with_the_server, daemon=True).start()


@cache
def _pool() -> ProcessPoolExecutor:
    # One core is left for the server, so that quick answers stay quick.
    count = max(1, min(_MOST_WORKERS, (os.cpu_count() or 1) - 1))
    return ProcessPoolExecutor(count, multiprocessing.get_context("spawn"), _start_worker)


def start() -> None:
    """Has a worker load the simulator now, so that the first long run need not wait for that."""
    _pool().submit(jobs.metrics, {}, [], None)


async def run(job: Callable[..., Result], *arguments: Any) -> Result:
    """A job that has begun runs to its end, so each should be short."""
    try:
        return await asyncio.wrap_future(_pool().submit(job, *arguments))
    except BrokenProcessPool:
        _pool.cache_clear()  # the next job gets new workers
        raise
