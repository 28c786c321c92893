"""Each cure that the advice names, against the real program."""

import os
import subprocess
import sys

import pytest

from tests.commands.test_recording import inspected, record
from tests.support.processes import ROOT, serving, tokenlanes
from tests.support.servers import Script, model_server, nginx

pytestmark = pytest.mark.programs
GZIP = "proxy_http_version 1.1; gzip on; gzip_types "
UNBUFFERED = {"X-Accel-Buffering": "no"}


@pytest.fixture
def file(tmp_path):
    return tmp_path / "reply.json"


def check(file, pattern, cure):
    found = inspected(file)
    assert found["pattern"] == pattern
    assert cure in found["advice"]


@pytest.mark.parametrize(
    ("directives", "headers", "pattern", "cure"),
    [
        ("", {}, "lumps", "It came through nginx: set proxy_buffering off"),
        ("proxy_buffering off;", {}, "smooth", "Nothing to fix"),
        ("", UNBUFFERED, "smooth", "Nothing to fix"),
        (f"{GZIP} text/event-stream;", {}, "held_until_end", "out of gzip_types"),
        (f"{GZIP} application/json;", {}, "smooth", "Nothing to fix"),
    ],
)
def test_one_nginx(file, directives, headers, pattern, cure):
    script = Script(ends_by_closing="gzip" not in directives, headers=headers)
    with model_server(script) as port, nginx(port, directives) as front:
        record(front, file, "--streamed-only")
    check(file, pattern, cure)


@pytest.mark.parametrize(
    ("inner", "pattern", "cure"),
    [
        ("", "lumps", "add proxy_pass_header X-Accel-Buffering to the inner one"),
        ("proxy_pass_header X-Accel-Buffering;", "smooth", "Nothing to fix"),
    ],
)
def test_two_nginx(file, inner, pattern, cure):
    script = Script(headers=UNBUFFERED)
    with model_server(script) as port, nginx(port, inner) as middle, nginx(middle) as front:
        record(front, file, "--streamed-only")
    check(file, pattern, cure)


@pytest.mark.parametrize(
    ("script", "kind"),
    [
        (Script(headers_s=2, first_s=2), "error"),
        (Script(pause=(20, 2)), "cut_short"),
        (Script(pause=(20, 2), heartbeat_s=0.4), "pause"),
        # The headers count: the text alone would come too late.
        (Script(headers_s=0.8, first_s=1.6), None),
    ],
)
def test_the_idle_timeout_of_nginx(file, script, kind):
    directives = "proxy_http_version 1.1; proxy_buffering off; proxy_read_timeout 1200ms;"
    with model_server(script) as port, nginx(port, directives) as front:
        status = record(front, file, "--streamed-only").returncode
    found, has_failed = inspected(file), kind in ("error", "cut_short")
    assert ([each["kind"] for each in found["findings"]], status) == (
        [kind] * bool(kind),
        has_failed,
    )
    assert ("heartbeat" in found["advice"]) == has_failed
    if kind == "error":
        assert (found["status"], "That was 1.2" in found["evidence"]) == (504, True)


@pytest.mark.parametrize(("directives", "held"), [("", True), ("proxy_buffering off;", False)])
def test_a_buffering_nginx_holds_the_headers_too(file, directives, held):
    script = Script(first_s=0.8, ends_by_closing=True)
    with model_server(script) as port, nginx(port, directives) as front:
        record(front, file, "--streamed-only")
    assert (inspected(file)["first_byte_ms"] > 800) == held


def through_curl(command, path, file, **options):
    with serving(command, cwd=ROOT, **options) as app:
        flags = ("-o", file, "--text-field", "token")
        tokenlanes("record", *flags, "--", "curl", f"{app.url}/{path}", check=True)


@pytest.mark.parametrize(
    ("cure", "works"),
    [("none", False), ("x-accel", False), ("no-transform", True), ("flush", True)],
)
def test_express(file, cure, works):
    through_curl(["node", "tests/support/express_app.js"], cure, file)
    check(file, *(("smooth", "Nothing") if works else ("held_until_end", "call res.flush()")))


@pytest.fixture(scope="module")
def old_starlette(tmp_path_factory):
    folder = tmp_path_factory.mktemp("starlette")
    install = [sys.executable, "-m", "uv", "pip", "install", "--no-deps", "--require-hashes"]
    locked = ROOT / "requirements" / "old-starlette.txt"
    subprocess.run([*install, "--target", folder, "-r", locked], check=True)
    return {"PYTHONPATH": str(folder)}


@pytest.mark.parametrize(
    ("is_old", "cure", "works"),
    [
        (True, "event-stream", False),
        (True, "x-accel", False),
        (True, "identity", True),
        (False, "none", True),
        (False, "event-stream", True),
    ],
)
def test_starlette(file, old_starlette, is_old, cure, works):
    environment = os.environ | (old_starlette if is_old else {})
    through_curl([sys.executable, "-m", "tests.support.starlette_app"], cure, file, env=environment)
    check(file, *(("smooth", "Nothing") if works else ("held_until_end", "update Starlette")))
