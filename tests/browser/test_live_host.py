import sys

from playwright.sync_api import expect

from tests.support.processes import ROOT, free_port, live_app, serving


def test_a_lost_server_is_announced_and_the_page_recovers(visit, complaints):
    port = free_port()
    with live_app("--port", port) as served:
        scene = visit(served.url).open()
    alert = scene.frame.get_by_role("alert")
    expect(alert).to_contain_text("The connection to the server is lost")
    scene.type("latency_ms", 400)
    assert scene.watch("tokens-displayed")[-1]["tokens-displayed"] == "94"
    with live_app("--port", port):
        expect(scene["streaming-first"]).to_have_text("903 ms", timeout=15_000)
        expect(alert).to_be_hidden()
        scene.page.close()
    complaints[:] = [c for c in complaints if "ERR_CONNECTION" not in c and "[bokeh" not in c]


def test_panel_serve_works_too(visit):
    command = [sys.executable, "-m", "panel", "serve", "app.py", "--address", "localhost"]
    with serving([*command, "--port", str(free_port())], cwd=ROOT) as served:
        scene = visit(served.url).open(latency_ms=400)
        assert scene.text("streaming-first") == "903 ms"
        scene.page.close()


def test_playing_sends_nothing_over_the_network(visit, live_url):
    scene = visit(live_url)
    traffic = scene.note_traffic()
    scene.open(speed=5).page.wait_for_load_state("networkidle")
    assert traffic
    traffic.clear()
    scene.watch()
    assert traffic == []
