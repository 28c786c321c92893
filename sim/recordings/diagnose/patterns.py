"""Reads the shape of an arrival curve. `docs/diagnosis.md` gives the rules and their reasons."""

from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from math import ceil, log2
from typing import Self

import numpy as np

from sim.recordings.capture import Event
from sim.timeline import Column

# What a healthy network may do. TCP sends a first flight of this size, and then waits a round trip
# before each further one, which is twice as large.
_SEGMENT_BYTES = 1460
_FIRST_FLIGHT_BYTES = 14_600
_LEAST_GROWTH = 1.75
_SLOWEST_LINK_BYTES_PER_MS = 200
NOTICED_MS = 450
"""Longer than a round trip with its jitter."""
_TOGETHER_MS = 4
# What a model may do, in ms for a token.
_QUICKEST_MS = 0.2
_FAST_MS = 1.25
_BRISK_MS = 3
_LONGEST_USUAL_START_MS = 3000
# A rush follows a wait of so many ms, which is so many times as long as the rush.
_SUSPECT_RUSH = (1000, 8)
_LIKELY_RUSH = (2150, 20)
_BETWEEN_LUMPS_MS = 60
_SHORTEST_BEAT_MS = 100
_LEAST_BURST = 0.3


def arrivals(times: Column, apart_ms: float = _TOGETHER_MS) -> list[Column]:
    """The events, in groups that came together."""
    return np.split(times, np.flatnonzero(np.diff(times) > apart_ms) + 1)


@dataclass(frozen=True, eq=False)
class Curve:
    times: Column
    tokens: Column
    """Of each event, by its share of the characters."""
    bytes_per_event: float

    @classmethod
    def of(cls, events: list[Event], tokens: int, bytes_per_event: float) -> Self:
        lengths = np.array([max(1, len(event.text)) for event in events])
        times = np.sort([event.at or 0 for event in events]).astype(float)
        return cls(times, lengths * tokens / lengths.sum(), bytes_per_event)

    def __len__(self) -> int:
        return len(self.times)

    def __getitem__(self, events: slice) -> "Curve":
        return Curve(self.times[events], self.tokens[events], self.bytes_per_event)

    @cached_property
    def gaps(self) -> Column:
        return np.diff(self.times)

    @property
    def span(self) -> float:
        return float(self.times[-1] - self.times[0])

    @property
    def pace(self) -> float:
        """In ms for a token, leaving out what the first instant brought."""
        later = self.tokens[self.times > self.times[0]].sum()
        return self.span / later if later else 0

    @cached_property
    def round_trips(self) -> int:
        """How many of its gaps may be TCP's waits, if all of it was ready at once."""
        flights = np.diff(np.flatnonzero(self.gaps >= _BETWEEN_LUMPS_MS), prepend=-1)
        if np.any(flights[1:] < _LEAST_GROWTH * flights[:-1]):
            return 0
        return ceil(log2(len(self) * self.bytes_per_event / _FIRST_FLIGHT_BYTES + 1)) - 1

    @property
    def came_at_network_speed(self) -> bool:
        """Whether it took no longer than the network would need to carry it."""
        longest = np.sort(self.gaps)[::-1][: self.round_trips]
        if longest.max(initial=0) >= NOTICED_MS:
            return False
        on_the_wire = len(self) * self.bytes_per_event / _SLOWEST_LINK_BYTES_PER_MS
        allowed = max(on_the_wire + _BETWEEN_LUMPS_MS / 2, self.tokens.sum() * _FAST_MS)
        return bool(self.span - longest.sum() <= allowed)

    def split(self, after: list[int]) -> list["Curve"]:
        edges = [0, *(gap + 1 for gap in after), len(self)]
        return [self[start:end] for start, end in pairwise(edges)]


@dataclass(frozen=True)
class Held:
    until: float
    span: float
    is_all: bool
    is_certain: bool
    """Whether it came faster than any model writes."""
    is_likely: bool
    """If not, a very fast model is at least as good a guess."""


def held(curve: Curve, since: float, hidden_tokens: int) -> Held | None:
    """A long wait, and then nearly all of the text as fast as the network carries it."""
    leading = min(3, len(curve) // 10)
    waits = np.diff(curve.times[: leading + 1], prepend=since)
    start = max([0, *np.flatnonzero(waits >= NOTICED_MS)])
    bulk = curve[start:]
    wait = curve.times[start] - since
    # A fast model that reasons unseen has a wait which its own pace explains.
    wait -= hidden_tokens * bulk.pace
    if waits.max() < NOTICED_MS or wait < max(NOTICED_MS, bulk.span / 2):
        return None
    if not bulk.came_at_network_speed:
        return None
    # TCP does not hold back the first flight, so a model's own pace would show in that.
    first = bulk[: max(2, int(_FIRST_FLIGHT_BYTES / bulk.bytes_per_event) - 4)]
    is_certain = first.span <= max(_TOGETHER_MS, first.tokens.sum() * _QUICKEST_MS)
    could_be_written = wait >= bulk.tokens.sum() * _BRISK_MS
    # What was ready fills each segment, where a model's events set out one by one.
    *together, _ = map(len, arrivals(first.times, 0))
    is_packed = min(together, default=len(first)) >= max(
        2, min(3, _SEGMENT_BYTES // bulk.bytes_per_event)
    )

    def is_a_rush(least_ms: float, ratio: float) -> bool:
        return bool(could_be_written and wait >= max(least_ms, ratio * bulk.span))

    is_likely = is_certain or is_a_rush(*_LIKELY_RUSH) or wait >= _LONGEST_USUAL_START_MS
    is_likely = is_likely or (could_be_written and is_packed)
    if not (is_likely or is_a_rush(*_SUSPECT_RUSH)):
        return None
    return Held(float(bulk.times[0]), bulk.span, start == 0, is_certain, bool(is_likely))


@dataclass(frozen=True)
class Lumps:
    starts: list[float]
    events: float
    tokens: float
    apart: float
    came_at_once: bool


def lumps(curve: Curve) -> Lumps | None:
    """Text in groups, with little but silence between them."""
    breaks = np.flatnonzero(curve.gaps >= _BETWEEN_LUMPS_MS)
    if not len(breaks):
        return None
    groups = curve.split(list(breaks))
    apart = float(np.median(np.diff([group.times[0] for group in groups])))
    full = groups[:-1] if len(groups) > 2 else groups  # the last has what is left over
    events, tokens, span = np.median([(len(g), g.tokens.sum(), g.span) for g in full], axis=0)
    first = groups[0]
    quick = [group.came_at_network_speed for group in groups]
    at_once = quick[0] and np.mean(quick) > 0.6
    if not quick[0] and len(arrivals(first.times)) > 3 and first.pace > curve.pace / 2:
        return None  # it began at the pace of the whole, so what follows are interruptions
    if apart >= NOTICED_MS + _SHORTEST_BEAT_MS or np.median(curve.gaps[breaks]) >= NOTICED_MS:
        is_even = len(groups) > 3 and np.ptp([len(group) for group in full]) <= events / 3
        is_lumpy = tokens >= 6 and (at_once or (is_even and span < apart / 8))
    else:
        # So short a beat may be TCP's flights, or a provider's own events of several tokens.
        is_tcp = len(breaks) <= curve.round_trips
        is_lumpy = events >= 4 and apart >= _SHORTEST_BEAT_MS and at_once and span < apart / 2
        is_lumpy = is_lumpy and not is_tcp
    starts = [float(group.times[0]) for group in groups]
    return Lumps(starts, events, tokens, apart, bool(at_once)) if is_lumpy else None


@dataclass(frozen=True)
class Gap:
    place: int
    """Of the event before it."""
    start: float
    length: float
    burst: int
    """The events that came ahead of the model's pace afterwards; 0 if there was no burst."""
    is_clear: bool
    """Whether enough followed to tell."""


def _weighted_quantile(values: Column, weights: Column, share: float) -> float:
    order = np.argsort(values)
    reached = weights[order].cumsum()
    return float(values[order][np.searchsorted(reached, reached[-1] * share)])


def _usual_gap(gaps: Column) -> float:
    """Weighted by length, so that the gaps within a burst count for nothing."""
    short = gaps[gaps < NOTICED_MS]
    # A model may be so slow that all of its gaps are long.
    if len(short[short > _TOGETHER_MS]) * 2 < len(gaps) - len(short) > 3:
        return float(np.median(gaps[gaps >= NOTICED_MS]))
    return _weighted_quantile(short, short, 0.5) if len(short) else 0


def _models_pace(runs: list[Curve]) -> float:
    """From the stretches that no burst can have quickened: the first run, and the others' ends."""
    ends = (run[np.searchsorted(run.times, run.times[0] + run.span / 2) :] for run in runs[1:])
    steady = [runs[0], *ends]
    paces, spans = np.array([(run.pace, run.span) for run in steady]).T
    return max(_QUICKEST_MS, _weighted_quantile(paces, spans, 0.5))


def _events_in_the_burst(after: Curve, ms_for_an_event: float) -> int:
    """It lasts while they come at least twice as fast as the model writes them."""
    written = (after.times - after.times[0]) / ms_for_an_event
    return int(np.argmax(np.arange(len(after)) - 2 * written)) + 1


def gaps(curve: Curve, usual: float | None = None) -> list[Gap]:
    """Each silence far longer than the usual. What follows it tells whether writing went on."""
    usual = usual or _usual_gap(curve.gaps)
    long = np.flatnonzero(curve.gaps >= max(NOTICED_MS, 3 * usual)).tolist()
    runs = curve.split(long)
    pace = _models_pace(runs) if long else 0
    found = []
    for place, after in zip(long, runs[1:], strict=True):
        length = float(curve.gaps[place])
        soon = after[: np.searchsorted(after.times, after.times[0] + length, "right")]
        # Whatever usually comes in one piece is no burst.
        ahead = soon.tokens.cumsum() - (soon.times - soon.times[0] + usual) / pace
        backlog = min(length / pace, after.tokens.sum()) - usual / pace
        is_clear = backlog >= 2
        has_burst = is_clear and ahead.max() >= max(1.5, _LEAST_BURST * backlog)
        burst = _events_in_the_burst(soon, pace * curve.tokens.mean()) if has_burst else 0
        found.append(Gap(place, float(curve.times[place]), length, burst, bool(is_clear)))
    return found
