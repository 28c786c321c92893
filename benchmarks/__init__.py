"""Speed and memory against their targets: `python3 run.py bench [NAMES]`."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from playwright.sync_api import Browser

from tests.support.scene import ScenePage


@dataclass(frozen=True)
class Result:
    measure: str
    value: float
    unit: str
    at_most: float | None = None
    at_least: float | None = None

    @property
    def met(self) -> bool:
        too_high = self.at_most is not None and self.value > self.at_most
        return not too_high and (self.at_least is None or self.value >= self.at_least)

    def __str__(self) -> str:
        bounds = (("≤", self.at_most), ("≥", self.at_least))
        target = " ".join(f"{sign} {bound:g}" for sign, bound in bounds if bound is not None)
        missed = "" if self.met else "  MISSED"
        return f"{self.measure:<66}{self.value:>10,.2f} {self.unit:<7}{target}{missed}"


@dataclass(frozen=True)
class Bench:
    browser: Browser
    hosts: dict[str, str]
    """The address of each host of the scene."""
    site: Path
    """The folder that the static host serves."""

    @contextmanager
    def tab(self, url: str, *, autoplay: bool = False) -> Iterator[ScenePage]:
        with self.browser.new_context(
            viewport={"width": 1280, "height": 720},
            reduced_motion="no-preference" if autoplay else "reduce",
        ) as context:
            yield ScenePage(context.new_page(), url)
