import pytest

from sim.scenario import PLAIN_SETTINGS, Scenario
from widgets.course import lesson_words, lessons, sandbox
from widgets.course.language import LANGUAGES
from widgets.state.display import Display
from widgets.state.page_state import PageState

ALL = [(kind, name) for kind, group in lessons.BY_KIND.items() for name in group]


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize(("kind", "name"), ALL)
def test_what_a_lesson_claims_holds_in_its_run(kind, name, lang):
    state = PageState.from_text({kind: name, "lang": lang})
    lesson, facts = state.lesson, lesson_words.facts_of(state)
    assert sandbox.value_of(lesson["holds"], facts) is True
    assert set(lessons.link_keys(lesson)) <= {*Scenario.declared(), *Display.declared()}
    if kind == "lesson":
        assert lesson["answer"] in lesson["choices"]


def test_every_mechanism_has_a_situation():
    used = {key for lesson in lessons.SITUATIONS.values() for key in lessons.link_keys(lesson)}
    unused = [name for name in Scenario.declared() if name not in {*used, *PLAIN_SETTINGS}]
    assert unused == [
        "batch_doubles_at_requests",
        "pause_at_percent",
        "stop_cancels",
        "filter_scan_ms",
    ]
