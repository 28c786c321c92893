"""Draws scenarios from `Scenario`'s own limits, so that a new setting is covered unlisted."""

from hypothesis import strategies as st

from sim.scenario import Scenario
from sim.settings import Quantity, Switch


def _values(setting):
    if isinstance(setting, Switch):
        return st.booleans()
    if not isinstance(setting, Quantity):
        return st.sampled_from(list(setting.choices))
    low, high = setting.bounds
    anywhere = st.integers(low, high) if setting.whole else st.floats(low, high)
    # Round values make ties, such as a stall that starts exactly on a token.
    stops = st.sampled_from(setting.stops)
    return st.one_of(stops, stops, anywhere, st.sampled_from([low, high]))


@st.composite
def scenarios(draw, among=(), **overrides):
    """Often only a few settings change, since with all on most runs end before any text."""
    declared = Scenario.declared()
    few, any_number = (
        st.sets(st.sampled_from(list(among or declared)), min_size=least, max_size=most)
        for least, most in ((2, 7), (8, 30))
    )
    names = sorted(draw(st.one_of(few, few, any_number)))
    values = {name: _values(declared[name]) for name in names} | overrides
    return Scenario(**draw(st.fixed_dictionaries(values)))


def quick_scenarios(among=()):
    return scenarios(among, reply_tokens=st.integers(1, 300))
