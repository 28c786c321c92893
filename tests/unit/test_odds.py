import numpy as np
import pytest

from sim.text.presets import PRESETS
from widgets.page import page_data


@pytest.mark.parametrize(
    ("temperature", "top_p"), [(1, 1), (0.3, 1), (2, 1), (1, 0.2), (1.6, 0.9), (0, 0.5)]
)
def test_temperature_and_top_p_match_the_whole_vocabulary(node, temperature, top_p):
    logits = np.sort(np.random.default_rng(1).normal(0, 3, 49_152))[::-1]
    logits -= logits[0]
    record = {"temperatures": [temperature or 1]}
    rest = -100 * np.log(np.exp(logits[6:] / (temperature or 1)).sum())
    step = [list(range(6)), (-100 * logits[:6]).tolist(), [rest]]
    odds = node.call("explore/odds/sampling.oddsOf", record, step, temperature, top_p)
    shares = np.exp(logits / (temperature or 1e-9))
    shares /= shares.sum()
    kept = shares * (np.cumsum(shares) - shares < top_p)
    kept /= kept.sum()
    assert [each["after"] for each in odds] == pytest.approx([*kept[:6], kept[6:].sum()], abs=1e-4)


def test_the_others_have_their_recorded_share_at_each_temperature(node):
    record = page_data.odds()
    step = record["replies"]["short"]["steps"][0]
    gaps = np.array([0, 576, 613, 648, 650, 683, 927])
    for temperature, rest in ((0.3, 2166), (1, 463), (2, -46)):
        weights = np.exp(-np.append(gaps / temperature, rest) / 100)
        given = ({"temperatures": record["temperatures"]}, step, temperature)
        assert node.call("explore/odds/sampling.sharesAt", *given) == pytest.approx(
            weights / weights.sum()
        )


def test_the_recorded_odds_follow_the_presets():
    record = page_data.odds()
    for name, preset in PRESETS.items():
        written = [*preset.ids, record["end_token"]]
        steps = record["replies"][name]["steps"]
        assert all(token in step[0] for token, step in zip(written, steps, strict=True))
