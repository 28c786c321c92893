import re

import pytest

from sim import InputError
from widgets.page import site_style


@pytest.fixture
def read(tmp_path):
    (tmp_path / "My Face.WOFF2").write_bytes(b"font")
    (tmp_path / "notes.txt").write_text("private")

    def read(css, encoding="utf-8"):
        (tmp_path / "site.css").write_bytes(css.encode(encoding))
        return site_style.read(tmp_path / "site.css")

    return read


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_sheet_as_people_save_it(read, encoding):
    saved = '/* mine */\r\n:root {\r\n--font: "Café" }\r\n'
    assert read(saved, encoding) == ':root {\n--font: "Café" }'


@pytest.mark.parametrize("url", ["url(My%20Face.WOFF2?v=2)", 'URL( "My Face.WOFF2" )'])
def test_a_font_beside_the_sheet_goes_inside_it(read, url):
    assert '"data:font/woff2;base64,Zm9udA=="' in read(f"@media all{{@font-face{{src:{url}}}}}")


@pytest.mark.parametrize(
    ("declaration", "scheme"),
    [
        ("--ink: #222", "light"),
        ("--ink: wheat", "dark"),
        ("--card: hsl(40 90% 95%)", "light"),
        ("--background: oklch(0.2 0.05 250)", "dark"),
        ("--background: transparent", None),
        ("--ink: light-dark(black, white)", None),
        ("--streaming: teal", None),
    ],
)
def test_a_plain_colour_of_text_or_ground_brings_the_theme_that_suits_it(declaration, scheme):
    found = re.search(r"color-scheme:(\w+)", site_style.to_go_with(f":root {{ {declaration} }}"))
    assert (found and found[1]) == scheme


def test_a_sheet_cannot_end_its_element(read):
    assert "</" not in read('a::after { content: "</style><script>alert(1)</script>" }')


@pytest.mark.parametrize(
    ("css", "words"),
    [
        ('\n@import "https://example.org/a.css";', "line 2: @import is not followed"),
        ("a { background: url(https://example.org/a.png) }", "the page fetches nothing"),
        ("a { background: u\\72l('//example.org/a.png') }", "the page fetches nothing"),
        ('a { background: image-set("/a.png" 1x) }', "the page fetches nothing"),
        ("a { background: url(notes.txt) }", "is not a font or an image"),
        ("a { background: url(gone.png) }", "gone.png cannot be read"),
        (":root { --card: transparent }", "--card cannot be see-through"),
        ("--streaming: teal;", "this is not CSS"),
        ("a { color: teal }" * 200_000, "it may have 2 MB"),
    ],
    ids=range(9),
)
def test_what_cannot_travel_in_the_page_is_refused_with_its_cause(read, css, words):
    with pytest.raises(InputError, match=words):
        read(css)
