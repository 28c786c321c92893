"""A capture as a preset with a timeline of its own. What was not observed stays empty."""

import codecs
from functools import cache
from itertools import accumulate

import numpy as np

from sim import ASSETS, InputError
from sim.recordings.capture import CHARACTERS_PER_TOKEN, Capture, Reply
from sim.recordings.fit import fit
from sim.recordings.importing import read_file
from sim.recordings.patterns import diagnose
from sim.scenario import Scenario
from sim.text.presets import Preset
from sim.timeline import Lane, Timeline, Usage, frozen

MOST_EVENTS = 20_000
MOST_CHARACTERS = 500_000
_MOST_THOUGHT_MARKS = 100
SHIPPED = {
    "real_smooth": "Real: direct",
    "real_held": "Real: held by gzip",
    "real_stall": "Real: a stall",
}


def _simulated_times(reply: Reply) -> tuple[list[float], list[float]]:
    """The reasoning's times and the text's, at the default pace, by the length of each event."""
    step = 1000 / Scenario.tokens_per_second / CHARACTERS_PER_TOKEN
    times = list(accumulate(len(event.text) * step for event in reply.thoughts + reply.texts))
    return times[: len(reply.thoughts)], times[len(reply.thoughts) :]


def _lane(reply: Reply) -> Lane:
    thoughts, texts = (
        (sorted(event.at or 0 for event in events) for events in (reply.thoughts, reply.texts))
        if reply.times
        else _simulated_times(reply)
    )
    ended = max(1, reply.total_ms or 0, *texts[-1:], *thoughts[-1:])
    return Lane(
        last_token=frozen(range(len(texts)), np.int64),
        ready=frozen([]),
        departed=frozen([]),
        landed=frozen(texts),
        delivered=len(texts),
        smoothed=None,
        summaries=frozen(thoughts[:: len(thoughts) // _MOST_THOUGHT_MARKS + 1]),
        first_byte=reply.first_byte_ms,
        closed=None if reply.cut_short else ended,
        ended=ended,
        stop_reason=reply.stop_reason or ("cut short" if reply.cut_short else "no stop reason"),
        bytes=reply.bytes,
        tokens_written=len(texts),
        reading_ms=0,
    )


def _whole_characters(reply: Reply) -> list[str]:
    decoder = codecs.getincrementaldecoder("utf-16-le")("replace")
    return [
        decoder.decode(event.text.encode("utf-16-le", "surrogatepass")) for event in reply.texts
    ]


def preset_of(capture: Capture, title: str) -> Preset:
    streamed, buffered = capture.streamed, capture.buffered
    if len(streamed.texts) > MOST_EVENTS or len(streamed.text) > MOST_CHARACTERS:
        raise InputError(
            f"{title} has {len(streamed.texts):,} text events and {len(streamed.text):,}"
            f" characters; a replay may have {MOST_EVENTS:,} and {MOST_CHARACTERS:,}."
            " tokenlanes inspect can read it."
        )
    unseen = Usage(0, 0, "", 0, 0, 0, 0)
    lanes = _lane(streamed), _lane(buffered or Reply())
    timeline = Timeline(0, 0, 0, 0, frozen([]), 0, None, None, unseen, *lanes)
    finding = diagnose(streamed)
    pattern = f"{finding.pattern.replace('_', ' ').capitalize()}. " if finding.pattern else ""
    recording = {
        "origin": capture.origin or f"A saved reply from {streamed.model or 'an unnamed model'}",
        "finding": pattern
        + finding.evidence
        + (f" Error: {streamed.error}" if streamed.error else ""),
        "times": streamed.times or "simulated",
        "lanes": ["streaming", "buffered"] if buffered else ["streaming"],
        "buffered_text": buffered.text if buffered else "",
        "timeline": timeline.as_data(),
        "fit": fit(streamed),
    }
    prompt, counted = (
        capture.prompt or "(The prompt is not in the file.)",
        streamed.input_tokens or 0,
    )
    pieces = _whole_characters(streamed) or [""]
    return Preset(
        title, "", prompt, counted, min(max(1, counted), 2_000_000), [], pieces, recording
    )


@cache
def shipped() -> dict[str, Preset]:
    folder = ASSETS / "recordings"
    return {
        name: preset_of(read_file(folder / f"{name}.json"), title)
        for name, title in SHIPPED.items()
    }
