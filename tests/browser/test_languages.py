"""The page in Spanish, and in a language from a teacher's file."""

import json
import re

import pytest
from playwright.sync_api import expect

from sim.text.presets import PRESETS
from tests.browser.test_access import OVERFLOW
from tests.support.counts import some
from tests.support.processes import free_port, live_app, tokenlanes
from tests.support.room import classroom
from widgets.course.language import EVERY_ENTRY
from widgets.state.display import VIEWS

CYRILLIC = str.maketrans(
    dict(zip("abcdefghijklmnopqrstuvwxyz", "абцдефгхийклмнопярстувшжыз", strict=True))
)
# What a reader or a screen reader is given, except the texts that the model reads and writes.
WORDS = """() => {
  const theirs = `style, script, option[lang], [lang=en] *, p[lang], .chip, .wire, .text, .question,
    .candidate > :first-child, .whole-prompt, .composer span, .grid-head, .belt, .pile`;
  const said = [document.title];
  for (const element of document.querySelectorAll("#scene *")) {
    if (element.closest(theirs)) continue;
    said.push(...[...element.childNodes].flatMap((node) => (node.nodeType === 3 ? node.data : [])));
    for (const name of ["aria-label", "aria-description", "aria-valuetext", "title", "alt"])
      said.push(element.getAttribute(name) ?? "");
  }
  for (const { model } of window.Bokeh?.index.roots ?? []) {
    for (const each of model.name === "grid" ? [] : model.references()) {
      for (const name of ["text", "title", "meaning", "carries"])
        said.push(...(each.data?.[name] ?? []));
      said.push(each.axis_label ?? "", (each.tooltips ?? "").replace(/@\\w+|<.*?>/g, ""));
      if (each.type === "PrintfTickFormatter") said.push(each.format.replace(/%[.\\d]*\\w/, ""));
    }
  }
  return said.join(" ");
}"""
# The recorded model's name and licence, what it was asked, and a quoted token.
NOT_OURS = r"HuggingFaceTB/\S+ \(Apache-2.0\)|Suggest a snack, in one sentence|\u2068.*?\u2069"


def in_cyrillic(entry):
    if isinstance(entry, list):
        return [in_cyrillic(each) for each in entry]
    if isinstance(entry, dict):
        return {form: in_cyrillic(each) for form, each in entry.items()}
    stretches = re.split(r"(\{\{.*?\}\}|\{\w+\}|\]\(\??\w+\))", entry)
    return "".join(s if i % 2 else s.lower().translate(CYRILLIC) for i, s in enumerate(stretches))


def as_toml(entry):
    if isinstance(entry, dict):
        return f"{{ {', '.join(f'{form} = {as_toml(text)}' for form, text in entry.items())} }}"
    return json.dumps(entry, ensure_ascii=False)


@pytest.fixture(scope="module")
def language_file(tmp_path_factory):
    """Every entry without a Latin letter, so that any word that is left has bypassed the file."""
    entries = {
        key: in_cyrillic(entry) for key, entry in EVERY_ENTRY.items() if "sample." not in key
    }
    lines = (
        f"{'.'.join(map(json.dumps, key.split('.')))} = {as_toml(entry)}\n"
        for key, entry in (entries | {"language": "ru"}).items()
    )
    path = tmp_path_factory.mktemp("language") / "ru.toml"
    path.write_text("".join(lines), "utf-8")
    return path


def english_left(scene):
    scene.page.wait_for_timeout(200)
    return set(re.findall("[A-Za-z]+", re.sub(NOT_OURS, "", scene.frame.evaluate(WORDS))))


def test_no_word_of_the_page_bypasses_the_catalogue(visit, tmp_path, language_file):
    queries = [
        *("situation=summary&t=2000&step=1", "preset=real_stall&fit=on"),
        *(f"view={view}&show=all&controls=all&reader=on&pin=seed:1" for view in VIEWS),
        *("lesson=stall", "lesson=thinking&predict=off", "tour=lanes&t=900", "situation=timeout"),
    ]
    with classroom(tmp_path, "--lang", language_file) as room:
        scene = visit(room.url, alone=True)
        for query in some(queries, 3):
            assert english_left(scene.open(query)) == set(), query
        scene.page.goto(room.teachers_url.replace("#", "?lesson=thinking#"))
        for name in ("vote-open", "vote-reveal"):
            scene.ready().frame.locator(f"[data-ref={name}]").click()
            assert english_left(scene) == set(), name
        assert {"Streaming", "word"} < english_left(scene.open("lang=en")), "the check can fail"
        scene.page.close()
    with live_app("--port", free_port(), "--lang", language_file) as served:
        assert english_left(visit(served.url.partition("?")[0]).open()) == set()


def test_spanish_has_its_own_reply_and_writes_and_reads_its_own_numbers(either_scene):
    scene = either_scene.open("lang=es")
    assert scene.page.locator("html").get_attribute("lang") == "es"
    assert scene.text("streaming-text") == "".join(PRESETS["spanish"].pieces)
    assert "Ambos terminan a los 3,90 s" in scene.text("plan")
    ticks = """() => Bokeh.index.roots.find(({ model }) => model.name === "waterfall")
      .model.below[0].formatter.doFormat([0.5])"""
    assert scene.page.evaluate(ticks) == ["0,5 s"]
    typed = [("tokens_per_second", "2,5", "2,5", 2.5), ("tokens_per_second", "7.5", "7,5", 7.5)]
    typed += [("prompt_tokens", text, "12.000", 12000) for text in ("12.000", "12 000")]
    for name, text, shown, value in (*typed, ("latency_ms", "1.500,5", "1500,5", 1500.5)):
        scene.type(name, text)
        expect(scene.box(name)).to_have_value(shown)
        scene.page.wait_for_url(re.compile(rf"{name}={value}&.*lang=es"))
    scene.type("chunk_tokens", "1,000,000")
    expect(scene.frame.get_by_role("alert")).to_contain_text("un número entero entre 1 y 1000")
    scene.button("Restaurar").click()
    scene.page.wait_for_url("**?lang=es")
    assert "a los 3,90" in scene.open("lang=es&lesson=sooner&predict=off").text("banner-words")
    assert "Sunlight" in scene.open("lang=es&preset=short").text("streaming-text")


def test_a_spanish_export_keeps_the_figures_that_were_pasted_in_english(visit, tmp_path):
    snippet = tokenlanes("export", tmp_path, "--lang", "es", check=True).stdout
    assert "#lang=es" in snippet and "Cómo llega" in snippet
    scene = visit((tmp_path / "index.html").as_uri())
    for ending, start in (
        ("", "La luz"),
        ("?lang=en", "Sunlight"),
        ("#preset=short", "Sunlight"),
        ("#lang=es", "La luz"),
    ):
        scene.page.goto("about:blank")
        scene.page.goto(scene.url + ending)
        assert scene.ready().text("streaming-text").startswith(start)
        assert ("Both finish" in scene.text("plan")) == (start == "Sunlight")


@pytest.mark.parametrize("size", some([(320, 640), (360, 740), (720, 900), (1280, 720)]))
def test_spanish_fits(visit, static_url, size):
    clipped = """() => [...document.querySelectorAll("button, label[for], h2, .wait span")]
      .filter((e) => e.checkVisibility() && e.scrollWidth > e.clientWidth + 1 && e.clientWidth)
      .map((e) => e.textContent)"""
    scene = visit(static_url, *size)
    for query in some(["&controls=all&view=lessons", "&t=1500", "", "&view=odds"], 2):
        scene.open(f"lang=es{query}")
        assert (scene.frame.evaluate(OVERFLOW)[0], scene.frame.evaluate(clipped)) == (0, []), query
