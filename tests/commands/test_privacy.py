"""A secret in a request, or in another entry of a HAR file, is in nothing that comes out."""

import base64
import html
import json
import re
import shlex
import string
from http.server import BaseHTTPRequestHandler
from urllib.parse import quote, unquote

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sim import InputError
from sim.recordings import replay
from sim.recordings.diagnose import measures, report
from sim.recordings.read import importing
from sim.recordings.read.exchange import Exchange
from sim.recordings.read.file_format import Recording
from sim.recordings.secrets import Secrets
from tests.commands.test_recording import inspected
from tests.support.counts import cases
from tests.support.processes import ROOT, tokenlanes
from tests.support.servers import listening
from tests.unit.test_importing import chat, sse

STOP = sse(chat({}, "stop"), "[DONE]")
URL = "http://127.0.0.1/chat"


def in_base64(text):
    return base64.b64encode(text.encode()).decode()


ENCODINGS = [
    str,
    lambda text: quote(text, safe=""),
    lambda text: json.dumps(text)[1:-1].replace("/", "\\/"),
    html.escape,
    in_base64,
    lambda text: in_base64(f"ada:{text}"),
    lambda text: in_base64(f"a:{text} and more"),
    lambda text: base64.urlsafe_b64encode(f"pwd={text}".encode()).decode(),
    lambda text: text.encode().hex(),
]
NAMED_PLACES = [
    lambda key: ["-H", f"Authorization: Bearer {key}"],
    lambda key: ["-H", f"Authorization: Basic {in_base64(f'ada:{key}')}"],
    lambda key: [f"-HX-Api-Key:{key}"],
    lambda key: ["-b", f"theme=dark; sid={quote(key, safe='')}; tz=UTC"],
    lambda key: ["-u", f"ada:{key}"],
    lambda key: ["--oauth2-bearer", key],
    lambda key: [f"{URL}?a=1&code={quote(key, safe='')}&b=2"],
    lambda key: [f"http://ada:{quote(key, safe='')}@127.0.0.1/"],
    lambda key: ["-d", json.dumps({"user": "ada", "pwd": key})],
    lambda key: ["-d", f"user=ada&accessToken={key}"],
]
OTHER_PLACES = [
    lambda key: [f"{URL}/{quote(key, safe='')}/send"],
    lambda key: ["-H", f"X-Team: {key}"],
    lambda key: ["-b", f"a={quote(key, safe='')}"],
    lambda key: ["-d", json.dumps({"note": f"mine is {key}"})],
    lambda key: ["-d", in_base64(f"note={key}")],
]
# Each is a status, and the reads of a body that quotes the secret outside the reply's text.
QUOTATIONS = [
    lambda said: (500, [f"<h1>Oops</h1><pre>{said}</pre>"]),
    lambda said: (500, [json.dumps({"error": {"message": f"Bad: {said}"}, "request": said})]),
    lambda said: (422, [json.dumps({"detail": said})]),
    lambda said: (None, [f"POST /chat HTTP/1.1\nX: {said}\n"]),
    lambda said: (None, [json.dumps({"data": said, "headers": {"User-Agent": "curl/8.0"}})]),
    lambda said: (None, [f"> X: {said}\n", sse(chat({"content": "Hi"})), STOP, f"#\t{said}\n"]),
    lambda said: (200, [sse(chat({"content": "Hi"}) | {"user": said, "id": said}), STOP]),
    lambda said: (200, [sse(chat({"content": "Hi"}), {"type": "debug", "seen": said}), STOP]),
    lambda said: (200, [sse(chat({"content": "Hi"}), {"error": said})]),
    lambda said: (200, [sse(chat({"content": "Hi"}), f"failed for {said}", "[DONE]")]),
    lambda said: (200, [sse(chat({"tool_calls": [{"function": {"arguments": said}}]})), STOP]),
    lambda said: (200, [sse({"seen": said}, *({"t": f" w{n}"} for n in range(9)))]),
]
REPETITIONS = [
    lambda parts: (200, [*(sse(chat({"content": part})) for part in parts), STOP]),
    lambda parts: (200, [*(sse(chat({"reasoning": part})) for part in parts), STOP]),
    lambda parts: (200, [sse(part) for part in parts]),
    lambda parts: (200, [sse({"t": part}) for part in parts]),
    lambda parts: (None, parts),
]


@st.composite
def keys(draw, *, is_random):
    letters = string.ascii_letters + string.digits if is_random else string.ascii_lowercase
    draws = draw(st.randoms(use_true_random=False))
    body = "".join(draws.sample(letters, 14)) + "".join(draws.sample("0123456789", 3 * is_random))
    return body + draw(st.sampled_from(["", "/x+Z", "-v2", "=="] if is_random else [""]))


def all_that_comes_out(content):
    try:
        captures = importing.read_all("file", content, importing.Wanted()).values()
    except InputError as error:
        return str(error)
    metrics = [measures.measure(each) for each in captures]
    pages = [replay.replay_of(each, "file").as_data() for each in captures]
    return json.dumps([metrics, pages, [*map(report.as_text, metrics)]])


def recorded(command, status, texts):
    reads = [(10 * n, len(text), text) for n, text in enumerate(texts)]
    exchange = Exchange(reads=reads, ended_ms=10 * len(reads), status=status)
    file = Recording("A command", None, None, None, None, exchange.kept(Secrets(command)))
    events = [update for _, update in file.streamed.events]
    joined = "".join(each.get("fields", {}).get("t", "") for each in events)
    return file.as_bytes().decode() + joined + all_that_comes_out(file.as_bytes())


def has_a_part(output, key, encode):
    """Its middle, since base64 gives the ends to its neighbours."""
    forms = (key[2:-5], encode(key[:14])[7:16])
    return any(form in output for form in forms)


def line(place, key, in_a_shell):
    words = ["curl", URL, *place(key)]
    return ["sh", "-c", shlex.join(words)] if in_a_shell else words


@settings(max_examples=cases(400))
@given(
    st.booleans().flatmap(lambda is_random: keys(is_random=is_random)),
    *map(st.sampled_from, (NAMED_PLACES + OTHER_PLACES, ENCODINGS, QUOTATIONS)),
    st.booleans(),
)
def test_no_word_of_a_command_comes_out_of_a_quotation(key, place, encode, answer, in_a_shell):
    output = recorded(line(place, key, in_a_shell), *answer(encode(key)))
    assert not has_a_part(output, key, encode)


@settings(max_examples=cases(400))
@given(
    st.tuples(keys(is_random=True), st.sampled_from(NAMED_PLACES + OTHER_PLACES))
    | st.tuples(keys(is_random=False), st.sampled_from(NAMED_PLACES)),
    *map(st.sampled_from, (ENCODINGS, REPETITIONS)),
    st.integers(3, 60),
    st.booleans(),
)
def test_no_credential_comes_out_of_a_reply(planted, encode, answer, size, in_a_shell):
    key, place = planted
    parts = re.findall(f".{{1,{size}}}", f"So your key is {encode(key)} today.")
    output = recorded(line(place, key, in_a_shell), *answer([*parts, " Bye", " now"]))
    assert not has_a_part(output, key, encode)
    assert "stars stand in its place" in output


@pytest.mark.parametrize(
    "words",
    [
        ["-d", '{"author": "Shakespeare1564", "keywords": "photosynthesis"}'],
        ["-d", '{"prompt": "The key: photosynthesis. Use sha256sum on a Uint8ClampedArray"}'],
        ["-b", "model=claude-3-5-sonnet-20241022; topic=photosynthesis"],
        ["-d", '{"max_tokens": 9, "session_title": "photosynthesis"}'],
        ["-d", '{"message": "What is the STM32F103C8T6 for?", "sort_key": "photosynthesis"}'],
    ],
)
def test_a_replys_own_words_are_left_alone(words):
    text = "Shakespeare1564 photosynthesis claude-3-5-sonnet-20241022 sha256sum Uint8ClampedArray"
    text += " STM32F103C8T6"
    output = recorded(["curl", *words], 200, [sse(chat({"content": text}, "max_tokens"))])
    assert (text in output, "*" in output, "Capped" in output) == (True, False, True)


def test_an_errors_ordinary_words_are_kept():
    said = "Rate limit reached for gpt-4o: 30000 tokens/min. See https://example.org/docs/limits."
    assert said in recorded(["curl", URL], 429, [json.dumps({"error": {"message": said}})])


def entry(text, kind, method="POST", status=200):
    response = {"status": status, "content": {"mimeType": kind, "text": text}}
    return {"request": {"method": method}, "response": response, "timings": {"wait": 300}}


OTHER_ENTRIES = [
    lambda key: entry(key, "text/plain"),
    lambda key: entry(key, "", status=500),
    lambda key: entry(json.dumps({"error": key}), "application/json", status=504),
    lambda key: entry(json.dumps({"done": True, "response": key}), "application/json"),
    lambda key: entry(json.dumps({"choices": [{"text": key}]}), "application/json"),
    lambda key: entry(sse(key, "ready", "[DONE]"), "text/event-stream", "GET"),
    lambda key: entry(sse({"token": key}, {"token": key}), "text/event-stream"),
    lambda key: entry(sse(*({"log": f" {key}"} for _ in range(20))), "text/event-stream"),
]
CHATS = [[], [entry("", "text/event-stream")], [entry(sse(chat({"content": "Hi"})) + STOP, "")]]


@settings(max_examples=cases(200))
@given(keys(is_random=False), *map(st.sampled_from, (ENCODINGS, OTHER_ENTRIES, CHATS)))
def test_no_other_entry_comes_out_of_a_har(key, encode, other, chats):
    file = json.dumps({"log": {"entries": [other(encode(key)), *chats]}})
    assert not has_a_part(all_that_comes_out(file.encode()), key, encode)


def test_an_entry_that_is_chosen_is_read_without_its_own_requests_secrets():
    own = entry(sse(chat({"content": "Hi"}), {"error": "Bad: opensesame"}), "text/event-stream")
    own["request"]["postData"] = {"text": '{"word": "opensesame"}'}
    output = all_that_comes_out(json.dumps({"log": {"entries": [own]}}).encode())
    assert ("Bad: **********" in output, "opensesame" in output) == (True, False)


def test_an_export_takes_a_doubtful_entry_only_when_asked(tmp_path):
    flags = ("export", tmp_path, "--recording", ROOT / "tests" / "streams" / "login.har")
    assert (tokenlanes(*flags).returncode, list(tmp_path.iterdir())) == (2, [])
    tokenlanes(*flags, "--entry", 3, "--text-field", "answer", check=True)
    page = (tmp_path / "index.html").read_text("utf-8")
    assert ("Hello there" in page, "PRIVATE" in page, "SECRET123" in page) == (True, False, False)


KEY, SERVERS_COOKIE = "opensesamenow", "givenbytheserver"


class Echo(BaseHTTPRequestHandler):
    def log_message(self, *_):
        pass

    def do_POST(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0))).decode()
        status, text = {
            "/chat": (200, sse(chat({"content": "Hi"})) + STOP),
            "/plain": (200, "Hi"),
            "/tells": (200, sse(chat({"content": SERVERS_COOKIE})) + STOP),
            "/login": (200, json.dumps({"token": SERVERS_COOKIE * 20})),
        }.get(self.path, (500, unquote(f"{self.requestline}\n{self.headers}{body}")))
        self.send_response(status)
        self.send_header("Set-Cookie", f"sid={SERVERS_COOKIE}")
        self.end_headers()
        self.wfile.write(text.encode())

    do_GET = do_POST  # noqa: N815


@pytest.mark.programs
@pytest.mark.parametrize(
    ("words", "text"),
    [
        ("""-- sh -c "curl {url}/echo -H 'Authorization: Bearer {key}'" """, ""),
        ("-- curl {url}/echo?code={key}", ""),
        ("{url}/echo/v1?key={key} --model m --prompt Hi", ""),
        ("-- curl -u name:{key} {url}/echo", ""),
        ("-- curl -b a={key}%2F1 {url}/echo", ""),
        ("""-- curl -d '{{"pwd": "{key}"}}' {url}/echo""", ""),
        ("""-- sh -c "curl -sNv -H 'X-Team: {key}' {url}/chat 2>&1" """, "Hi"),
        ("""-- sh -c "curl -v -H 'X-Team: {key}' {url}/plain 2>&1" """, ""),
        ("-- curl {url}/tells", "*" * len(SERVERS_COOKIE)),
        ("-- curl -c - {url}/chat", "Hi"),
        ("-- curl -c - {url}/plain", ""),
        ("-- curl --trace-ascii - -H 'X-Team: {key}' {url}/plain", "Hi"),
        ("-- curl {url}/chat {url}/login", "Hi"),
        ("-- curl {url}/login {url}/chat", "Hi"),
        ("-- curl {url}/login {url}/plain", ""),
    ],
)
def test_real_curl_leaves_no_secret_in_the_terminal_the_file_or_an_export(tmp_path, words, text):
    file = tmp_path / "reply.json"
    with listening(Echo) as port:
        typed = shlex.split(words.format(url=f"http://127.0.0.1:{port}", key=KEY))
        done = tokenlanes("record", "-o", file, *typed)
    tokenlanes("export", tmp_path, "--recording", file, check=True)
    output = done.stdout + done.stderr + "".join(f.read_text("utf-8") for f in tmp_path.iterdir())
    secrets = (KEY, SERVERS_COOKIE, in_base64(f"name:{KEY}"))
    assert [each for each in secrets if each in output] == []
    assert (inspected(file)["text"], done.returncode) == (text, 0 if text else 1)
    assert inspected(file)["bytes"] > 0
