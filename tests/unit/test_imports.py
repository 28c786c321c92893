"""The scripts' imports run the same way as Python's, which import-linter checks."""

import re
import tomllib
from graphlib import TopologicalSorter

from tests.support.processes import ROOT

CONTRACTS = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["tool"]["importlinter"]
LAYERS = [
    [name.replace(".", "/") for name in re.findall(r"[\w.]+", layer)]
    for layer in CONTRACTS["contracts"][0]["layers"]
]
# Every layer that draws may use the helpers for the DOM. The state and the simulator may not.
HELPERS = ["widgets/dom.js", "widgets/storage.js", "widgets/course/lesson_file.js"]
LAYERS.insert(LAYERS.index(["widgets/state"]), HELPERS)
# A type in a comment counts too, since the checker follows it.
IMPORTS = {
    path.relative_to(ROOT).as_posix(): set(re.findall(r'"#([\w/]+\.js)"', path.read_text("utf-8")))
    for folder in ("sim", "widgets")
    for path in (ROOT / folder).rglob("*.js")
}


def depth(path):
    return next(place for place, layer in enumerate(LAYERS) if path.startswith(tuple(layer)))


def test_a_script_imports_only_from_its_own_layer_and_those_below():
    pairs = [(script, name) for script, names in IMPORTS.items() for name in names]
    assert len(pairs) > 200
    assert [(script, name) for script, name in pairs if depth(name) < depth(script)] == []


def test_no_scripts_import_each_other_in_a_circle():
    assert set(TopologicalSorter(IMPORTS).static_order()) == set(IMPORTS)
