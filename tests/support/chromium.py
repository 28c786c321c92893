"""Gets a browser for the tests, with the system's package as the last resort."""

import os
import shlex
import shutil
import subprocess
import sys

from playwright.sync_api import Browser, Playwright

from sim import InputError
from widgets.hosts.export.browser import SETTING, launch

_INSTALLS = {
    "apt-get": ["apt-get update", "apt-get install -y chromium-headless-shell"],
    "dnf": ["dnf install -y chromium"],
    "pacman": ["pacman -S --noconfirm chromium"],
}


def get_chromium(playwright: Playwright) -> Browser:
    try:
        return launch(playwright)
    except InputError:
        manager = next(filter(shutil.which, _INSTALLS), None)
        if manager is None or os.environ.get(SETTING):
            raise
    sudo = "sudo " if os.geteuid() and shutil.which("sudo") else ""
    commands = [sudo + command for command in _INSTALLS[manager]]
    print(f"Installing the system's Chromium: {' && '.join(commands)}", file=sys.stderr, flush=True)
    for command in commands:
        subprocess.run(shlex.split(command), check=False)
    return launch(playwright)
