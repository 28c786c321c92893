"""The essay: Markdown with ordinary snippets for figures, and numbers from the simulator."""

from urllib.parse import parse_qsl

from markdown_it import MarkdownIt
from markupsafe import Markup

from sim import ASSETS
from widgets import theme
from widgets.course import lesson_words, sandbox
from widgets.embed import snippet
from widgets.page import bundle, site_style
from widgets.page.markup import TEMPLATES
from widgets.state.page_state import PageState

PAGE, POST = FILES = ("essay.html", "why-does-it-type.md")
SOURCE = ASSETS / "essay.md"


def post(figures: str, demo: str, scheme: str = "auto") -> str:
    """Plain Markdown, with a title in its front matter. `figures` is the address of an export."""

    def figure(keys: str, title: str) -> str:
        state = PageState.from_text(dict(parse_qsl(keys), theme=scheme))
        return snippet.snippet(snippet.figure_src(figures, state), state, title)

    template = sandbox.JINJA.from_string(SOURCE.read_text("utf-8"))
    text = template.render(
        figure=figure,
        run=lambda keys: lesson_words.facts_of(PageState.from_text(dict(parse_qsl(keys)))),
        demo=MarkdownIt().normalizeLink(demo),
    )
    return f"{text}\n"


def page(figures: str, demo: str, site_css: str, scheme: str = "auto") -> str:
    _, front_matter, body = post(figures, demo, scheme).split("---\n", 2)
    fields = dict(line.split(": ", 1) for line in front_matter.splitlines())
    markdown = MarkdownIt(options_update={"typographer": True}).enable("smartquotes")
    return TEMPLATES.get_template("hosts/export/essay.html").render(
        **fields,
        scheme=scheme,
        body=Markup(markdown.render(body)),
        css=theme.css_variables() + "".join(bundle.css(("hosts/export/essay",))),
        site_css=site_css,
        shades=site_style.to_go_with(site_css),
    )
