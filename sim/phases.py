"""The phases of a request. `assets/phases.toml` lists them, with their colours."""

import tomllib
from collections.abc import Iterable
from dataclasses import dataclass

from sim import ASSETS


@dataclass(frozen=True)
class PhaseKind:
    colour: list[str]
    hatch: str = " "
    always_listed: bool = False


PHASES = {
    name: PhaseKind(**look)
    for name, look in tomllib.loads((ASSETS / "phases.toml").read_text("utf-8")).items()
}


@dataclass(frozen=True)
class Phase:
    name: str
    start_ms: float
    end_ms: float


def phases_until(cutoff_ms: float, ends: Iterable[tuple[str, float]]) -> tuple[Phase, ...]:
    """Each phase starts where the one before it ends. Those past the cutoff never happen."""
    phases = []
    start = 0.0
    for name, end in ends:
        if start <= cutoff_ms:
            phases.append(Phase(name, start, float(min(end, cutoff_ms))))
        start = float(end)
    return tuple(phases)
