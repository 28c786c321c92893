"""A capture as something to play. What a client cannot see stays unknown."""

import codecs
from dataclasses import dataclass, replace
from functools import cache
from itertools import accumulate
from typing import Any, Literal, Self

from sim import ASSETS, InputError
from sim.packing import packed
from sim.recordings.capture import CHARACTERS_PER_TOKEN, Capture, Event, Reply, readable
from sim.recordings.diagnose import measures, report
from sim.recordings.diagnose.finding import evidence
from sim.recordings.diagnose.findings import diagnose
from sim.recordings.fit import fit, lengths_of
from sim.recordings.read import importing
from sim.scenario import Scenario
from sim.timeline import LANES, Lane, LaneName, Packets, Span, Timeline, Tokens, column
from sim.words import say

MOST_EVENTS = 20_000
MOST_CHARACTERS = 500_000
MOST_REPLIES = 50
# Of any kind, so with reasoning and keep-alives. A file with more is not even parsed.
MOST_EVENTS_IN_A_FILE = 100_000
_MOST_THOUGHT_MARKS = 100
_UNREAD = "\N{WHITE VERTICAL RECTANGLE} "
SHIPPED = ("real_smooth", "real_held", "real_stall")
# The fields of a replay that stay in Python, and the words that the page gets in their place.
UNSENT = ("name", "capture", "after", "others", "is_shipped")
WORDED = ("title", "prompt", "origin", "summary")


@dataclass(frozen=True)
class Shown:
    """A finding, as the page shows it."""

    lane: LaneName
    name: str
    evidence: str
    advice: str
    span: Span | None


@dataclass(frozen=True, eq=False)
class Replay:
    name: str
    capture: Capture
    prompt_tokens: int | None
    pieces: list[str]
    """The text of each streamed event. An event is a row of the tokens table."""
    other_pieces: list[str]
    """What each packet of the second lane brings. It is another generation, so it may differ."""
    times: Literal["observed", "stamps", "simulated"]
    """Where the timeline's times come from: a recorder, the server's own stamps, or nowhere."""
    lanes: tuple[LaneName, ...]
    timeline: Timeline
    lengths: dict[str, int]
    """The lengths of a simulation that is set against it."""
    fit: dict[str, Any] | None
    after: Capture | None = None
    """A stream from after a fix, which takes the buffered reply's lane."""
    others: tuple[Self, ...] = ()
    """The further replies in the same file."""
    is_shipped: bool = False

    def family(self, name: str) -> dict[str, Self]:
        """All the replies in its file, by the names that the `preset` key gives them."""
        return {name: self} | {f"{name}_{n}": each for n, each in enumerate(self.others, start=2)}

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
        captures = filter(None, (self.capture, self.after))
        origins = (each.origin or say("markup.text.saved", model=model) for each in captures)
        return " → ".join(dict.fromkeys(origins))

    @property
    def summary(self) -> str:
        """What stands above the findings, or in their place."""
        if self.after:
            return report.verdict(
                measures.changes(*map(measures.measure, (self.capture, self.after)))
            )
        found = diagnose(self.capture)
        reply = self.capture.streamed
        name = found.pattern and f"{say(f'markup.finding.{found.pattern}')}."
        arrived_well = all(each.kind == "capped" for each in found.findings)
        said = [name, found.shape] if arrived_well else []
        said += [evidence("unread")] if reply.unread else found.doubts
        said += [evidence("starred")] if reply.is_starred else []
        return " ".join(dict.fromkeys(filter(None, said)))

    @property
    def findings(self) -> list[Shown]:
        """Advice is for what is still wrong."""
        captures = zip(LANES, filter(None, (self.capture, self.after)), strict=False)
        return [
            Shown(
                lane,
                say(f"markup.finding.{each.kind}"),
                each.evidence,
                each.advice if capture is (self.after or self.capture) else "",
                each.span,
            )
            for lane, capture in captures
            for each in diagnose(capture).findings
        ]

    def as_data(self) -> dict[str, Any]:
        fields = {name: value for name, value in vars(self).items() if name not in UNSENT}
        words = {name: getattr(self, name) for name in WORDED}
        more = {"findings": [vars(each) for each in self.findings], "is_pair": bool(self.after)}
        return fields | words | more | {"timeline": packed(self.timeline)}


def _played(reply: Reply) -> list[Event]:
    """An event in an unknown format may hold anything, so a blank stands for it."""
    return reply.texts or [Event(event.at, _UNREAD) for event in reply.unread]


def _times(reply: Reply) -> tuple[list[float], list[float]]:
    """The reasoning's times and the text's. With none, each event takes as long as it is."""
    thoughts = reply.thoughts
    texts = _played(reply)
    if reply.times in ("observed", "stamps"):
        return sorted(e.at or 0 for e in thoughts), sorted(e.at or 0 for e in texts)
    step = 1000 / Scenario.tokens_per_second / CHARACTERS_PER_TOKEN
    times = list(accumulate(len(event.text) * step for event in thoughts + texts))
    return times[: len(thoughts)], times[len(thoughts) :]


def _lane(reply: Reply, last_tokens: range) -> Lane:
    thoughts, texts = _times(reply)
    is_timed = reply.times != "request"
    ended = max([1, is_timed * (reply.total_ms or 0), *texts[-1:], *thoughts[-1:]])
    landed = column(texts[len(texts) - len(last_tokens) :])
    unseen = column([], len(landed))
    ending = "error" if reply.error else "cut short" if reply.cut_short else reply.stop_reason
    return Lane(
        packets=Packets(column(last_tokens[: len(landed)]), unseen, unseen, landed, landed),
        summaries_ms=column(thoughts[:: len(thoughts) // _MOST_THOUGHT_MARKS + 1]),
        first_byte_ms=reply.first_byte_ms if is_timed else None,
        closed_ms=None if reply.cut_short else ended,
        ended_ms=ended,
        stop_reason=ending or "no stop reason",
        bytes=reply.bytes or 0,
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


def _pieces(reply: Reply, title: str) -> list[str]:
    events = _played(reply)
    if len(events) > MOST_EVENTS or len(reply.text) > MOST_CHARACTERS:
        raise InputError(
            f"{title} has {len(events):,} text events and {len(reply.text):,}"
            f" characters; a replay may have {MOST_EVENTS:,} and {MOST_CHARACTERS:,}."
            " tokenlanes inspect can read it."
        )
    decoder = codecs.getincrementaldecoder("utf-16-le")("replace")
    return [
        decoder.decode(event.text.encode("utf-16-le", "surrogatepass"), event is events[-1])
        for event in events
    ]


def replay_of(capture: Capture, title: str) -> Replay:
    streamed = capture.streamed
    buffered = capture.buffered
    pieces = _pieces(streamed, title) or [""] * bool(buffered and buffered.texts)
    return Replay(
        name=readable(title),
        capture=capture,
        prompt_tokens=streamed.input_tokens,
        pieces=pieces,
        other_pieces=[buffered.text] if buffered else [],
        times=streamed.times if streamed.times in ("observed", "stamps") else "simulated",
        lanes=LANES if buffered else LANES[:1],
        timeline=_timeline(capture, len(pieces)),
        lengths=lengths_of(streamed.input_tokens, len(pieces)),
        fit=fit(streamed),
    )


def replay_of_all(captures: dict[int, Capture], title: str) -> Replay:
    """The first reply in a file, with the others for the page to offer."""
    if len(captures) == 1:
        return replay_of(next(iter(captures.values())), title)
    events = sum(len(capture.streamed.output) for capture in captures.values())
    if len(captures) > MOST_REPLIES or events > MOST_EVENTS:
        raise InputError(
            f"{title} has {len(captures):,} replies and {events:,} events; a page may have"
            f" {MOST_REPLIES} and {MOST_EVENTS:,}. Choose one with tokenlanes replay --entry."
        )
    first, *others = (replay_of(each, f"{title} #{entry}") for entry, each in captures.items())
    return replace(first, others=tuple(others))


def side_by_side(before: Replay, after: Replay) -> Replay:
    for each in (before, after):
        if each.times != "observed":
            raise InputError(
                f"{each.name} has no time of arrival for each event, so it cannot be played against"
                " another file. tokenlanes inspect can compare the two."
            )
    ours = before.timeline
    theirs = after.timeline
    rows = len(before.pieces) or 1  # a request that failed has none
    tokens = Tokens(
        column([], rows), column(ours.tokens.streaming_ms, rows), theirs.tokens.streaming_ms
    )
    return replace(
        before,
        name=f"{before.name} → {after.name}",
        pieces=before.pieces or [""],
        other_pieces=after.pieces,
        lanes=LANES,
        timeline=replace(ours, tokens=tokens, buffered=theirs.streaming),
        fit=None,
        after=after.capture,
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
    files = {name: importing.read_file(ASSETS / "recordings" / f"{name}.json") for name in SHIPPED}
    return {name: replace(replay_of(each, name), is_shipped=True) for name, each in files.items()}
