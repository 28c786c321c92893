"""Simulate how an LLM's reply reaches the screen, streamed and buffered.

    import tokenlanes as tl

    run = tl.simulate(latency_ms=400)
    run.metrics["streaming"]["ttft_ms"]

Only the names in this module are public. `docs/python.md` describes them.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from tokenlanes.api import InputError, Run, Scenario, plot, read, simulate, sweep

__all__ = ["InputError", "Run", "Scenario", "plot", "read", "simulate", "sweep"]


def __getattr__(name: str) -> Any:
    """Loads the names on first use, so that the command starts without NumPy or pandas."""
    if name not in __all__:
        raise AttributeError(f"module 'tokenlanes' has no attribute {name!r}")
    return getattr(import_module("tokenlanes.api"), name)


def __dir__() -> list[str]:
    return __all__
