"""Link keys that say how a run is shown. They change no figure."""

from sim.settings import Choice, Quantity, Settings


class Display(Settings):
    mode = Choice(
        "compare",
        choices={"streaming": "Streaming", "buffered": "Buffered", "compare": "Compare"},
        label="Mode",
        doc="Which lanes are shown.",
    )
    speed = Quantity(
        1,
        limits=(0.1, 10),
        stops=(0.1, 0.25, 0.5, 1, 2, 5, 10),
        unit="×",
        label="Playback speed",
        doc="How fast the clock runs.",
    )
    t = Quantity(
        None,
        limits=(0, 10**10),
        unit="ms",
        label="Time",
        doc="Open paused at this many ms after Send.",
    )
