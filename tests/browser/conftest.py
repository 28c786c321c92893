import shutil
from urllib.parse import parse_qsl

import pytest

from tests.support.blog import hosting, post
from tests.support.processes import ROOT
from widgets.embed import snippet
from widgets.state.page_state import PageState


@pytest.fixture(scope="session")
def figure_url(site, tmp_path_factory):
    """The export under a sub-path, on an origin of its own, under the documented policy."""
    assert snippet.POLICY in (ROOT / "docs" / "embedding.md").read_text("utf-8")
    root = tmp_path_factory.mktemp("host")
    shutil.copytree(site, root / "a" / "b")
    with hosting(root, snippet.POLICY) as origin:
        yield origin.replace("127.0.0.1", "localhost") + "/a/b/index.html"


@pytest.fixture
def read_post(visit, tmp_path, figure_url):
    def frame(query):
        state = PageState.from_text(dict(parse_qsl(query)))
        return snippet.snippet(snippet.figure_src(figure_url, state), state)

    with hosting(tmp_path) as origin:

        def read(*parts, width=720, size=(1100, 1000), **options):
            html = (part if part.startswith("<") else frame(part) for part in parts)
            (tmp_path / "index.html").write_text(post(*html, width=width), "utf-8")
            page = visit(origin, *size, **options).page
            page.goto(origin)
            return page

        yield read
