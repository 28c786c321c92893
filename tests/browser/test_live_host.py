import json
import re
import sys

import pytest
from playwright.sync_api import expect

from tests.browser.test_replay import DROP, STALL
from tests.browser.test_sharing import use_words
from tests.support.processes import ROOT, free_port, live_app, serving


def test_a_lost_server_is_announced_and_the_page_recovers(visit, complaints):
    port = free_port()
    with live_app("--port", port) as served:
        scene = visit(served.url).open(speed=10)
    alert = scene.frame.get_by_role("alert")
    expect(alert).to_contain_text("The connection to the server is lost")
    scene.type("latency_ms", 400)
    scene.playback().frame.get_by_role("radio", name="Buffered").check()
    assert scene.text("plan").startswith("Buffering finishes at 3.36 s")
    assert scene.labels("waterfall", "row_names") == ["Model", "Buffered"]
    scene.frame.get_by_role("radio", name="Compare").check()
    assert scene.watch("tokens-displayed")[-1]["tokens-displayed"] == "94 tokens shown"
    with live_app("--port", port):
        expect(scene["streaming-first"]).to_have_text("0.90 s", timeout=15_000)
        expect(alert).to_be_hidden()
        scene.page.close()
    complaints[:] = [c for c in complaints if "ERR_CONNECTION" not in c and "[bokeh" not in c]


def test_panel_serve_works_too(visit):
    command = [sys.executable, "-m", "panel", "serve", "app.py", "--address", "localhost"]
    with serving([*command, "--port", str(free_port())], cwd=ROOT) as served:
        scene = visit(served.url).open(latency_ms=400)
        assert scene.text("streaming-first") == "0.90 s"
        scene.page.close()


def test_playing_sends_nothing_over_the_network(visit, live_url):
    scene = visit(live_url)
    traffic = scene.note_traffic()
    scene.open(speed=5).page.wait_for_load_state("networkidle")
    assert traffic
    traffic.clear()
    scene.watch()
    assert traffic == []


class Socket:
    """Stands between the page and its server, to cut the line or to spoil a request."""

    def __init__(self, page):
        self.spoil, self.sent = None, []
        page.route_web_socket("**/ws*", self._join)

    def _join(self, route):
        self.route, self.server = route, route.connect_to_server()
        route.on_message(self._forward)

    def _forward(self, message):
        self.sent.append(message)
        self.server.send(message.replace(*self.spoil) if self.spoil else message)

    def cut(self):
        self.server.close()
        self.route.close()


def test_a_dropped_socket_loses_no_file_words_settings_or_typing(visit, live_url, tmp_path):
    scene = visit(live_url)
    socket, alert = Socket(scene.page), scene.frame.get_by_role("alert")
    use_words(scene.open(), "Hi", "Hi there")
    expect(scene["streaming-text"]).to_have_text("Hi there")
    scene.page.evaluate(DROP, ["mine.json", STALL.read_text()])
    expect(scene["banner"]).to_contain_text("mine.json")
    scene["setting-preset"].select_option("own")
    scene.type("latency_ms", 400)
    scene.button("Own words").click()
    scene.frame.get_by_label("Your reply").fill("Half a thou")

    socket.cut()
    expect(alert).to_contain_text("The connection to the server is lost")
    expect(alert).to_be_hidden(timeout=15_000)
    assert scene.frame.get_by_label("Your reply").input_value() == "Half a thou"
    scene.button("Close").click()
    scene.type("chunk_tokens", 1000)
    expect(scene["plan"]).to_contain_text("gains nothing")
    assert (scene.text("streaming-text"), scene.text("network-delay")) == (
        "Hi there",
        "delay 400 ms",
    )
    scene["setting-preset"].select_option("dropped")
    scene.button("Share").click()
    with scene.page.expect_download() as download:
        scene.button("Download the file").click()
    assert "mine.json" in download.value.path().read_text("utf-8")


@pytest.mark.parametrize("keys", [{}, {"view": "sweep"}])
def test_a_failure_in_a_service_shows_as_a_notice_and_the_page_goes_on(visit, live_url, keys):
    scene = visit(live_url)
    socket, alert = Socket(scene.page), scene.frame.get_by_role("alert")
    socket.spoil = ("points", "pints") if keys else ("settings", "sittings")
    scene.open(**keys)
    expect(alert).to_contain_text("The server failed to do that (KeyError)")
    socket.spoil = None
    scene.type("chunk_tokens", 8)
    expect(scene["sweep-curves" if keys else "streaming-first"]).to_contain_text(
        "496 ms" if keys else "0.50 s"
    )
    expect(alert).to_be_hidden()


def test_closing_a_long_sweep_withdraws_it(visit, live_url):
    scene = visit(live_url)
    socket = Socket(scene.page)
    scene.open(view="sweep", reply_tokens=20_000).button("Close the drawer").click()
    scene.page.wait_for_timeout(500)
    texts = re.findall(r'"(\{\\"id\\":.*\})"', "\n".join(socket.sent))
    asked = [json.loads(json.loads(f'"{text}"')) for text in texts]
    (sweep,) = (message for message in asked if message.get("service") == "metrics")
    assert asked[-1] == {"id": sweep["id"]}
