"""BokehJS for the static file, without the modules that no plot here can reach.

Its bundle is a list of modules, which require each other by their places in it. A module that is
left out becomes an empty one, so every place stays as it was. That shape is no promise of Bokeh's,
which is one reason why its version is held to a minor release.
"""

import json
import re
from functools import cache

import bokeh
from bokeh.util.paths import static_path

from sim import InputError
from widgets.page import page_data

_BUNDLE = re.compile(r"(.*?\n\(\[\n)(.*)(\n\], 0, )(\{.*?\})(.*)", re.S)
# This one lists every model that Bokeh has, only so that a document can name any of them.
_EVERY_MODEL = "models/index"


def _unknown_shape(what: str) -> InputError:
    return InputError(
        f"the scripts of Bokeh {bokeh.__version__} cannot be packed, since {what}. Install Token"
        " Lanes afresh, to get a version of Bokeh that it knows."
    )


def _required_by(module: str) -> set[int]:
    """A module's first parameter is its `require`. Another use of that name only keeps more."""
    require = re.match(r"function _\((\w+)", module)
    if not require:
        raise _unknown_shape("a module is not a function that takes require")
    return {int(place) for place in re.findall(rf"(?<![\w.]){require[1]}\((\d+)\)", module)}


@cache
def trimmed() -> str:
    bundle = _BUNDLE.fullmatch((static_path() / "js" / "bokeh.min.js").read_text("utf-8"))
    if not bundle:
        raise _unknown_shape("they are not a list of modules")
    head, body, middle, names, tail = bundle.groups()
    modules = re.split(r",\n(?=function _\()", body)
    places = json.loads(names)
    if not {"main", _EVERY_MODEL} <= places.keys():
        raise _unknown_shape(f"they have no module named main or {_EVERY_MODEL}")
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
