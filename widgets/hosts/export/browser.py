"""Finds a Chromium for Playwright to drive."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from playwright.sync_api import Browser, Error, Playwright

from sim import InputError

SETTING = "TOKENLANES_CHROMIUM"
HEADLESS_SHELL = "chromium-headless-shell"
_NAMES = (
    "chromium",
    "chromium-browser",
    "google-chrome",
    "google-chrome-stable",
    "chrome",
    HEADLESS_SHELL,
)


def _executable(playwright: Playwright) -> str:
    if chosen := os.environ.get(SETTING):
        if found := shutil.which(chosen):
            return found
        raise InputError(f"{SETTING} cannot be {chosen!r}: it must name a Chromium program.")
    if found := next(filter(None, map(shutil.which, _NAMES)), None):
        return found
    downloaded = playwright.chromium.executable_path
    if not Path(downloaded).exists():
        print("No Chromium is on PATH, so Playwright will download one.", file=sys.stderr)
        install = [sys.executable, "-m", "playwright", "install", "--no-shell", "chromium"]
        subprocess.run(install, stdout=sys.stderr, check=False)
    return downloaded


def launch(playwright: Playwright) -> Browser:
    """The one that the setting names, else one on PATH, else Playwright's download."""
    try:
        return playwright.chromium.launch(executable_path=_executable(playwright))
    except Error as error:
        raise InputError(
            f"No Chromium would start ({error.message.splitlines()[0]})."
            f" Install one, or set {SETTING} to its path."
        ) from None
