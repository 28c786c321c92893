"""The votes of one class. A device is a random name, and is never written down."""

import csv
import io
import secrets
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from sim import InputError
from sim.recordings.capture import readable
from widgets.course.lessons import MOST_CHOICES

MOST_VOTERS = 2000
MOST_VOTES = 1000
# A spreadsheet takes a cell that starts with one of these for a formula.
_FORMULA = ("=", "+", "-", "@", "\t", "\r")


@dataclass(frozen=True)
class Question:
    keys: str
    """The link that opens it on a phone, without its answer."""
    text: str
    choices: list[str]
    right: int | None
    answer: str | None
    """For a teacher's own question: the link key that phones get at Reveal."""

    def __post_init__(self) -> None:
        texts = [self.keys, self.text, *self.choices, self.answer or ""]
        if not (
            all(isinstance(text, str) and text == readable(text) for text in texts)
            and 2 <= len(self.choices) <= MOST_CHOICES
            and self.right in (None, *range(len(self.choices)))
        ):
            raise InputError("a question has text, and 2 to 10 choices")


@dataclass
class Vote:
    question: Question
    round: int
    """1 for the first vote on a question, and 2 for the one after it."""
    # Random, so that a pick that waited through a restart is not taken for a later vote's.
    id: str = field(default_factory=lambda: secrets.token_hex(8))
    opened: datetime = field(default_factory=datetime.now)
    stage: str = "open"
    picks: dict[str, int] = field(default_factory=dict)

    @property
    def tally(self) -> list[int]:
        picks = list(self.picks.values())
        return [picks.count(choice) for choice in range(len(self.question.choices))]


def _as_text(cell: str) -> str:
    return f"'{cell}" if cell.lstrip(" ").startswith(_FORMULA) else cell


class Votes:
    def __init__(self) -> None:
        self.held: list[Vote] = []

    @property
    def _open(self) -> Vote | None:
        return self.held[-1] if self.held and self.held[-1].stage == "open" else None

    def open(self, question: Question) -> None:
        """Ends the vote that is open, if there is one. A vote in which nobody voted is dropped."""
        if len(self.held) >= MOST_VOTES:
            raise InputError(f"a class may hold {MOST_VOTES:,} votes")
        self.end("withdrawn")
        self.held = [vote for vote in self.held if vote.picks]
        rounds = sum(vote.question == question for vote in self.held)
        self.held.append(Vote(question, rounds + 1))

    def end(self, stage: str) -> None:
        if self._open:
            self._open.stage = stage

    def pick(self, vote_id: str, device: str, choice: int) -> None:
        """A pick that comes too late, or for another vote, does not count."""
        vote = self._open
        if not vote or vote.id != vote_id:
            return
        if type(choice) is not int or not 0 <= choice < len(vote.question.choices):
            raise InputError("a pick is the number of a choice")
        if device not in vote.picks and len(vote.picks) >= MOST_VOTERS:
            raise InputError(f"a vote may have {MOST_VOTERS:,} voters")
        vote.picks[device] = choice

    def earlier_pick(self, device: str) -> dict[str, Any] | None:
        """So that a phone which was away can tell whether its last pick counted."""
        votes = (vote for vote in reversed(self.held[:-1]) if device in vote.picks)
        return next(({"id": vote.id, "choice": vote.picks[device]} for vote in votes), None)

    def as_seen(self, *, by_the_teacher: bool = False) -> dict[str, Any] | None:
        """The latest vote. The tallies wait for Reveal, and for students so does the answer."""
        if not self.held:
            return None
        vote = self.held[-1]
        seen = {"id": vote.id, "keys": vote.question.keys, "round": vote.round, "stage": vote.stage}
        if vote.stage != "revealed":
            return seen | {"answer": vote.question.answer} if by_the_teacher else seen
        rounds = [each.tally for each in self.held if each.question == vote.question]
        return seen | {"answer": vote.question.answer, "tallies": rounds[-2:]}

    def as_csv(self) -> str:
        """With a byte order mark, without which Excel misreads accents."""
        out = io.StringIO()
        table = csv.writer(out)
        table.writerow(["opened", "question", "round", "choice", "right", "votes"])
        for vote in (each for each in self.held if each.picks):
            asked = vote.question
            opened = f"{vote.opened:%Y-%m-%d %H:%M:%S}"
            for place, (choice, count) in enumerate(zip(asked.choices, vote.tally, strict=True)):
                right = "" if asked.right is None else "yes" if place == asked.right else "no"
                table.writerow(
                    [opened, _as_text(asked.text), vote.round, _as_text(choice), right, count]
                )
        return f"\ufeff{out.getvalue()}"
