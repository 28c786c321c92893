"""A capture as something to play. What a client cannot see stays unknown."""

import codecs
from dataclasses import dataclass, replace
from functools import cache
from itertools import accumulate
from typing import Any, Literal

from sim import ASSETS, InputError
from sim.packing import packed
from sim.recordings.capture import CHARACTERS_PER_TOKEN, Capture, Reply, readable
from sim.recordings.fit import fit, lengths_of
from sim.recordings.importing import read_file
from sim.recordings.patterns import diagnose
from sim.scenario import Scenario
from sim.timeline import LANES, Lane, LaneName, Packets, Timeline, Tokens, column
from sim.words import say

MOST_EVENTS = 20_000
MOST_CHARACTERS = 500_000
_MOST_THOUGHT_MARKS = 100
SHIPPED = ("real_smooth", "real_held", "real_stall")
# The fields of a replay that stay in Python, and the words that the page gets in their place.
UNSENT, WORDED = ("name", "capture", "is_shipped"), ("title", "prompt", "origin", "finding")


@dataclass(frozen=True, eq=False)
class Replay:
    name: str
    capture: Capture
    prompt_tokens: int | None
    pieces: list[str]
    """The text of each streamed event. An event is a row of the tokens table."""
    buffered_text: str
    """A second generation, so its words may differ."""
    times: Literal["observed", "stamps", "simulated"]
    """Where the timeline's times come from: a recorder, the server's own stamps, or nowhere."""
    lanes: tuple[LaneName, ...]
    timeline: Timeline
    lengths: dict[str, int]
    """The lengths of a simulation that is set against it."""
    fit: dict[str, Any] | None
    is_shipped: bool = False

    # Its words are made when they are asked for, in the language of the page that asks.

    @property
    def title(self) -> str:
        return say(f"markup.text.{self.name}") if self.is_shipped else self.name

    @property
    def prompt(self) -> str:
        return self.capture.prompt or say("markup.text.no_prompt")

    @property
    def origin(self) -> str:
        if self.is_shipped:
            return say(f"markup.origin.{self.name}")
        model = self.capture.streamed.model or say("markup.text.unnamed")
        return self.capture.origin or say("markup.text.saved", model=model)

    @property
    def finding(self) -> str:
        found, error = diagnose(self.capture.streamed), self.capture.streamed.error
        pattern = found.pattern and say(f"markup.pattern.{found.pattern}")
        said = (pattern, found.evidence, error and say("markup.evidence.error", error=error))
        return " ".join(filter(None, said))

    def as_data(self) -> dict[str, Any]:
        fields = {name: value for name, value in vars(self).items() if name not in UNSENT}
        words = {name: getattr(self, name) for name in WORDED}
        return fields | words | {"timeline": packed(self.timeline)}


def _simulated_times(reply: Reply) -> tuple[list[float], list[float]]:
    """The reasoning's times and the text's, at the default pace, by the length of each event."""
    step = 1000 / Scenario.tokens_per_second / CHARACTERS_PER_TOKEN
    times = list(accumulate(len(event.text) * step for event in reply.thoughts + reply.texts))
    return times[: len(reply.thoughts)], times[len(reply.thoughts) :]


def _lane(reply: Reply, last_tokens: range) -> Lane:
    thoughts, texts = (
        (sorted(event.at or 0 for event in events) for events in (reply.thoughts, reply.texts))
        if reply.times
        else _simulated_times(reply)
    )
    ended = max(1, reply.total_ms or 0, *texts[-1:], *thoughts[-1:])
    landed = column(texts[len(texts) - len(last_tokens) :])
    unseen = column([], len(landed))
    return Lane(
        packets=Packets(column(last_tokens[: len(landed)]), unseen, unseen, landed, landed),
        summaries_ms=column(thoughts[:: len(thoughts) // _MOST_THOUGHT_MARKS + 1]),
        first_byte_ms=reply.first_byte_ms,
        closed_ms=None if reply.cut_short else ended,
        ended_ms=ended,
        stop_reason=reply.stop_reason or ("cut short" if reply.cut_short else "no stop reason"),
        bytes=reply.bytes,
        reading_ms=0,
    )


def _timeline(capture: Capture, rows: int) -> Timeline:
    """The buffered reply is one packet, which brings its pane to the last row."""
    streaming = _lane(capture.streamed, range(rows))
    buffered = _lane(capture.buffered or Reply(), range(rows - 1, rows))
    tokens = Tokens(
        written_ms=column([], rows),
        streaming_ms=column(streaming.packets.landed_ms, rows),
        buffered_ms=column(buffered.packets.landed_ms.repeat(rows), rows),
    )
    return Timeline((), tokens, streaming, buffered, stall=None, usage=None)


def _whole_characters(reply: Reply) -> list[str]:
    decoder = codecs.getincrementaldecoder("utf-16-le")("replace")
    return [
        decoder.decode(event.text.encode("utf-16-le", "surrogatepass"), event is reply.texts[-1])
        for event in reply.texts
    ]


def replay_of(capture: Capture, title: str) -> Replay:
    streamed, buffered = capture.streamed, capture.buffered
    if len(streamed.texts) > MOST_EVENTS or len(streamed.text) > MOST_CHARACTERS:
        raise InputError(
            f"{title} has {len(streamed.texts):,} text events and {len(streamed.text):,}"
            f" characters; a replay may have {MOST_EVENTS:,} and {MOST_CHARACTERS:,}."
            " tokenlanes inspect can read it."
        )
    pieces = _whole_characters(streamed) or [""] * bool(buffered and buffered.texts)
    return Replay(
        name=readable(title),
        capture=capture,
        prompt_tokens=streamed.input_tokens,
        pieces=pieces,
        buffered_text=buffered.text if buffered else "",
        times=streamed.times or "simulated",
        lanes=LANES if buffered else LANES[:1],
        timeline=_timeline(capture, len(pieces)),
        lengths=lengths_of(streamed.input_tokens, len(pieces)),
        fit=fit(streamed),
    )


def as_told(replay: Replay) -> Timeline:
    """The timeline without the arrival times that a replay makes up in order to play."""
    timeline = replay.timeline
    if replay.times == "observed":
        return timeline
    unknown = column([], len(replay.pieces))
    written = timeline.tokens.streaming_ms if replay.times == "stamps" else unknown
    packets = replace(timeline.streaming.packets, due_ms=unknown, landed_ms=unknown)
    streaming = replace(timeline.streaming, packets=packets)
    return replace(timeline, tokens=Tokens(written, unknown, unknown), streaming=streaming)


@cache
def shipped() -> dict[str, Replay]:
    folder = ASSETS / "recordings"
    return {
        name: replace(replay_of(read_file(folder / f"{name}.json"), name), is_shipped=True)
        for name in SHIPPED
    }
