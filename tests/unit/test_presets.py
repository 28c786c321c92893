import pytest

from scripts.cut_presets import texts
from sim.scenario import Scenario
from sim.text.presets import PRESETS

TEXTS = texts()


@pytest.mark.parametrize("name", TEXTS)
def test_the_tokens_spell_the_text_that_they_were_cut_from(name):
    preset = PRESETS[name]
    assert ("".join(preset.pieces), preset.prompt) == (TEXTS[name]["reply"], TEXTS[name]["prompt"])
    assert len(preset.ids) == len(preset.pieces)


def test_released_presets_keep_their_lengths_so_that_links_keep_their_runs():
    assert {name: (p.prompt_tokens, len(p.ids)) for name, p in PRESETS.items()} == {
        "short": (6, 94),
        "long": (3000, 267),
        "textbook": (50, 200),
        "code": (13, 102),
        "japanese": (15, 128),
        "spanish": (13, 110),
    }


def test_split_words_lone_commas_and_split_characters_are_there_to_see():
    assert {" Ray", "leigh", ","} <= set(PRESETS["short"].pieces)
    assert PRESETS["japanese"].pieces[-3:] == ["", "", "🌈"]


def test_a_length_given_beside_a_preset_wins():
    scenario = Scenario(preset="long", reply_tokens=7).filled_in()
    assert (scenario.prompt_tokens, scenario.reply_tokens) == (3000, 7)
