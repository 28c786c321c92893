"""Set up `.venv` from the lock files, then run the demo, the tests or the benchmark.

python3 run.py [ARGUMENTS]        the `tokenlanes` command
python3 run.py test [ARGUMENTS]   pytest
python3 run.py bench [NAMES]      the benchmark
python3 run.py fidelity URL ...   the model against a real server
"""

import hashlib
import os
import signal
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
TOOLS = {"test": "pytest", "bench": "benchmarks", "fidelity": "benchmarks.fidelity"}


def install(lock_name: str) -> None:
    lock = ROOT / "requirements" / lock_name
    stamp = VENV / f"{lock_name}.installed"
    digest = hashlib.sha256(lock.read_bytes()).hexdigest()
    if stamp.exists() and stamp.read_text() == digest:
        return
    print("Installing into .venv. This takes a minute or two, once.", file=sys.stderr)
    venv.create(VENV, with_pip=True, symlinks=os.name != "nt")
    pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    for wanted in (["--requirement", str(lock)], ["--no-deps", "--editable", str(ROOT)]):
        if subprocess.call([*pip, *wanted], stdout=sys.stderr):
            sys.exit("The installation failed; pip gives the cause above.")
    stamp.write_text(digest)


def main(arguments: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036 (this file is what an older Python meets first)
        sys.exit(f"Token Lanes needs Python 3.11 or later; this is {sys.version.split()[0]}.")
    if arguments and arguments[0] in TOOLS:
        install("dev.txt")
        os.chdir(ROOT)
        command = [str(PYTHON), "-m", TOOLS[arguments[0]], *arguments[1:]]
    else:
        install("run.txt")
        command = [str(PYTHON), str(ROOT / "app.py"), *arguments]
    if os.name != "nt":
        os.execv(command[0], command)
    signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl-C is the child's to handle
    return subprocess.call(command)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
