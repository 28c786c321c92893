"""The sockets between the teacher's page and the phones. `docs/teaching.md` states the limits.

A page first joins, with the name of its device. It then gets the room's whole state at each change,
so nothing depends on a message that may have been lost.
"""

import asyncio
import json
import secrets
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from tornado.web import HTTPError
from tornado.websocket import WebSocketClosedError, WebSocketHandler

from sim import InputError
from widgets.hosts.classroom.votes import Question, Votes

MOST_MESSAGE_BYTES = 32_768
MESSAGES_A_SECOND = 10
MESSAGES_AT_ONCE = 30
# A page that hears nothing for more than two of these connects afresh.
HEARTBEAT_S = 5
_GATHER_S = 0.1
_BROKE_A_RULE = 1008


class Room:
    """`save` is given the tallies, as CSV, whenever they may have changed."""

    def __init__(self, content_hash: str, most_pages: int, save: Callable[[str], None]) -> None:
        self.key = secrets.token_urlsafe(16)
        self.votes = Votes()
        self.pages: set[Page] = set()
        self.content_hash = content_hash
        self.most_pages = most_pages
        self._save = save
        self._gathering: asyncio.TimerHandle | None = None

    def tell(self, pages: "list[Page]") -> None:
        seen = self.votes.as_seen()
        picks = self.votes.held[-1].picks if seen else {}
        for page in pages:
            state = {
                "content_hash": self.content_hash,
                "vote": seen,
                "mine": picks.get(page.device),
                "earlier": self.votes.earlier_pick(page.device),
            }
            if page.is_teacher:
                state["vote"] = self.votes.as_seen(by_the_teacher=True)
                state["teacher"] = {
                    "voted": len(picks),
                    "present": len({p.device for p in self.pages if p.device and not p.is_teacher}),
                    "has_tallies": any(vote.picks for vote in self.votes.held),
                }
            page.send(state)

    def tell_all(self) -> None:
        self.tell([page for page in self.pages if page.device])

    def changed(self) -> None:
        """Hundreds may vote at once, so the teacher's page and the file follow in steps."""
        if not self._gathering:
            self._gathering = asyncio.get_running_loop().call_later(_GATHER_S, self._follow)

    def _follow(self) -> None:
        self._gathering = None
        self.tell([page for page in self.pages if page.is_teacher])
        self.save()

    def save(self) -> None:
        if any(vote.picks for vote in self.votes.held):
            self._save(self.votes.as_csv())

    async def keep_in_touch(self) -> None:
        while True:
            await asyncio.sleep(HEARTBEAT_S)
            for page in [each for each in self.pages if not each.device]:
                page.close_if_silent()
            self.tell_all()


class Page(WebSocketHandler):
    device = ""
    is_teacher = False

    def initialize(self, room: Room) -> None:
        self.room = room
        self._allowance = float(MESSAGES_AT_ONCE)
        self._last_heard = time.monotonic()

    def prepare(self) -> None:
        if len(self.room.pages) >= self.room.most_pages:
            raise HTTPError(503)

    def open(self, *_: str, **__: str) -> None:
        self.set_nodelay(True)
        self.room.pages.add(self)

    def on_close(self) -> None:
        self.room.pages.discard(self)
        self.room.changed()

    def send(self, message: dict[str, Any]) -> None:
        with suppress(WebSocketClosedError):
            # A phone that has gone is noticed by `on_close`, so a failed write needs no report.
            self.write_message(message).add_done_callback(lambda f: f.cancelled() or f.exception())

    def close_if_silent(self) -> None:
        if time.monotonic() - self._last_heard > HEARTBEAT_S:
            self.close(_BROKE_A_RULE, "a page first names its device")

    def on_message(self, message: str | bytes) -> None:
        if not self.ws_connection:
            return
        try:
            self._check_rate()
            self._act(**json.loads(message))
        except InputError as error:
            self.close(_BROKE_A_RULE, str(error))
        except (ValueError, TypeError, RecursionError):
            self.close(_BROKE_A_RULE, "this is not a message of Token Lanes")

    def _check_rate(self) -> None:
        now = time.monotonic()
        earned = (now - self._last_heard) * MESSAGES_A_SECOND
        self._allowance = min(MESSAGES_AT_ONCE, self._allowance + earned) - 1
        self._last_heard = now
        if self._allowance < 0:
            raise InputError(f"a page may send {MESSAGES_A_SECOND} messages a second")

    def _act(self, do: str, **given: Any) -> None:
        if do == "join" and not self.device:
            self._join(**given)
        elif do == "hello" and self.device:
            self.room.tell([self])
        elif self.is_teacher:
            self._lead(do, **given)
        elif do == "pick" and self.device:
            self.room.votes.pick(device=self.device, **given)
            self.room.tell([self])
        else:
            raise InputError("only the teacher's address controls the room")
        self.room.changed()

    def _join(self, device: str, key: str = "") -> None:
        if not (isinstance(device, str) and isinstance(key, str) and 0 < len(device) <= 64):
            raise InputError("a page first names its device")
        self.device = device
        self.is_teacher = secrets.compare_digest(key.encode(), self.room.key.encode())
        self.room.tell([self])

    def _lead(self, do: str, **given: Any) -> None:
        votes = self.room.votes
        if do == "download":
            self.send({"csv": votes.as_csv()})
            return
        if do == "open":
            votes.open(Question(**given))
        elif do in ("reveal", "withdraw"):
            votes.end("revealed" if do == "reveal" else "withdrawn")
        else:
            raise InputError("a teacher may open, reveal, withdraw or download")
        self.room.tell_all()
