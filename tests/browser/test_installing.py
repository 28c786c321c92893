"""Installed outside the checkout, as `uv tool` and pipx install it."""

import json
import os
import subprocess
import sys

import pytest

from tests.support.processes import ROOT, free_port, serving

pytestmark = pytest.mark.programs
UV = [sys.executable, "-m", "uv", "--quiet"]


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_it_runs_when_installed(source, tmp_path, visit):
    if source == "wheel":
        subprocess.run([*UV, "build", "--wheel", "--out-dir", tmp_path, ROOT], check=True)
        package = next(tmp_path.glob("*.whl"))
    else:
        package = f"git+{ROOT.as_uri()}"
    places = {"UV_TOOL_DIR": str(tmp_path / "tools"), "UV_TOOL_BIN_DIR": str(tmp_path / "bin")}
    install = [*UV, "tool", "install", "--python", sys.executable, package]
    subprocess.run(install, check=True, cwd=tmp_path, env={**os.environ, **places})

    program = str(tmp_path / "bin" / "tokenlanes")
    printed = subprocess.check_output([program, "simulate", "--json"], cwd=tmp_path)
    assert json.loads(printed)["streaming"]["ttft_ms"] == 263
    with serving([program, "--no-browser", "--port", str(free_port())], cwd=tmp_path) as served:
        scene = visit(served.url).open()
        assert scene.text("streaming-text").startswith("Sunlight looks white")
        scene.page.close()
