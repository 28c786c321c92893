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


def diagnose_reply(reply: Reply, capture: Capture) -> Diagnosis:
    delays, curve = timing.faults(reply, capture)
    found = [
        *endings.errors(reply),
        *endings.cuts(reply),
        *endings.caps(reply, capture),
        *endings.breaks(reply),
        *delays,
        *timing.tails(reply),
    ]
    found.sort(key=lambda finding: KINDS.index(finding.kind))
    shapes = (finding.kind for finding in found if finding.kind in PATTERNS)
    return Diagnosis(found, next(shapes, "smooth" if curve else None), timing.shape(reply, curve))


def diagnose(capture: Capture) -> Diagnosis:
    """Of the first streamed reply, with whatever else went wrong in any other request."""
    first = diagnose_reply(capture.streamed, capture)
    found = list(first.findings)

    def add(findings: Iterator[Finding] | list[Finding], where: str) -> None:
        kinds = {finding.kind for finding in found}
        new = (each for each in findings if each.kind not in kinds)
        found.extend(replace(each, evidence=f"{where} {each.evidence}", span=None) for each in new)

    for number, reply in enumerate(capture.repeats, start=2):
        add(diagnose_reply(reply, capture).findings, evidence("in_repeat", number=number))
    if buffered := capture.buffered:
        add([*endings.errors(buffered), *endings.cuts(buffered)], evidence("in_buffered"))
    return replace(first, findings=sorted(found, key=lambda finding: KINDS.index(finding.kind)))
