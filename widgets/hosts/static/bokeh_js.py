"""BokehJS for the static file, without the modules that no plot here can reach.

Its bundle is a list of modules, which require each other by their places in it. A module that is
left out becomes an empty one, so every place stays as it was.
"""

import json
import re
from functools import cache

from bokeh.util.paths import static_path

from widgets.page import page_data

_BUNDLE = re.compile(r"(.*?\n\(\[\n)(.*)(\n\], 0, )(\{.*?\})(.*)", re.S)
# This one lists every model that Bokeh has, only so that a document can name any of them.
_EVERY_MODEL = "models/index"


def _required_by(module: str) -> set[int]:
    """A module's first parameter is its `require`. Another use of that name only keeps more."""
    require = re.match(r"function _\((\w+)", module)
    assert require
    return {int(place) for place in re.findall(rf"(?<![\w.]){require[1]}\((\d+)\)", module)}


@cache
def trimmed() -> str:
    bundle = _BUNDLE.fullmatch((static_path() / "js" / "bokeh.min.js").read_text("utf-8"))
    assert bundle
    head, body, middle, names, tail = bundle.groups()
    modules, places = re.split(r",\n(?=function _\()", body), json.loads(names)
    documents = json.dumps(page_data.documents())
    models = set(re.findall(r'"type": "object", "name": "(\w+)"', documents))
    defines = (set(re.findall(r'__name__="(\w+)"', module)) for module in modules)
    wanted = {places["main"], *(place for place, own in enumerate(defines) if own & models)}
    reached: set[int] = set()
    while wanted:
        reached.add(place := wanted.pop())
        if place != places[_EVERY_MODEL]:
            wanted |= _required_by(modules[place]).intersection(range(len(modules))) - reached
    # The lists of models stay, to register those that are there.
    reached |= {place for name, place in places.items() if re.fullmatch("models/.*/index", name)}
    kept = (module if place in reached else "function(){}" for place, module in enumerate(modules))
    return head + ",\n".join(kept) + middle + names + tail
