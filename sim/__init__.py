"""The simulator: settings in, a timeline out. It imports no UI library."""

from pathlib import Path

ASSETS = Path(__file__).resolve().parent.parent / "assets"


class InputError(ValueError):
    """Input that is refused. The message names the cause, and is shown to the user as it is."""
