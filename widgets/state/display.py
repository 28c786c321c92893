"""Link keys that say how a run is shown. They change no metric."""

from sim.formats import LANE_METRICS
from sim.scenario import MECHANISM_SETTINGS, PLAIN_SETTINGS, Scenario
from sim.settings import Choice, Count, Level, Names, Quantity, Settings, Switch, Text
from widgets.state.lessons import LESSONS, SITUATIONS, Lesson

PARTS = ("title", "hud", "model", "lanes", "panes", "outcome", "arrivals", "waterfall", "footer")
VIEWS = {
    "lessons": "Lessons",
    "situations": "Situations",
    "sweep": "Sweep",
    "inside": "Inside the model",
    "odds": "Draw a token",
    "words": "Tokens and words",
    "context": "Context",
    "conversation": "Conversation",
    "wire": "On the wire",
}
# Controls in three tiers: on the first screen, under More, and shown when a mechanism is in use.
FIRST = ("prompt_tokens", "reply_tokens", "tokens_per_second", "latency_ms", "chunk_tokens")
MORE = (
    *(name for name in PLAIN_SETTINGS if name not in ("preset", *FIRST)),
    *("machine", "network", "reader", "pin", "projector"),
)
MECHANISMS = (*MECHANISM_SETTINGS, "effort")
COMPANIONS = {
    "other_requests": ["batch_doubles_at_requests"],
    "pause_ms": ["pause_at_percent"],
    "stop_at_ms": ["stop_cancels"],
    "filter_tokens": ["filter_scan_ms"],
    "reasoning_tokens": ["effort", "reasoning_summary", "max_tokens"],
    "reader": ["reader", "words_per_minute"],
    "pin": ["pin"],
}
_BUTTONS = ("preset", "mode", "explore", "share", "transport", "stall", "more")
_SWEPT = {name: s.title for name, s in Scenario.declared().items() if isinstance(s, Quantity)}


def _titles(group: dict[str, Lesson]) -> dict[str, str]:
    return {"none": "None"} | {name: lesson["title"] for name, lesson in group.items()}


class Display(Settings):
    mode = Choice(
        "compare",
        choices={"streaming": "Streaming", "buffered": "Buffered", "compare": "Compare"},
        label="Mode",
        doc="Which lanes are shown.",
    )
    speed = Quantity(
        1,
        bounds=(0.1, 10),
        stops=(0.1, 0.25, 0.5, 1, 2, 5, 10),
        unit="×",
        label="Playback speed",
        doc="How fast the clock runs.",
    )
    t = Quantity(
        None,
        bounds=(0, 10**10),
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
        (*_BUTTONS, *FIRST),
        names=(*_BUTTONS, *FIRST, *MORE, *MECHANISMS),
        label="Controls",
        doc="The controls that are shown. Play always is; `transport` is the buttons beside it.",
    )
    projector = Switch(
        False, label="Projector", doc="Light, with large type, and driven by a clicker's keys."
    )
    reader = Switch(
        False, label="Show a reader", doc="Adds a person who reads each pane from its first word."
    )
    pin = Text(
        longest=2000,
        label="Pin this run",
        doc="A run that stays in the plots, to compare with, such as latency_ms:400,seed:2.",
    )
    lesson = Choice("none", choices=_titles(LESSONS), label="Lesson", doc="Opens a lesson.")
    situation = Choice(
        "none", choices=_titles(SITUATIONS), label="Situation", doc="Opens a situation."
    )
    question = Text(
        longest=300,
        label="Question",
        doc="Your own question, shown above the scene. It turns `predict` on.",
    )
    predict = Switch(False, label="Predict", doc="Hides the outcome until the run has been played.")
    fit = Switch(
        False, label="Fit", doc="Over a recording, draws the run that the settings would give."
    )
    view = Choice(
        "none",
        choices={"none": "None", **VIEWS},
        label="View",
        doc="What the Explore drawer shows.",
    )
    vary = Choice("latency_ms", choices=_SWEPT, label="Setting", doc="The setting that is swept.")
    figure = Choice(
        "longest_gap_ms",
        choices={k: v for k, v in list(LANE_METRICS.items())[2:] if k != "stop_reason"},
        label="Third curve",
        doc="The sweep's third metric, below TTFT and total time.",
    )
    token = Count(2, bounds=(1, 20_001), label="Token", doc="The token whose step is opened up.")
    temperature = Level(
        "1",
        # Only at these is the share of the unrecorded tokens known exactly.
        choices={t: t for t in ("0", "0.3", "0.5", "0.7", "1", "1.3", "1.6", "2")},
        label="Temperature",
        doc="Below 1 sharpens the odds, and above 1 flattens them. 0 takes the likeliest token.",
    )
    top_p = Quantity(
        1,
        bounds=(0.01, 1),
        stops=[step / 20 for step in range(1, 21)],
        label="Top-p",
        doc="Keeps the likeliest tokens whose odds add up to this, and cuts off the rest.",
    )
