"""How metrics are named, rounded and printed."""

from decimal import ROUND_HALF_UP, Decimal
from typing import Any

from sim.words import localized, say

# Each lane's metrics, in the order of the summary, the sweep's columns and its menu.
LANE_METRICS = {
    name: say(f"metric.{name}")
    for name in (
        "ttft_ms",
        "total_ms",
        "longest_gap_ms",
        "packets",
        "tokens_displayed",
        "reader_done_ms",
        "reader_idle_ms",
        "tokens_lost",
        "first_byte_ms",
        "first_reasoning_ms",
        "bytes",
        "stop_reason",
    )
}


def _fixed(value: float, places: int) -> Decimal:
    """Rounds a half upwards, as a browser's `Intl` does."""
    return Decimal(repr(float(value))).quantize(Decimal(1).scaleb(-places), ROUND_HALF_UP)


def _in(unit: str, number: Decimal) -> str:
    return say(f"format.{unit}", number=localized(f"{number:,f}"))


def duration(ms: float) -> str:
    """The page has this too, in `widgets/text/format.js`."""
    if abs(ms) < 1:
        return _in("ms", _fixed(ms, min(6, -Decimal(repr(float(ms))).adjusted())).normalize())
    if abs(ms) < 999.5:
        return _in("ms", _fixed(ms, 0))
    return _in("seconds", _fixed(ms / 1000, 2 if ms < 99_995 else 1 if ms < 9_999_950 else 0))


def seconds(ms: float) -> str:
    """For a time that stands beside longer ones, so that all have one unit."""
    if ms >= 999.5:
        return duration(ms)
    return _in("seconds", _fixed(ms / 1000, 3 if 0 < ms < 9.5 else 2))


def instant(ms: float) -> str:
    """Fine enough to tell neighbouring tokens apart."""
    return _in("ms", _fixed(ms, 1))


def rounded(name: str, value: Any) -> Any:
    if value is None or not name.endswith(("_ms", "_usd")):
        return value
    return round(float(value), 1 if name.endswith("_ms") else 8)


def cell(name: str, value: Any) -> str:
    if value is None or isinstance(value, str):
        return value or "-"
    return f"{value:,.1f} ms" if name.endswith("_ms") else f"{value:,}"
