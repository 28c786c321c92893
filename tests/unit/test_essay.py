"""What the essay's prose claims is true of its figures' runs."""

import html
import re
from urllib.parse import parse_qsl

import pytest

from widgets.course.lesson_words import facts_of
from widgets.hosts.export import essay
from widgets.state.page_state import PageState

POST = essay.post("a.html", "a.html")
CHATS, _, _, GATE, PROMPT, STALL, WHOLE = map(html.unescape, re.findall('a.html#(.*?)"', POST))


def run(keys, lane="streaming"):
    return facts_of(PageState.from_text(dict(parse_qsl(keys))))[lane]


def test_it_is_about_900_words_of_plain_markdown():
    assert 800 < len(re.sub("<.*?>", "", POST).split()) < 1050
    assert not re.search(r"\{[{%#]", POST)


@pytest.mark.parametrize("keys", [CHATS, GATE])
def test_the_lanes_tie_and_buffering_makes_one_delivery(keys):
    streaming, buffered = run(keys), run(keys, "buffered")
    assert streaming["ttft_ms"] < streaming["total_ms"] == buffered["total_ms"]
    assert buffered["packets"] == 1


def test_a_long_prompt_delays_the_first_word_though_reading_is_far_quicker_than_writing():
    facts = facts_of(PageState.from_text(dict(parse_qsl(PROMPT))))
    assert run(PROMPT)["ttft_ms"] > 5 * run("")["ttft_ms"]
    assert facts["prefill_tokens_per_second"] > 10 * facts["tokens_per_second"]


def test_the_stall_freezes_the_text_and_does_not_move_the_end():
    assert run(STALL)["longest_gap_ms"] > 1000
    assert run(STALL)["total_ms"] == run(f"{STALL}&stall_ms=0")["total_ms"]


def test_network_delay_does_not_change_the_pace():
    slow = run(f"{WHOLE}&latency_ms=1000")
    assert slow["longest_gap_ms"] == pytest.approx(run(WHOLE)["longest_gap_ms"])
