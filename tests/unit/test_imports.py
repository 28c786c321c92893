"""The scripts' imports run the same way as Python's, which import-linter checks."""

import re
import tomllib

import pytest

from tests.support.processes import ROOT

CONTRACTS = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["tool"]["importlinter"]
LAYERS = [layer.strip("()").replace(".", "/") for layer in CONTRACTS["contracts"][0]["layers"]]
# Every layer that draws may use the helpers for the DOM. The state and the simulator may not.
for helper in ("widgets/dom.js", "widgets/storage.js"):
    LAYERS.insert(LAYERS.index("widgets/state"), helper)
SCRIPTS = sorted(
    path.relative_to(ROOT).as_posix()
    for folder in ("sim", "widgets")
    for path in (ROOT / folder).rglob("*.js")
)


def depth(path):
    return next(place for place, layer in enumerate(LAYERS) if path.startswith(layer))


@pytest.mark.parametrize("script", SCRIPTS)
def test_a_script_imports_only_from_its_own_layer_and_those_below(script):
    source = (ROOT / script).read_text("utf-8")
    imported = re.findall(r'^(?:import|export [^;]*? from|\} from)[^";]*"([^"]+)";', source, re.M)
    imported += re.findall(r'await import\("([^"]+)"\)', source)
    assert [name for name in imported if depth(name.removeprefix("#")) < depth(script)] == []
