"""All that is wrong with a stream, from the request to the close. The gravest comes first."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from sim.recordings.capture import Capture, Reply
from sim.recordings.diagnose import endings, timing
from sim.recordings.diagnose.finding import KINDS, Finding, evidence

PATTERNS = ("held_until_end", "stall_then_burst", "pause", "lumps")
OF_TIMING = (*PATTERNS, "slow_start", "silent_tail")


@dataclass(frozen=True)
class Diagnosis:
    findings: list[Finding]
    pattern: str | None
    """The shape of the arrival curve, or None if the file does not show one."""
    shape: str
    """What is said of the curve where nothing is wrong with it."""
    doubts: list[str]
    """Why a lack of findings would not prove that all is well."""


def _doubts(reply: Reply) -> Iterator[str]:
    if reply.unread:
        yield evidence("doubt.unread")
    if reply.odd_events:
        names = list(dict.fromkeys(event.text for event in reply.odd_events))
        yield evidence("doubt.odd", names="; ".join(names[:3]))
    if not (reply.has_ending or reply.cut_short or reply.error or reply.stray_text):
        yield evidence("doubt.no_reason" if reply.closed else "doubt.no_ending")
    if reply.left_open:
        yield evidence("doubt.left_open")


def diagnose_reply(reply: Reply, capture: Capture) -> Diagnosis:
    timed = timing.faults(reply, capture)
    found = [
        *endings.errors(reply),
        *endings.cuts(reply),
        *endings.caps(reply, capture),
        *endings.breaks(reply),
        *timed.findings,
        *timing.tails(reply),
    ]
    found.sort(key=lambda finding: KINDS.index(finding.kind))
    shapes = (finding.kind for finding in found if finding.kind in PATTERNS)
    if timed.doubt:
        return Diagnosis(found, next(shapes, None), timed.doubt, [timed.doubt, *_doubts(reply)])
    pattern = next(shapes, "smooth" if timed.curve else None)
    return Diagnosis(found, pattern, timing.shape(reply, timed.curve), [*_doubts(reply)])


def diagnose(capture: Capture) -> Diagnosis:
    """Of the first streamed reply, with whatever else went wrong in any other request."""
    first = diagnose_reply(capture.streamed, capture)
    found = list(first.findings)
    doubts = list(first.doubts)

    def add(findings: Iterator[Finding] | list[Finding], where: str) -> None:
        kinds = {finding.kind for finding in found}
        new = (each for each in findings if each.kind not in kinds)
        found.extend(replace(each, evidence=f"{where} {each.evidence}", span=None) for each in new)

    for number, reply in enumerate(capture.repeats, start=2):
        later = diagnose_reply(reply, capture)
        where = evidence("in_repeat", number=number)
        add(later.findings, where)
        doubts = doubts or [f"{where} {doubt}" for doubt in later.doubts]
    if buffered := capture.buffered:
        add([*endings.errors(buffered), *endings.cuts(buffered)], evidence("in_buffered"))
    found.sort(key=lambda finding: KINDS.index(finding.kind))
    return replace(first, findings=found, doubts=doubts)
