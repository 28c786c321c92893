"""The file of a class's tallies, which is kept up to date while it votes."""

from contextlib import suppress
from datetime import datetime
from pathlib import Path

from sim import InputError
from widgets.hosts.system import files


def _tell(words: str) -> None:
    with suppress(OSError):  # the terminal may have been closed
        print(words, flush=True)


class TallyFile:
    def __init__(self) -> None:
        name = f"votes-{datetime.now():%Y-%m-%d-%H%M%S}.csv"
        # A class may be started in a folder that cannot be written, and a terminal does not last.
        self._paths = [Path(name).absolute(), Path.home() / name]
        self._saved_in: Path | None = None
        self._latest = ""

    def save(self, tallies: str) -> None:
        if tallies == self._latest:
            return
        is_first = not self._latest
        earlier = self._saved_in
        self._saved_in = None
        self._latest = tallies
        refusals = []
        for path in self._paths:
            try:
                files.write(path, tallies.encode())
            except InputError as error:
                refusals.append(str(error))
            else:
                self._saved_in = path
                break
        if refusals and (is_first or self._saved_in != earlier):
            place = f"go to {self._saved_in}" if self._saved_in else "will be printed when you stop"
            _tell(f"{refusals[0]} The tallies {place}.")

    def report(self) -> None:
        if self._latest and self._saved_in != self._paths[0]:
            _tell(self._latest.lstrip("\ufeff"))
        if self._saved_in:
            _tell(f"\nThe tallies are in {self._saved_in}")
