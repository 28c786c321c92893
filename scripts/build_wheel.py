"""Hatch's build hook, which makes the wheel install one package.

A checkout has `sim`, `widgets` and `assets` at its top. Installed there, they would clash with a
user's own `sim.py`, so the wheel has them inside `tokenlanes`, with their imports rewritten.
"""

import re
import tempfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

_PLACES = {
    "tokenlanes": "tokenlanes",
    "assets": "tokenlanes/assets",
    "sim": "tokenlanes/sim",
    "widgets": "tokenlanes/widgets",
}
_OWN_IMPORT = re.compile(rb"^( *from )(?=(sim|widgets)[. ])", re.M)


class OnePackage(BuildHookInterface[Any]):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        self._copies = tempfile.TemporaryDirectory()
        if version == "editable":
            return
        for folder, place in _PLACES.items():
            top = Path(self.root, folder)
            for source in top.rglob("*"):
                if source.is_file() and "__pycache__" not in source.parts:
                    name = f"{place}/{source.relative_to(top).as_posix()}"
                    build_data["force_include"][str(self._as_installed(source, name))] = name

    def _as_installed(self, source: Path, name: str) -> Path:
        if source.suffix != ".py":
            return source
        copy = Path(self._copies.name, name)
        copy.parent.mkdir(parents=True, exist_ok=True)
        copy.write_bytes(_OWN_IMPORT.sub(rb"\1tokenlanes.", source.read_bytes()))
        return copy

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        self._copies.cleanup()
