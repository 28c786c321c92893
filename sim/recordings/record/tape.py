"""Notes the time of every read in one thread, while another decides when it has been enough."""

import codecs
import re
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass, replace

from sim.recordings.capture import INTERRUPTED, TIMED_OUT, TOO_LARGE
from sim.recordings.read.exchange import Exchange
from sim.recordings.read.formats import stream_of
from sim.recordings.read.framing import KEEP_ALIVE_NAMES, Body, is_keep_alive
from sim.recordings.read.replies import replies_in

# A streamed and a buffered exchange together, as JSON, stay within what can be read back.
MOST_BYTES = 15 * 10**6
_LOOK_EVERY_S = 0.1
_REPORT_EVERY_MS = 2000
# An app may close one model's stream and then pass on another's.
_AFTER_THE_END_MS = 3000
_LINES_OF_NOTHING = re.compile(
    rf"^(event: ?{KEEP_ALIVE_NAMES}\s*data:|:|event:|id:|retry:).*", re.M
)


@dataclass(frozen=True)
class Patience:
    timeout_s: float
    """How long to wait for something other than keep-alives."""
    report: Callable[[float, int], None] = lambda _ms, _bytes: None
    """Is told now and then how long it has been, and how much has come."""


class Tape:
    def __init__(self) -> None:
        self.exchange = Exchange()
        self.is_over = threading.Event()
        self.has_begun = False
        self._zero = time.perf_counter()
        self._decoder = codecs.getincrementaldecoder("utf-8")("replace")
        self._unpacked = 0

    def now(self) -> float:
        return round((time.perf_counter() - self._zero) * 1000, 2)

    def begin(self) -> None:
        """The request is on its way, and this instant is 0."""
        self._zero = time.perf_counter()
        self.has_begun = True

    def note(self, chunk: bytes, wire_bytes: int) -> bool:
        """Returns whether to go on. Nothing is parsed, so that a read's time is its arrival's."""
        self.exchange.reads.append((self.now(), wire_bytes, self._decoder.decode(chunk)))
        self._unpacked += len(chunk)
        if self._unpacked > MOST_BYTES:
            self.exchange.cut_short = f"{TOO_LARGE} of {MOST_BYTES // 10**6} MB"
        return not (self.exchange.cut_short or self.is_over.is_set())

    def _has_closed(self) -> bool:
        """An agent goes on after a tool call, however long the tool takes."""
        latest = [(at, text) for at, _, text in self.exchange.reads[-200:]]
        reply = replies_in(stream_of(Body(latest)), as_one=True)[0]
        return reply.closed and not reply.awaits_a_tool

    def _hung_up(self, at: float | None, cause: str | None) -> Exchange:
        reads = self.exchange.reads.copy()
        if at is None:
            return replace(self.exchange, reads=reads, ended_ms=self.now(), cut_short=cause)
        return replace(
            self.exchange, reads=[r for r in reads if r[0] <= at], ended_ms=at, left_open=True
        )

    def _watch(self, patience: Patience) -> Exchange:
        seen = 0
        last_output = 0.0
        looked_at = 0.0
        reported = 0.0
        while not self.is_over.wait(_LOOK_EVERY_S):
            fresh = self.exchange.reads[seen:]
            now = self.now()
            seen += len(fresh)
            last_output = next((at for at, _, text in fresh[::-1] if _is_output(text)), last_output)
            after_the_end = min(_AFTER_THE_END_MS, patience.timeout_s * 1000)
            if now - last_output >= after_the_end and looked_at < last_output:
                looked_at = last_output
                if self._has_closed():
                    return self._hung_up(last_output, None)
            if now - last_output >= patience.timeout_s * 1000:
                silence = f"with no output for {patience.timeout_s:g} s (see --timeout)"
                return self._hung_up(None, f"{TIMED_OUT}, {silence}")
            if now - reported >= _REPORT_EVERY_MS:
                patience.report(reported := now, self._unpacked)
        return self.exchange

    def play(self, read: Callable[[], None], patience: Patience) -> Exchange:
        """Runs `read`, which fills the tape. Whatever ends it, what has arrived is returned."""
        failures: list[Exception] = []

        def to_the_end() -> None:
            try:
                read()
            except Exception as error:  # raised again below, in the thread that can report it
                failures.append(error)
            self.exchange.ended_ms = self.exchange.ended_ms or self.now()
            self.is_over.set()

        threading.Thread(target=to_the_end, daemon=True).start()
        try:
            exchange = self._watch(patience)
        except KeyboardInterrupt as signal:
            exchange = self._hung_up(None, f"{INTERRUPTED} {str(signal) or 'Ctrl-C'}")
        self.is_over.set()
        if failures:
            raise failures[0]
        return exchange


def _is_output(text: str) -> bool:
    lines = _LINES_OF_NOTHING.sub("", text).replace("data:", "").splitlines()
    return any(line.strip() and not is_keep_alive(line) for line in lines)
