"""How many cases a test tries. `.ci/run` sets THOROUGH, and then it tries them all."""

import os
from collections.abc import Sequence
from typing import TypeVar

Case = TypeVar("Case")
IS_THOROUGH = bool(os.environ.get("THOROUGH"))


def cases(most: int) -> int:
    return most if IS_THOROUGH else max(1, most // 10)


def some(every: Sequence[Case], usual: int = 1) -> Sequence[Case]:
    """For one check on many like inputs, such as sizes of screen. Put the hardest first."""
    return every if IS_THOROUGH else every[:usual]
