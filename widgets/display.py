"""Link keys that say how a run is shown. They change no figure."""

from sim.scenario import Scenario
from sim.settings import Choice, Names, Quantity, Settings, Switch

PARTS = ("title", "hud", "model", "lanes", "panes", "outcome", "waterfall", "footer")
SLIDERS = tuple(name for name, s in Scenario.declared().items() if isinstance(s, Quantity))
FIRST_SLIDERS = ("prompt_tokens", "reply_tokens", "tokens_per_second", "latency_ms", "chunk_tokens")
_OTHER_CONTROLS = ("preset", "mode", "share", "transport", "stall", "more")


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
    autoplay = Switch(
        True,
        label="Autoplay",
        doc="Play once on coming into view, unless the reader prefers reduced motion.",
    )
    theme = Choice(
        "auto",
        choices={"auto": "Follow the system", "light": "Light", "dark": "Dark"},
        label="Theme",
        doc="Light or dark. `auto` follows the reader's system.",
    )
    show = Names(PARTS, names=PARTS, label="Parts", doc="The parts of the scene that are shown.")
    controls = Names(
        (*_OTHER_CONTROLS, *FIRST_SLIDERS),
        names=(*_OTHER_CONTROLS, *SLIDERS),
        label="Controls",
        doc="The controls that are shown. Play always is; `transport` is Step, Restart and speed.",
    )
