"""Link keys that say how a run is shown. They change no metric."""

from sim.formats import LANE_METRICS
from sim.scenario import MECHANISM_SETTINGS, PLAIN_SETTINGS, Scenario
from sim.settings import (
    Choice,
    Count,
    Level,
    Names,
    OpenChoice,
    Order,
    Packed,
    Quantity,
    Settings,
    Switch,
    Text,
    worded,
)
from sim.words import say
from widgets.course.language import LANGUAGES
from widgets.course.lessons import LESSONS, SITUATIONS, TOUR

PARTS = ("title", "hud", "model", "lanes", "panes", "outcome", "arrivals", "waterfall", "footer")
# The views of the Explore drawer, by group.
GROUPS = {
    "learn": ("lessons", "situations"),
    "sweep": ("sweep",),
    "tokens": ("inside", "odds", "words"),
    "costs": ("context", "conversation", "wire"),
}
VIEWS = tuple(view for group in GROUPS.values() for view in group)
# Controls in three tiers: on the first screen, under More, and shown when a mechanism is in use.
FIRST = ("prompt_tokens", "reply_tokens", "tokens_per_second", "latency_ms", "chunk_tokens")
MORE = (
    *(name for name in PLAIN_SETTINGS if name not in ("preset", *FIRST)),
    "machine",
    "network",
    "reader",
    "pin",
    "projector",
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
# These belong to the views of the odds, and a figure of one shows them only if it names them.
SAMPLING = ("temperature", "top_p")
BUTTONS = ("preset", "mode", "explore", "share", "transport", "stall", "more")
_SWEPT = [name for name, each in Scenario.declared().items() if isinstance(each, Quantity)]
_THIRD_CURVES = [name for name in list(LANE_METRICS)[2:] if name != "stop_reason"]


def _named(*choices: str) -> dict[str, str]:
    return {choice: say(f"markup.choice.{choice}") for choice in choices}


def menus() -> dict[str, dict[str, str]]:
    """The choices of each key that has a menu on the page, with their labels."""
    return {
        "mode": {lane: say(f"lane.{lane}.name") for lane in ("streaming", "buffered")}
        | _named("compare"),
        "theme": _named("auto", "light", "dark"),
        "view": _named("none") | {view: say(f"markup.view.{view}") for view in VIEWS},
        "vary": {name: say(f"setting.{name}.label") for name in _SWEPT},
        "figure": {name: say(f"metric.{name}") for name in _THIRD_CURVES},
    }


def _as_they_are(*names: str) -> dict[str, str]:
    return {name: name for name in names}


@worded
class Display(Settings):
    lang = OpenChoice("en", choices=_as_they_are(*LANGUAGES))
    mode = Choice("compare", choices=menus()["mode"])
    speed = Quantity(1, bounds=(0.1, 10), stops=(0.1, 0.25, 0.5, 1, 2, 5, 10), unit="×")
    t = Quantity(None, bounds=(0, 10**10), unit="ms")
    step = Count(None, bounds=(1, 100_000))
    axis_ms = Quantity(0, bounds=(0, 10**10), unit="ms")
    stop_once = Switch(False)
    autoplay = Switch(True)
    loop = Switch(False)
    theme = Choice("auto", choices=menus()["theme"])
    show = Names(tuple(part for part in PARTS if part != "hud"), names=PARTS)
    controls = Names((*BUTTONS, *FIRST), names=(*BUTTONS, *FIRST, *MORE, *MECHANISMS, *SAMPLING))
    projector = Switch(False)
    reader = Switch(False)
    pin = Text(longest=2000)
    lesson = OpenChoice("none", choices=_as_they_are("none", *LESSONS))
    plan = Order(default=())
    situation = Choice("none", choices=_as_they_are("none", *SITUATIONS))
    tour = Choice("none", choices=_as_they_are("none", *TOUR))
    question = Text(longest=300)
    choices = Text(longest=600)
    answer = Packed(longest=4000)
    predict = Switch(False)
    fit = Switch(False)
    view = Choice("none", choices=menus()["view"])
    vary = Choice("latency_ms", choices=menus()["vary"])
    figure = Choice("longest_gap_ms", choices=menus()["figure"])
    token = Count(2, bounds=(1, 20_001))
    # Only at these is the share of the unrecorded tokens known exactly.
    temperature = Level("1", choices=_as_they_are("0", "0.3", "0.5", "0.7", "1", "1.3", "1.6", "2"))
    top_p = Quantity(1, bounds=(0.01, 1), stops=[step / 20 for step in range(1, 21)])
