"""The finished run, which shows before any script has run, and without scripts."""

from itertools import cycle, islice
from typing import Any

from sim.engine import simulate
from sim.formats import duration, seconds
from sim.metrics import metrics_of
from sim.recordings.replay import Replay
from sim.timeline import LANES
from sim.words import say
from widgets.page.markup import marked
from widgets.state.page_state import PageState


def poster(state: PageState) -> dict[str, Any] | None:
    if state.display.predict:
        return None
    text = state.text
    if isinstance(text, Replay):
        lanes = {
            "streaming": {"text": "".join(text.pieces)},
            "buffered": {"text": "".join(text.other_pieces)},
        }
        found = (f"{each.name}. {each.evidence}" for each in text.findings[:1])
        return {
            "prompt": text.prompt,
            "lanes": lanes,
            "outcome": " ".join([text.summary, *found]).strip(),
        }
    metrics = metrics_of(simulate(state.scenario, text))
    time = duration if max(metrics[lane]["total_ms"] for lane in LANES) < 999.5 else seconds
    firsts: dict[str, str] = {
        lane: say("chat.never") if (ms := metrics[lane]["ttft_ms"]) is None else time(ms)
        for lane in LANES
    }
    lanes = {
        lane: {
            "text": "".join(islice(cycle(text.pieces), metrics[lane]["tokens_displayed"])),
            "first": firsts[lane],
        }
        for lane in LANES
    }
    return {"prompt": text.prompt, "lanes": lanes, "outcome": marked("markup.poster", **firsts)}
