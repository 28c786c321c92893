"""Draws scenarios from `Scenario`'s own limits, so that a new setting is covered unlisted."""

from hypothesis import strategies as st

from sim.scenario import Scenario
from sim.settings import Quantity


def _values(setting):
    if not isinstance(setting, Quantity):
        return st.sampled_from(list(setting.choices))
    low, high = setting.limits
    anywhere = st.integers(low, high) if setting.whole else st.floats(low, high)
    # Round values make ties, such as a stall that starts exactly on a token.
    stops = st.sampled_from(setting.stops)
    return st.one_of(stops, stops, anywhere, st.sampled_from([low, high]))


def scenarios(**overrides):
    optional = {name: _values(setting) for name, setting in Scenario.declared().items()}
    optional = {name: values for name, values in optional.items() if name not in overrides}
    return st.fixed_dictionaries(overrides, optional=optional).map(lambda given: Scenario(**given))


def quick_scenarios():
    return scenarios(reply_tokens=st.integers(1, 300))
