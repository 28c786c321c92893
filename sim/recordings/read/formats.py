"""Tells which format a body is in, and turns each of its events into an `Update`."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain, groupby
from statistics import median
from typing import NamedTuple

from sim.recordings.capture import Format
from sim.recordings.read import dialects, framing
from sim.recordings.read.fields import fields_of
from sim.recordings.read.framing import Body, Frame, is_keep_alive
from sim.recordings.read.update import Json, Update

Timed = tuple[float | None, Update]

_STARTS_WITH_EVENTS = re.compile(r"\s*+(?:(?::|event:|id:|retry:).*\s*)*+(?:data:|error: ?\{|\Z)")
_HOLDS_EVENTS = re.compile(r'^data: ?\{\s*"|^data:.*\n(?:\r?\n)++(?:data|event|id):', re.M)
_PART = re.compile(r'^(0:"|[df]:\{")', re.M)
_PAGE = re.compile(r"\s*<(?!think)[!a-z]", re.I)
_STATUS_LINE = re.compile(r"HTTP/\d[.\d]* [1-5]\d\d")
# HTTP ends its lines with a carriage return, and a model that writes about it does not.
_PLAINLY_A_TRACE = re.compile(r"HTTP/\d[.\d]*( [1-5]\d\d.{,40})?\r\n|Netscape HTTP Cookie")
_SIGNS_OF_HTTP = (
    _STATUS_LINE.pattern,
    r"[A-Z] /\S{,2000} HTTP/\d",
    r"(?i:cookie\W{1,6}[\w.-]{1,99}=|authorization\W{1,6}(basic|bearer) \w)",
    r"(?i:user.agent\W{1,6}[\w-]{1,99}/\d)",
    r"(?is:<html.{,200}<(head|body))",
)
_MAYBE_A_TRACE = re.compile("|".join(_SIGNS_OF_HTTP))
_NOT_TEXT = re.compile(r"[\x00-\x08]")
_LAST_EVENT = re.compile(r"done|end|finish(ed)?|completed?|message_end", re.I)
_WRONG_SHAPE = (AttributeError, LookupError, TypeError, ValueError, OverflowError, RecursionError)
_REASON_FIELDS = ("finish_reason", "finishReason", "stop_reason", "reason")
_FEWEST_WRITTEN_PIECES = 6
_USUAL_WRITTEN_PIECE = 16


class Stream(NamedTuple):
    format: Format
    updates: Iterable[Timed]


def _closes(frame: Frame) -> bool:
    return frame.name in ("done", "end") or frame.raw.strip() == "[DONE]"


def _error_in(frame: Frame) -> object:
    in_json = frame.value and dialects.error_in(frame.value)
    return in_json or (frame.name == "error" and (frame.value or frame.raw or "error"))


def _closing(frame: Frame) -> Update:
    reasons = (frame.value.get(name) for name in _REASON_FIELDS if frame.value)
    return Update().note(closed=True, stop_reason=next(filter(None, reasons), None))


def _name_of(frame: Frame) -> str:
    """An event that is not understood may hold anything, so only its kind is told."""
    payload: Json = frame.value or {}
    kinds = (payload.get(name) for name in ("type", "event", "event_type", "object"))
    kind = next((each for each in kinds if isinstance(each, str)), frame.name)
    return kind or ", ".join(list(payload)[:3])


def _of_any_format(frame: Frame) -> Update:
    """What an event that no dialect reads can still tell."""
    update = Update()
    if error := _error_in(frame):
        update.fail(error)
    elif _closes(frame):
        return _closing(frame)
    elif is_keep_alive(frame.raw):
        pass
    elif frame.value is not None:
        update.note(odd=_name_of(frame))
    elif frame.raw.lstrip().startswith(("{", '"')):
        update.note(damaged=True)
    else:
        update.note(stray=frame.raw.strip())
    return update


def _of_a_model(frame: Frame) -> Update | None:
    try:
        if not (dialect := frame.value and dialects.dialect_of(frame.value)):
            return None
        update = Update()
        update.fail(_error_in(frame))
        dialect(update, frame.value)
        opens = dialects.opens_a_reply(frame.value)
        return update.note(model=frame.value.get("model"), opens=opens)
    except _WRONG_SHAPE:
        return Update(damaged=True)


def _model_updates(frames: Iterable[Frame]) -> Iterator[Timed]:
    """A new id opens a new reply, except from a server that gives each event one of its own."""
    known_id = None
    uses = 0
    for frame in frames:
        update = _of_a_model(frame)
        if update is None:
            update = _of_any_format(frame)
        elif new_id := update.pop("id", None):
            update.note(opens=new_id != known_id and uses > 2)
            known_id, uses = new_id, uses + 1 if new_id == known_id else 1
        yield frame.at, update


def _unknown_updates(frames: list[Frame]) -> Iterator[Timed]:
    for frame in frames:
        update = _of_any_format(frame)
        if frame.value and not is_keep_alive(frame.raw) and "error" not in update:
            update.note(fields=fields_of(frame.value))
            kinds = (str(frame.value.get(name)) for name in ("type", "event", "status"))
            is_done = frame.value.get("done") is True or any(map(_LAST_EVENT.fullmatch, kinds))
            if is_done and "closed" not in update:
                del update["odd"]
                update |= _closing(frame)
        yield frame.at, update


def _data_updates(frames: list[Frame]) -> Iterator[Timed]:
    """The events of the commonest name are the text. There "ping" is a word, unless it repeats."""
    names = Counter(frame.name for frame in frames if not (_closes(frame) or _error_in(frame)))
    usual = max(names, key=lambda name: names[name], default="")
    for raw, group in groupby(frames, lambda frame: frame.raw):
        alike = list(group)
        if len(alike) > 2 and raw == raw.strip() and is_keep_alive(raw):
            continue
        for frame in alike:
            if _closes(frame) or _error_in(frame):
                yield frame.at, _of_any_format(frame)
            elif (frame.name or "message") == (usual or "message"):
                yield frame.at, Update().note(text=raw)
            else:
                yield frame.at, Update().note(odd=frame.name or "message")


def _are_written(pieces: list[str]) -> bool:
    """A model writes in many small pieces, and a server sends what it has in few."""
    is_long = len(pieces) >= _FEWEST_WRITTEN_PIECES
    return is_long and median(map(len, pieces)) <= _USUAL_WRITTEN_PIECE


def is_a_trace(pieces: list[str]) -> bool:
    """Whether text of no known format quotes a request or a response, and so is no reply."""
    whole = "".join(pieces)
    if _PLAINLY_A_TRACE.search(whole):
        return True
    return not _are_written(pieces) and any(map(_MAYBE_A_TRACE.search, pieces))


def _unless_a_trace(format: Format, updates: list[Timed]) -> Stream:
    pieces = [update.get("text", "") for _, update in updates]
    return Stream("trace", []) if is_a_trace(pieces) else Stream(format, updates)


def _text_stream(body: Body) -> Stream:
    if _NOT_TEXT.search(body.text):
        return Stream("unknown", [(at, Update(fields={})) for at, _ in body.reads])
    updates = []
    padding = ""
    for number, (at, text) in enumerate(body.reads, start=1):
        padding += text
        # Spaces alone may be keep-alives, so they count as a part of what follows.
        if padding and (not text.isspace() or number == len(body.reads)):
            updates.append((at, Update(text=padding)))
            padding = ""
    return _unless_a_trace("text", updates)


def _with_its_end_marked(updates: Iterable[Timed]) -> Iterator[Timed]:
    """A damaged event at the very end is one that was cut."""
    before = None
    for timed in updates:
        if before:
            yield before
        before = timed
    if before:
        yield (before[0], Update(incomplete=True)) if "damaged" in before[1] else before


def _framed_stream(frames: Iterator[Frame], *, may_be_known: bool) -> Stream:
    """Only the events before a model's first output are held, since a file may have millions."""
    frames = (frame for frame in frames if not (frame.name and is_keep_alive(frame.name)))
    seen = []
    known = 0
    for frame in frames:
        seen.append(frame)
        if update := may_be_known and _of_a_model(frame):
            known += "damaged" not in update
            if update.has_output:
                return Stream("model", _with_its_end_marked(_model_updates(chain(seen, frames))))
    content = [frame for frame in seen if frame.raw and not (_closes(frame) or _error_in(frame))]
    objects = [frame for frame in content if frame.raw.lstrip().startswith("{")]
    is_json = 2 * len(objects) >= len(content) and any(frame.value for frame in objects)
    if known and 2 * known >= sum(not is_keep_alive(frame.raw) for frame in content):
        return Stream("model", list(_with_its_end_marked(_model_updates(seen))))
    if is_json or (objects and objects == content):
        return Stream("unknown", list(_with_its_end_marked(_unknown_updates(seen))))
    return _unless_a_trace("data", list(_data_updates(seen)))


def _is_written_text(body: Body, content_type: str) -> bool:
    """Whether the JSON in a body is a part of what a model wrote, and not a format around it."""
    values = [frame.raw for frame in body.frames(framing.json_values)]
    if sum(map(len, values)) < 0.6 * len(body.text.strip()):
        return True
    has_trickled = _are_written([text for _, text in body.reads])
    return len(values) == 1 and (has_trickled or "text/plain" in content_type)


def stream_of(body: Body, content_type: str = "", *, may_be_known: bool = True) -> Stream:
    """Unless it is declared as plain text, its events may stand among other lines."""
    text = body.text
    content_type = content_type.lower()
    find = re.Pattern.match if "text/plain" in content_type else re.Pattern.search
    if "html" in content_type and _PAGE.match(text):
        return Stream("page", [])
    if text.strip() and (_STARTS_WITH_EVENTS.match(text) or find(_HOLDS_EVENTS, text)):
        return _framed_stream(body.frames(framing.server_sent), may_be_known=may_be_known)
    if find(_PART, text):
        return _framed_stream(body.frames(framing.data_stream_parts), may_be_known=may_be_known)
    if find(framing.JSON_START, text):
        stream = _framed_stream(body.frames(framing.json_values), may_be_known=may_be_known)
        if stream.format == "model":
            return stream
        if not _is_written_text(body, content_type):
            # After a second request, nothing tells whose JSON is the reply.
            return Stream("trace", []) if _STATUS_LINE.search(text) else stream
    return _text_stream(body)


def refusal_of(body: Body, status: int) -> Stream:
    """What comes with a failing status is no reply. Only the message of an error is taken.

    A refused key's message is not, since providers quote a part of the key in it.
    """
    said = Update()
    frames = chain(body.frames(framing.server_sent), body.frames(framing.json_values))
    for frame in frames if status not in (401, 403) else ():
        payload = frame.value or {}
        said.fail(_error_in(frame) or payload.get("message") or payload.get("detail"))
    return Stream("model", [(body.reads[-1][0], said)] if said else [])
