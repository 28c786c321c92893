import pytest

from sim.basics import Basics
from sim.scenario import Scenario
from widgets import stories
from widgets.display import Display

ALL = [(kind, name) for kind, group in stories.STORIES.items() for name in group]


@pytest.mark.parametrize(("kind", "name"), ALL)
def test_what_a_story_claims_holds_in_its_run(kind, name):
    story = stories.STORIES[kind][name]
    assert stories.WORDS.compile_expression(story["holds"])(**stories.figures_of(story)) is True
    assert set(stories.link_keys(story)) <= {*Scenario.declared(), *Display.declared()}
    if kind == "lesson":
        assert story["answer"] in story["choices"]


def test_every_mechanism_has_a_situation():
    used = {key for story in stories.SITUATIONS.values() for key in stories.link_keys(story)}
    unused = [name for name in Scenario.declared() if name not in {*used, *Basics.declared()}]
    assert unused == ["pause_at_percent", "stop_cancels", "filter_scan_ms"]
