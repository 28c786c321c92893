"""Every kind of saved reply, clean and as people really save it."""

import base64
import json
from pathlib import Path

import pytest

from sim import InputError
from sim.recordings.diagnose import measures
from sim.recordings.read import importing
from tests.support.processes import tokenlanes

STORED = (Path(__file__).parents[1] / "stored" / "recording-v1.json").read_bytes()
ONE, TWO, THOUGHT = "Ré\u2028", "🎉\n", "Hm."


def sse(*payloads):
    lines = (p if isinstance(p, str) else json.dumps(p, ensure_ascii=False) for p in payloads)
    return "".join(f"data: {line}\n\n" for line in lines)


def chat(delta, reason=None, index=0):
    return {"choices": [{"index": index, "delta": delta, "finish_reason": reason}]}


def har(*bodies, **content):
    secret = [{"name": "Cookie", "value": "SECRET"}]
    request = {"headers": secret, "cookies": secret, "postData": {"text": "SECRET"}}
    entries = [
        {"request": request, "response": {"headers": secret, "content": {"text": b, **content}}}
        for b in bodies
    ]
    return json.dumps({"log": {"entries": entries}}, indent=1, ensure_ascii=False)


def ollama(second, **fields):
    return json.dumps(
        {"created_at": f"2026-01-01T00:00:0{second}.000000001Z", "done": False, **fields},
        ensure_ascii=False,
    )


CHAT = sse(
    {"choices": []},
    chat({"reasoning_content": THOUGHT}),
    chat({"content": ONE}),
    chat({"content": "no"}, index=1),
    chat({"content": TWO}, "stop"),
    "[DONE]",
)
FILES = {
    "openai chat": (CHAT, "stop"),
    "openrouter": (
        ": waiting\n\n"
        + sse(
            chat({"reasoning": THOUGHT, "reasoning_details": [{"text": THOUGHT}]}),
            chat({"content": ONE}),
            chat({"content": TWO}, "length"),
            chat({}),
        ),
        "length",
    ),
    "mistral": (
        sse(
            chat({"content": [{"type": "thinking", "thinking": [{"text": THOUGHT}]}]}),
            chat({"content": [{"type": "text", "text": ONE}]}),
            chat({"content": TWO}, "stop"),
        ),
        "stop",
    ),
    "openai responses": (
        sse(
            {"type": "response.reasoning_summary_text.delta", "delta": THOUGHT},
            *({"type": "response.output_text.delta", "delta": text} for text in (ONE, TWO)),
            {"type": "response.output_text.done", "text": ONE + TWO},
            {"type": "response.completed", "response": {"status": "completed"}},
        ),
        "completed",
    ),
    "anthropic": (
        "event: ping\n"
        + sse(
            {"type": "ping"},
            {"type": "message_start", "message": {"content": [], "usage": {"output_tokens": 1}}},
            *(
                {"type": "content_block_delta", "delta": d}
                for d in ({"thinking": THOUGHT}, {"text": ONE}, {"text": TWO})
            ),
            {"type": "message_delta", "delta": {"stop_reason": "end_turn"}},
        ),
        "end_turn",
    ),
    "gemini": (
        sse(
            {
                "candidates": [
                    {"content": {"parts": [{"text": THOUGHT, "thought": True}, {"text": ONE}]}}
                ]
            },
            {"candidates": [{"content": {"parts": [{"text": TWO}]}, "finishReason": "STOP"}]},
        ),
        "STOP",
    ),
    "ollama": (
        "\n".join(
            [
                ollama(1, message={"thinking": THOUGHT}),
                ollama(2, message={"content": ONE}),
                ollama(4, message={"content": TWO}, done_reason="stop"),
            ]
        ),
        "stop",
    ),
    "har": (har("<html>", CHAT), "stop"),
    "har in base64": (har(base64.b64encode(CHAT.encode()).decode(), encoding="base64"), "stop"),
}
SAVINGS = {
    "clean": str.encode,
    "bom": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "curl -i": lambda text: (
        f'HTTP/1.1 100 Continue\r\n\r\nHTTP/2 200\r\nnel: {{"a":1}}\r\n\r\n{text}'.encode()
    ),
    "title line": lambda text: f"My capture\n\n{text}".encode(),
    "blank lines": lambda text: ("\n" + text.replace("\n", "\n\n")).encode(),
    "no blank lines": lambda text: text.replace("\n\n", "\n").rstrip().encode(),
}


def inspect(content, entry=None):
    return measures.measure(importing.read_bytes("file", content, importing.Wanted(entry=entry)))


@pytest.mark.parametrize("saving", SAVINGS)
@pytest.mark.parametrize("kind", FILES)
def test_every_kind_of_file_however_it_was_saved(kind, saving):
    text, reason = FILES[kind]
    figures = inspect(SAVINGS[saving](text))
    got = [
        figures[name]
        for name in ("text", "reasoning_text", "text_events", "stop_reason", "ttft_ms", "total_ms")
    ]
    assert got == [ONE + TWO, THOUGHT, 2, reason, None, None]
    assert figures["longest_gap_ms"] == (2000 if kind == "ollama" else None)
    assert figures["tokens_estimated"]
    assert figures["pattern"] == ("pause" if kind == "ollama" else None)


@pytest.mark.parametrize("kind", ["openai chat", "gemini", "ollama"])
def test_a_file_cut_inside_its_last_character_keeps_what_came_before(kind):
    content = FILES[kind][0].encode()
    figures = inspect(content[: content.rindex("🎉".encode()) + 2])
    assert (figures["text"], figures["stop_reason"]) == (ONE, None)
    assert figures["cut_short"] == "its last event is incomplete"


def test_usage_that_counts_other_choices_is_not_taken_for_the_texts():
    usage = {"choices": [], "usage": {"completion_tokens": 4}}
    alone, among = (
        sse(chat({"content": "abcdef"}), usage),
        sse(chat({"content": "abcdef"}), chat({}, index=1), usage),
    )
    assert [inspect(text.encode())["tokens_estimated"] for text in (alone, among)] == [False, True]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "it is empty"),
        (b"\x1f\x8b\x08\x01\xff\xff", "not UTF-8 text"),
        (b"name,age\n", "it holds no reply"),
        (b'{"price": 3, "text": "Hi"}', "it is JSON of another kind"),
        (b'{"error": {"message": "Bad key"}}', "an error and no reply: 'Bad key'"),
        (json.dumps(json.loads(STORED) | {"streamed": None}).encode(), "it has no streamed reply"),
        (b"kind: Secret\ndata:\n  user: ada\n", "it holds no reply"),
        (b"kind: A\ndata: one\n\n---\nkind: B\ndata: two\n", "it holds no reply"),
        (b'event: start\ndata: {"size": 3}\n', "it holds no reply"),
        (b'{"level": "info", "msg": "up"}\n{"level": "info", "msg": "down"}\n', "another kind"),
        (b'{"type": "start"}\n{"type": "finish"}\n', "another kind"),
        (b"".join(b'{"msg": "job %d is done"}\n' % n for n in range(50)), "another kind"),
        (har("<html>").encode(), "none of its entries"),
        (har(CHAT, CHAT).encode(), "Choose one with --entry"),
        (b'{"format": "tokenlanes-recording", "version": 4}', "version 4"),
        (b'{"format": "tokenlanes-recording", "version": 1}', "damaged"),
        (STORED.replace(b'"connect_ms": 1', b'"connect_ms": "n/a"'), "damaged"),
        (STORED.replace(b"[150,", b"[50,"), "times do not run forwards"),
    ],
)
def test_an_unknown_file_is_refused_with_its_cause(content, cause):
    with pytest.raises(InputError, match=cause):
        inspect(content)


def test_a_file_past_the_limit_is_refused(tmp_path):
    with (tmp_path / "big").open("wb") as file:
        file.truncate(100 * 10**6 + 1)
    done = tokenlanes("inspect", tmp_path / "big")
    assert (done.returncode, "larger than 100 MB" in done.stderr) == (2, True)


def test_nothing_from_a_har_but_the_stream_is_kept(tmp_path):
    (tmp_path / "site.har").write_text(har(sse(chat({"content": "x"})), CHAT), "utf-8")
    tokenlanes("export", tmp_path, "--recording", tmp_path / "site.har", "--entry", 2, check=True)
    page = (tmp_path / "index.html").read_text("utf-8")
    assert ("SECRET" in page, TWO.strip() in page) == (False, True)


def test_a_version_3_recording_opens_whole():
    figures = inspect((Path(__file__).parents[1] / "stored" / "recording-v3.json").read_bytes())
    got = [figures[name] for name in ("text", "reasoning_text", "tokens", "stop_reason", "model")]
    assert got == ["Hi there", "Hm.", 2, "stop", "m"]
    assert (figures["ttft_ms"], figures["bytes"], figures["findings"]) == (100, 300, [])


def test_a_version_2_recording_opens_whole():
    figures = inspect((Path(__file__).parents[1] / "stored" / "recording-v2.json").read_bytes())
    got = [figures[name] for name in ("text", "status", "headers", "ttft_ms", "buffered")]
    assert got == ["Hi there", 200, {"server": "nginx"}, 100, None]
    assert figures["repeats"]["ttft_ms"] == {"p50": 150, "p95": 195}


def test_a_version_1_recording_opens_whole():
    figures = inspect(STORED)
    got = [
        figures[name]
        for name in ("text", "first_byte_ms", "ttft_ms", "total_ms", "longest_gap_ms", "bytes")
    ]
    assert got == ["Hi there", 20, 100, 160, 50, 130]
    assert (figures["buffered"]["text"], figures["buffered"]["total_ms"]) == ("Hello", 171)
