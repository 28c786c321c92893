"""What the providers' stop reasons mean. A reason that is not listed here is not a good ending."""

import re
from typing import Literal

Ending = Literal["whole", "tool", "capped", "filtered", "failed", "other"]

_NAMES: dict[Ending, str] = {
    "whole": r"stop|end_turn|stop_sequence|eos|eos_token|completed?|word",
    "tool": r"tool_(calls?|use)|function_call|requires_action",
    "capped": r"(model_)?length|(token_)?limit|max_?(output_)?tokens|\w*context_(window|length)\w*",
    "filtered": r"content_?filter\w*|(image_)?(safety|recitation|prohibited\w*)|refusal"
    r"|guardrail\w*|blocklist|spii|model_armor",
    "failed": r"error\w*|failed|malformed\w*",
}


def ending_of(reason: str) -> Ending:
    name = reason.lower().replace("-", "_")
    return next((ending for ending, names in _NAMES.items() if re.fullmatch(names, name)), "other")
