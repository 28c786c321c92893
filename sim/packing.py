"""A timeline as JSON, for the page. `widgets/playback/run.js` unpacks it."""

import base64
from dataclasses import is_dataclass
from typing import Any

import numpy as np

from sim.metrics import metrics_of
from sim.timeline import Timeline


def packed(timeline: Timeline) -> dict[str, Any]:
    keys: dict[bytes, int] = {}

    def pack(value: Any) -> Any:
        if isinstance(value, np.ndarray):
            # As bytes, a long column is written and read many times faster, and can hold NaN.
            # Columns are often equal, so each is given once and then named by its key.
            content = value.astype("<f8").tobytes()
            first_time = {} if content in keys else {"float64": base64.b64encode(content).decode()}
            return {"column": keys.setdefault(content, len(keys)), **first_time}
        if is_dataclass(value):
            return {name: pack(field) for name, field in vars(value).items()}
        return [pack(item) for item in value] if isinstance(value, tuple) else value

    return {**pack(timeline), "metrics": metrics_of(timeline)}
