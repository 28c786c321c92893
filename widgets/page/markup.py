"""The templates, and the catalogue's words as markup for them.

The markup is rendered once for each language, so no word may be a module's constant.
"""

import json
import re

import jinja2
import jinja2.ext
from markupsafe import Markup

from sim import words
from widgets.page.bundle import ROOT


class _Unindented(jinja2.ext.Extension):
    def preprocess(self, source: str, name: str | None, filename: str | None = None) -> str:
        return re.sub(r"\n +", "\n", source) if str(name).endswith(".html") else source


def _element(text: str, mark: str) -> Markup:
    """`widgets/dom.js` gives a mark the same element."""
    if mark.startswith("?"):
        return Markup('<button class="term" data-term="{}">{}</button>').format(mark[1:], text)
    return Markup('<b class="in-{0}">{1}</b>' if mark else "{1}").format(mark, text)


def _joined(parts: list[tuple[str, str]]) -> Markup:
    return Markup().join(_element(*part) for part in parts)


def marked(key: str, **holes: object) -> Markup:
    return _joined(words.sentence(key, **holes))


def _marked_list(key: str) -> list[Markup]:
    return [_joined(words.parts(item)) for item in words.spoken.get().entries[key]]


TEMPLATES = jinja2.Environment(
    loader=jinja2.FileSystemLoader(ROOT / "widgets"),
    extensions=[_Unindented],
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
TEMPLATES.globals.update(
    say=words.say, marked=marked, marked_list=_marked_list, localized=words.localized
)
# Inside a script element only "<" can end the text. Jinja's own filter escapes more, at a cost.
TEMPLATES.filters["tojson"] = lambda value: Markup(
    json.dumps(value, ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c")
)
