"""The live app's long work, as plain functions that a worker can be handed."""

import base64
from typing import Any

from sim import sweeps
from sim.engine import simulate
from sim.metrics import Metrics
from sim.packing import packed
from sim.recordings.read.importing import Wanted, read_all
from sim.recordings.replay import MOST_EVENTS_IN_A_FILE, Replay, replay_of_all
from sim.scenario import Scenario
from sim.text.presets import Preset


def timeline(settings: dict[str, Any], own: Preset | None) -> dict[str, Any]:
    return packed(simulate(Scenario(**settings), own))


def metrics(
    settings: dict[str, Any], points: list[sweeps.Point], own: Preset | None
) -> list[Metrics]:
    return list(sweeps.metrics_over(Scenario(**settings), points, own))


def replay(file: dict[str, str]) -> Replay:
    name = file["name"]
    content = base64.b64decode(file["content"])
    return replay_of_all(read_all(name, content, Wanted(most_events=MOST_EVENTS_IN_A_FILE)), name)
