"""Installed outside the checkout, as `uv tool` and pipx install it."""

import json
import os
import subprocess
import sys
import zipfile

import pytest
from playwright.sync_api import expect

from tests.support.processes import ROOT, free_port, serving

pytestmark = pytest.mark.programs
UV = [sys.executable, "-m", "uv", "--quiet"]


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_it_runs_when_installed(source, tmp_path, visit):
    if source == "wheel":
        subprocess.run([*UV, "build", "--wheel", "--out-dir", tmp_path, ROOT], check=True)
        package = next(tmp_path.glob("*.whl"))
        tops = {name.partition("/")[0] for name in zipfile.ZipFile(package).namelist()}
        assert {top for top in tops if not top.endswith(".dist-info")} == {"tokenlanes"}
    else:
        package = f"git+{ROOT.as_uri()}"
    places = {"UV_TOOL_DIR": str(tmp_path / "tools"), "UV_TOOL_BIN_DIR": str(tmp_path / "bin")}
    install = [*UV, "tool", "install", "--python", sys.executable, package]
    subprocess.run(install, check=True, cwd=tmp_path, env={**os.environ, **places})

    for name in ("sim", "widgets", "assets"):
        (tmp_path / f"{name}.py").write_text("raise SystemExit('This is the reader\\'s own file.')")
    beside = {"cwd": tmp_path, "env": os.environ | {"PYTHONPATH": str(tmp_path)}}
    python = tmp_path / "tools" / "tokenlanes" / "bin" / "python"
    script = "import tokenlanes as tl; print(tl.simulate().metrics['streaming']['ttft_ms'])"
    assert float(subprocess.check_output([python, "-c", script], **beside)) == 263
    program = str(tmp_path / "bin" / "tokenlanes")
    printed = subprocess.check_output([program, "simulate", "--json"], **beside)
    assert json.loads(printed)["streaming"]["ttft_ms"] == 263
    with serving([program, "--no-browser", "--port", str(free_port())], **beside) as served:
        scene = visit(served.url).open()
        assert scene.text("streaming-text").startswith("Sunlight looks white")
        scene.type("reply_tokens", 5000)  # so long a run goes to a worker
        expect(scene["tokens-generated"]).to_contain_text("5,000", timeout=30_000)
        scene.page.close()
