import json
import os
import shutil

import pytest
from hypothesis import settings
from playwright.sync_api import sync_playwright

from sim import InputError
from tests.support.chromium import get_chromium
from tests.support.counts import cases, some
from tests.support.node import running_node
from tests.support.processes import free_port, live_app, tokenlanes
from tests.support.scene import ScenePage
from widgets.hosts.export.browser import HEADLESS_SHELL, SETTING

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, max_examples=cases(200)
)
settings.load_profile("seeded")

# It opens a page with less work than a whole browser does.
if shutil.which(HEADLESS_SHELL):
    os.environ.setdefault(SETTING, HEADLESS_SHELL)


def pytest_xdist_auto_num_workers():
    """One more than the cores, since a test often waits for a run to play."""
    return (os.cpu_count() or 1) + 1


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(config, items):
    """Marks the browser group, and leaves the programs group out unless -m names it."""
    for item in items:
        if "browser" in item.fixturenames:
            item.add_marker("browser")
    if "programs" not in config.option.markexpr:
        items[:] = [item for item in items if not item.get_closest_marker("programs")]


@pytest.fixture(scope="session")
def node():
    with running_node() as node:
        yield node


@pytest.fixture(scope="session")
def playwright():
    with sync_playwright() as playwright:
        yield playwright


@pytest.fixture(scope="session")
def browser(playwright, pytestconfig):
    capture = pytestconfig.pluginmanager.getplugin("capturemanager")
    try:
        with capture.global_and_fixture_disabled():  # an installation must be seen
            return get_chromium(playwright)
    except InputError as error:
        pytest.fail(f"The browser tests need Chromium. {error}", pytrace=False)


@pytest.fixture(scope="session")
def live_url(tokenizer_file):
    with live_app("--port", free_port(), "--tokenizer", tokenizer_file) as served:
        yield served.url


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """A folder with the default export in it."""
    folder = tmp_path_factory.mktemp("site")
    tokenlanes("export", folder, check=True)
    return folder


@pytest.fixture(scope="session")
def static_url(site):
    return (site / "index.html").as_uri()


@pytest.fixture(scope="session")
def tokenizer_file(tmp_path_factory):
    """A byte-level tokenizer that knows two merges, so that these tests need no download."""
    printable = [*range(33, 127), *range(161, 173), *range(174, 256)]
    alphabet = [*map(chr, printable), *(chr(256 + n) for n in range(256 - len(printable)))]
    vocabulary = {token: number for number, token in enumerate([*alphabet, "Hi", "Ġt"])}
    level = {
        "type": "ByteLevel",
        "add_prefix_space": False,
        "trim_offsets": True,
        "use_regex": True,
    }
    model = {"type": "BPE", "vocab": vocabulary, "merges": ["H i", "Ġ t"]}
    file = {
        "version": "1.0",
        "added_tokens": [],
        "pre_tokenizer": level,
        "decoder": level,
        "model": model,
    }
    path = tmp_path_factory.mktemp("tokenizer") / "tokenizer.json"
    path.write_text(json.dumps(file))
    return path


@pytest.fixture
def complaints():
    """Console warnings, errors and requests to outside hosts. Any that is left fails the test."""
    found = []
    yield found
    assert found == []


@pytest.fixture(scope="session")
def window(browser):
    """Opening a window costs as much as loading the page, so most tests share one."""
    context = browser.new_context()
    context.new_page()  # it stays open while the tests' tabs come and go
    return context


@pytest.fixture
def visit(browser, window, complaints):
    """Opens a tab for an address. Motion is reduced, so that nothing plays until a test says.

    With `alone`, or with options of a browser context, the tab has a window of its own.
    """
    opened = []

    def note_request(request):
        if not request.url.startswith(
            ("http://127.0.0.1", "http://localhost", "file:", "data:", "blob:")
        ):
            complaints.append(f"asked for {request.url}")

    def new_tab(url, width=1280, height=720, *, alone=False, **options):
        media = {"reduced_motion": "reduce", "color_scheme": "light"}
        media = {name: options.pop(name, usual) for name, usual in media.items()}
        page = browser.new_page(**options) if alone or options else window.new_page()
        opened.append(page)
        page.set_viewport_size({"width": width, "height": height})
        page.emulate_media(**media)
        page.on("console", lambda m: m.type in ("warning", "error") and complaints.append(m.text))
        page.on("pageerror", lambda error: complaints.append(error.stack))
        page.on("request", note_request)
        return ScenePage(page, url)

    yield new_tab
    for page in opened:
        page.close()


@pytest.fixture(params=["live", "static"])
def host_url(request):
    return request.getfixturevalue(f"{request.param}_url")


@pytest.fixture(params=some(["live", "static"]))
def any_host_url(request):
    """For what the two hosts do with the same code."""
    return request.getfixturevalue(f"{request.param}_url")


@pytest.fixture
def scene(visit, static_url):
    """For what the page does by itself, which is the same code in both hosts."""
    return visit(static_url)


@pytest.fixture
def either_scene(visit, host_url):
    """For what the page asks its host for."""
    return visit(host_url)
