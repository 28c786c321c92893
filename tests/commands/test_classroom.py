import gzip
import io
from http.client import HTTPConnection

import psutil
import pytest
import zxingcpp
from PIL import Image

from tests.support.processes import TOKENLANES, free_port, serving
from widgets.embed import qr
from widgets.hosts.system import network


def classroom(port, *flags):
    return serving([*TOKENLANES, "classroom", "--no-browser", "--port", str(port), *flags])


def ask(port, path, method="GET", **headers):
    connection = HTTPConnection("127.0.0.1", port)
    connection.request(method, path, headers={k.replace("_", "-"): v for k, v in headers.items()})
    response = connection.getresponse()
    return response, response.read()


def test_it_serves_the_page_compressed_and_cacheable_and_nothing_else():
    port = free_port()
    with classroom(port) as served:
        listening = psutil.Process(served.process.pid).net_connections()
        assert {s.laddr.ip for s in listening if s.status == "LISTEN"} == {"0.0.0.0"}
        response, zipped = ask(port, "/?lesson=stall", Accept_Encoding="gzip")
        assert gzip.decompress(zipped) == ask(port, "/index.html")[1]
        assert "max-age" in response.headers["Cache-Control"]
        again, body = ask(port, "/", Accept_Encoding="gzip", If_None_Match=response.headers["ETag"])
        assert (again.status, body) == (304, b"")
        others = ("/app.py", "/../pyproject.toml", "/ws", "/static/js/bokeh.min.js", "/assets/")
        assert {ask(port, path)[0].status for path in others} == {404}
        assert ask(port, "/", "POST")[0].status == 405
        hosts = ("192.0.2.7:80", "elsewhere.example")
        assert [ask(port, "/", Host=host)[0].status for host in hosts] == [200, 403]


@pytest.mark.parametrize(
    "url",
    [
        *("http://localhost:5006/", "http://app.localhost./", "http://127.0.0.2/", "http://127.1/"),
        *("http://[::1]:80/", "http://0.0.0.0:1/", "file:///index.html", "/demo/index.html"),
    ],
)
def test_an_address_of_this_computer_alone_gets_no_code(url):
    assert not qr.is_public(url)
    assert network.public_host("127.0.0.1") is None


def test_the_terminals_code_is_read_by_a_real_decoder(monkeypatch):
    monkeypatch.setattr("sys.stdout", out := io.TextIOWrapper(io.BytesIO(), "utf-8"))
    qr.print_code("http://192.0.2.7:5006/")
    out.seek(0)
    # Each character is two modules, and a terminal's ink is light.
    rows = [
        bytes(255 * (sign in inked) for sign in line)
        for line in out.read().splitlines()
        for inked in ("█▀", "█▄")
    ]
    code = Image.frombytes("L", (len(rows[0]), len(rows)), b"".join(rows))
    (read,) = zxingcpp.read_barcodes(code.resize((code.width * 4, code.height * 4), Image.NEAREST))
    assert read.text == "http://192.0.2.7:5006/"
