import os
import subprocess
import sys

from tests.support.processes import ROOT


def test_a_missing_browser_fails_the_browser_tests_and_says_why():
    done = subprocess.run(
        [sys.executable, "-m", "pytest", "-xq", "-n0", "tests/browser/test_five_sights.py"],
        cwd=ROOT,
        env={**os.environ, "TOKENLANES_CHROMIUM": "no-such-browser"},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 1
    assert "TOKENLANES_CHROMIUM cannot be 'no-such-browser'" in done.stdout
