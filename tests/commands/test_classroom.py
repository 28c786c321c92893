import gzip
import io
from http.client import HTTPConnection

import psutil
import pytest
import segno

from sim import InputError
from tests.support.processes import TOKENLANES, free_port, serving
from widgets.hosts import network, qr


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
    with pytest.raises(InputError, match="only on this computer"):
        qr.code_for(url)


def test_a_code_holds_the_address_that_others_reach():
    code = qr.code_for("http://localhost:5006/?lesson=stall", "lectern.example")
    assert code["url"] == "http://lectern.example:5006/?lesson=stall"
    drawn = io.BytesIO()
    segno.make_qr(code["url"], error="l").save(drawn, kind="svg", light="#fff", omitsize=True)
    assert (
        drawn.getvalue().decode().rpartition(' d="')[2][:200].replace(" ", "%20") in code["image"]
    )
    assert network.public_host("127.0.0.1") is None
