"""A body saved to a file. Unless it kept its headers, only its content shows what it is."""

import re
from http.client import responses

from sim import InputError
from sim.recordings.capture import Reply
from sim.recordings.read import formats, framing
from sim.recordings.read.fields import are_pieces_of_prose
from sim.recordings.read.framing import Body
from sim.recordings.read.replies import replies_in

_FOREIGN_LINE = re.compile(r"^(?!(?:data|event|id|retry|error|)(?::|\r?$))", re.M)


def _is_an_event_stream(body: Body) -> bool:
    """It has two events, with nothing else between them. YAML may have a `data:` line too."""
    frames = body.frames(framing.server_sent)
    events = body.text[body.text.find("data:") : body.text.rfind("data:")]
    return all(next(frames, None) for _ in range(2)) and not _FOREIGN_LINE.search(events)


def _check_it_is_a_reply(reply: Reply, body: Body) -> None:
    if reply.format == "model" and (reply.stop_reason or reply.model or reply.error):
        return
    if reply.format in ("model", "unknown") and reply.output and not reply.unread:
        return
    if reply.error and not reply.output:
        raise InputError(f"it holds an error and no reply: {reply.error!r}.")
    if reply.format != "text" and _is_an_event_stream(body):
        return
    if not framing.JSON_START.search(body.text):
        raise InputError(
            "it holds no reply: it is plain text, with no stream of events and no times. To time a"
            " plain stream, use tokenlanes record -o FILE -- COMMAND."
        )
    if not any(frame.value for frame in body.frames(framing.json_values)):
        raise InputError("its JSON is broken or cut short.")
    if not are_pieces_of_prose([event.text for event in reply.unread]):
        field = reply.likely_field or "PATH"
        raise InputError(
            "it holds no reply: it is JSON of another kind. If one of its fields does hold a reply,"
            f" name that, as in --text-field {field}."
        )


def saved_replies(
    text: str, text_field: str | None, status: int | None, headers: dict[str, str]
) -> list[Reply]:
    body = Body([(None, text)])
    if status and status >= 300:
        (refusal,) = replies_in(formats.refusal_of(body, status), as_one=True)
        said = refusal.error or responses.get(status, "")
        raise InputError(f"it holds the status {status} and no reply: {said!r}.")
    stream = formats.stream_of(body, headers.get("content-type", ""), may_be_known=not text_field)
    if stream.format in ("page", "trace"):
        raise InputError("it holds no reply: it is a web page, or a trace of a request.")
    replies = replies_in(stream, text_field, as_one=False)
    if not status:
        _check_it_is_a_reply(replies[0], body)
    for reply in replies:
        reply.headers = headers
    if len(replies) == 1:
        replies[0].bytes = len(text.encode(errors="replace"))
    return replies
