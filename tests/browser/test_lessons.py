"""A lesson's life in the page: what it hides, what it claims, and what it leaves behind."""

import re
import tomllib

import pytest
from playwright.sync_api import expect

from tests.browser.test_access import OVERFLOW
from tests.support.counts import some
from tests.support.processes import free_port, live_app, tokenlanes
from widgets.course.lessons import LESSONS, SITUATIONS
from widgets.page.page_data import odds

CHANGED = "You have changed the run"


def ask(scene, question, choices=(), right=None, why="", press="Ask"):
    if not scene["ask-form"].is_visible():
        scene.button("Explore").click()
    scene.frame.get_by_label("Ask your own question").fill(question)
    for number, choice in enumerate(choices, 1):
        scene.frame.get_by_label(f"Choice {number}").fill(choice)
    if right is not None:
        scene.frame.get_by_label(f"Number {right + 1} is right").check()
    scene.frame.get_by_label("Explanation").fill(why)
    scene.button(press).click()


def run_to_the_end(scene):
    scene.button("Run it").click()
    scene.settle()
    scene["waterfall"].press("End")
    expect(scene.button("Run it")).to_be_hidden()
    return scene.text("banner-words")


def let_the_address_rest(scene):
    """The page's own timers fire in order, however busy the machine is."""
    scene.page.evaluate("() => new Promise((resolve) => setTimeout(resolve, 300))")


def shared_query(scene):
    scene.button("Share").click()
    link = scene["share-link"].input_value()
    scene.page.keyboard.press("Escape")
    return link.partition("?")[2]


def test_close_gives_back_the_run_from_before_every_lesson_and_situation(scene):
    scene.open("latency_ms=400&t=900")
    for tab, kind, names in (
        ("Lessons", "lesson", LESSONS),
        ("Situations", "situation", SITUATIONS),
    ):
        for name in names:
            if not scene["drawer"].is_visible():
                scene.button("Explore").click()
            scene.button("Learn").click()
            scene.button(tab).click()
            scene.frame.locator(f"[data-{kind}={name}]").click()
            scene["banner"].get_by_role("button", name="Close").click()
            scene.page.wait_for_url(re.compile(r"\?latency_ms=400&t=900(&view=\w+)?$"))


@pytest.mark.parametrize("query", ["lesson=stall", "question=When%3F&stall_ms=900"])
def test_a_link_asks_its_question_afresh_and_a_reload_does_not(visit, static_url, query):
    scene = visit(static_url).open(query)
    run_to_the_end(scene)
    scene["waterfall"].press("ArrowLeft")
    let_the_address_rest(scene)
    links = {shared_query(scene), scene.page.url.partition("?")[2]}
    assert [sorted(link.split("&")) for link in links] == [sorted(query.split("&"))]
    scene.page.reload()
    expect(scene.ready()["plan"]).to_contain_text("Both finish")
    other = visit(static_url).open(f"{query}&t=9000&step=1")
    assert (other.text("streaming-text"), other.text("buffered-total")) == ("", "0.00 s")
    expect(other["plan"]).to_contain_text("hidden")


def test_no_verdict_is_given_on_a_run_that_was_not_asked_about(scene):
    scene.open("lesson=timeout").page.mouse.click(*scene.pixel("waterfall", 2, 1))
    scene.button("Both").click()
    scene.type("tokens_per_second", 100)
    words = run_to_the_end(scene)
    assert (words.startswith(CHANGED), "Only streaming" in words) == (True, False)
    scene.button("Back to the run that this describes").click()
    expect(scene["banner-words"]).to_contain_text(
        "You predicted “Both”. The answer: Only streaming"
    )
    top = scene.slider("latency_ms").bounding_box()["y"]
    scene.slider("latency_ms").press("End")
    expect(scene["banner-words"]).to_contain_text(CHANGED)
    assert scene.slider("latency_ms").bounding_box()["y"] == top


@pytest.mark.parametrize(
    ("first", "rewound"),
    some([("Streaming", True), (None, False), ("Streaming", False), (None, True)], 2),
)
def test_the_pick_that_stood_when_the_run_began_stands(scene, first, rewound):
    scene.open("lesson=sooner&speed=0.1")
    if first:
        scene.button(first).click()
    let_the_address_rest(scene)
    scene.button("Run it").click()
    if rewound:
        scene["waterfall"].press("Home")
    let_the_address_rest(scene)
    scene.page.reload()
    scene.ready().button("Neither: a tie").dispatch_event("click")
    expect(scene["banner"]).to_contain_text("picks are closed")
    assert run_to_the_end(scene).startswith("You predicted “Streaming”" if first else "Neither")


def test_undo_in_mid_run_gives_back_a_question_that_can_still_be_answered(visit, any_host_url):
    scene = visit(any_host_url).open("lesson=sooner")
    scene.button("Reset").click()
    expect(scene.button("Run it")).to_be_hidden()
    scene["waterfall"].press("Home")
    scene["waterfall"].press("ArrowRight")
    scene.button("Undo").click()
    scene.button("Streaming").dispatch_event("click")
    assert run_to_the_end(scene).startswith("You predicted “Streaming”")


@pytest.mark.parametrize(
    ("lesson", "name"), some([("latency", "latency_ms"), ("pause", "pause_ms")])
)
def test_a_sliders_help_waits_for_the_run(scene, lesson, name):
    scene.open(lesson=lesson).slider(name).hover()
    told = re.compile("shifts the whole reply|No burst follows")
    expect(scene.frame.get_by_text("is told after the run")).to_be_visible()
    assert not told.search(scene.frame.locator("#scene").inner_text())
    expect(scene.slider(name)).to_have_accessible_description("")
    run_to_the_end(scene)
    expect(scene.slider(name)).to_have_accessible_description(told)


def test_a_lessons_words_and_its_screen_agree(scene):
    words = scene.open("lesson=stall&predict=off").text("banner-words")
    assert "stalled for 1.50\N{NO-BREAK SPACE}s" in words and "stall 1.50 s" in scene.notes()
    words = scene.open("lesson=enough&predict=off").text("banner-words")
    time = re.search(r"finish at (\S+)", words)[1]
    assert scene.notes().count(f"{time} s") == 2, "the reader's row, and the pinned run's"
    assert scene.open("lesson=pause&predict=off").text("rate") == "30 tokens/s"
    assert scene.open("pause_ms=1500&t=3200&show=all").text("rate") == "30 tokens/s"
    scene.open("lesson=thinking&predict=off")
    assert scene.text("tokens-generated") == "0 + 200 hidden"
    assert (
        scene.open("lesson=thinking&predict=off&show=all").text("tokens-generated")
        == "0 + 200 hidden"
    )


def test_a_lesson_with_own_words_gives_their_figures_or_none(
    visit, tmp_path, tokenizer_file, live_url
):
    words = ["--prompt", "Why? " * 40, "--reply", "It is so. " * 4, "--tokenizer", tokenizer_file]
    tokenlanes("export", tmp_path, "--lesson", "sooner", *words, check=True)
    exported = visit((tmp_path / "index.html").as_uri()).open()
    live = visit(live_url).open(f"lesson=sooner&preset=own#prompt={words[1]}&reply={words[3]}")
    for scene in (exported, live):
        said = run_to_the_end(scene).replace("\N{NO-BREAK SPACE}", " ")
        first, total = scene.text("streaming-first"), scene.text("streaming-total")
        assert first == "0.36 s" and f"finish at {total}" in said and f"sooner, at {first}" in said
    said = exported.open("lesson=latency&preset=own&predict=off").text("banner-words")
    assert "1.44" in said and exported.text("streaming-remarks").startswith("First word +1.44 s")
    assert CHANGED in exported.open("lesson=timeout&preset=own&predict=off").text("banner-words")


def test_explore_opens_in_view_during_a_lesson_and_the_lessons_own_view_follows_its_words(
    visit, static_url
):
    scene = visit(static_url, 360, 740)
    for lesson in ("stall", "ending"):
        scene.open(lesson=lesson).button("Explore").click()
        for tab in ("Learn", "Sweep"):
            expect(scene.button(tab)).to_be_in_viewport()
            scene.button(tab).click()
        expect(scene["drawer"]).to_contain_text("This opens once the run has been played.")
    run_to_the_end(scene.open(lesson="ending"))
    for part in (scene["banner-words"], scene["odds-sentence"], scene.button("Draw a run")):
        expect(part).to_be_in_viewport()
    scene.button("Explore").click()
    expect(scene.button("Learn")).to_be_in_viewport()


def test_twenty_runs_are_whole_sentences_that_the_model_drew(scene):
    scene.open(view="odds")
    tree, runs = odds()["trees"][0], []
    for _ in range(20):
        scene.button("Draw a run").click()
        runs.append(scene.text("odds-sentence"))
    assert set(runs) <= {
        tree["context"] + "".join(run[1:]) + end for run in tree["runs"]["1"] for end in ("", "…")
    }
    assert len(set(runs)) >= 18 and sum(run.endswith((".", "!")) for run in runs) >= 15
    expect(scene["odds-earlier"].locator("b").first).not_to_be_empty()
    expect(scene["odds-status"]).to_contain_text(
        "one of 40 sentences that the model drew at temperature 1"
    )
    for query in ("temperature=0", "top_p=0.05"):
        scene.open(f"view=odds&{query}").button("Draw a run").click()
        assert scene.text("odds-sentence") == tree["context"] + "".join(tree["runs"]["0"][0][1:])


@pytest.mark.parametrize("lang", some(["es", "en"]))
def test_on_a_small_projector_every_lesson_shows_its_replies(visit, static_url, lang):
    scene = visit(static_url, 1024, 768)
    for name in some(sorted(LESSONS), 3):
        scene.open(f"projector=on&lesson={name}&predict=off&lang={lang}")
        replies = scene.frame.locator(".reply").evaluate_all(
            "(all) => all.map((e) => e.offsetHeight)"
        )
        assert min(replies) > 26, name
        assert scene.frame.evaluate(OVERFLOW)[0] == 0, name
        for part in ("banner", "odds-bars" if name == "ending" else "waterfall"):
            expect(scene[part]).to_be_in_viewport(ratio=1)


def test_a_conversation_whose_first_prompt_does_not_fit_is_refused(scene):
    scene.open("view=conversation&prompt_tokens=2000&context_window=1000")
    expect(scene["conversation-summary"]).to_have_text(
        "The first turn is refused: its prompt of 2,000 tokens fills the window of 1,000."
    )
    scene.type("prompt_tokens", 900)
    expect(scene["conversation-summary"]).to_contain_text("The first turn sends 900 tokens")


def test_ask_gives_a_link_and_a_lesson_file_that_both_keep_its_words(
    visit, live_url, tmp_path, tokenizer_file
):
    question, choices = '¿Qué <b>pasa</b>? "1" \\', ["{{ 7*7 }}", "B, or 50% & more", "C", "D"]
    why = "{{ 7*7 }} {% x %} {# y #} {{{ stays text."
    scene = visit(live_url).open("preset=own&latency_ms=300&pin=preset:own#prompt=Hi&reply=A+reply")
    with scene.page.expect_download() as download:
        ask(scene, question, choices, 1, why, "Download as a lesson")
    file = tmp_path / download.value.suggested_filename
    download.value.save_as(file)
    assert (file.name, tomllib.loads(file.read_text("utf-8"))["reply"]) == (
        "que-b-pasa-b-1.toml",
        "A reply",
    )
    scene.button("Ask").click()
    by_link = visit(live_url).open(shared_query(scene))
    with live_app(
        "--port", free_port(), "--lessons", file, "--tokenizer", tokenizer_file
    ) as served:
        for each in (by_link, visit(served.url).open("lesson=que-b-pasa-b-1")):
            expect(each["banner"].get_by_role("heading")).to_have_text(question)
            expect(each["choice"]).to_have_text(choices)
            each["choice"].first.click()
            said = run_to_the_end(each)
            assert said == f"You predicted “{choices[0]}”. The answer: {choices[1]}. {why}"
            assert each.text("streaming-text") == "A reply"
            assert each.text("streaming-remarks").startswith("First word +440 ms")
            each.type("latency_ms", 10)
            expect(each["banner-words"]).to_contain_text(CHANGED)
            each.page.close()


@pytest.mark.parametrize(
    ("choices", "right", "press", "refusal"),
    [
        (["A"], 0, "Ask", "at least two choices"),
        (["A", "A"], 0, "Ask", "are the same"),
        (["A", "B"], 2, "Ask", "marked as right is empty"),
        (["A", "B"], None, "Download as a lesson", "Mark the right choice"),
    ],
)
def test_ask_names_what_is_wrong_and_keeps_what_was_typed(scene, choices, right, press, refusal):
    ask(scene.open(), "Why?", choices, right, press=press)
    expect(scene["ask-status"]).to_contain_text(refusal)
    expect(scene.frame.get_by_label("Choice 1")).to_have_value("A")


def test_a_student_copies_out_first_predictions_after_a_reload(visit, static_url):
    scene = visit(static_url, permissions=["clipboard-read"])
    for lesson, pick in (
        ("sooner", "Buffered"),
        ("stall", "No later"),
        ("sooner", "Neither: a tie"),
    ):
        scene.open(lesson=lesson).button(pick).click()
        run_to_the_end(scene)
    scene.button("Copy my predictions").click()
    assert scene.page.evaluate("navigator.clipboard.readText()") == (
        f"My predictions\n\n1. {LESSONS['sooner']['question']}\n"
        "I predicted “Buffered”. The answer was “Neither: a tie”.\n\n"
        f"2. {LESSONS['stall']['question']}\nI predicted “No later”, which was right."
    )
    scene.open(view="lessons").button("Forget them").click()
    expect(scene.open(view="lessons")["predictions"]).to_be_hidden()


def test_the_same_words_about_another_run_are_another_prediction(visit, static_url):
    scene = visit(static_url, alone=True)
    for latency, right in ((80, 0), (800, 1)):
        ask(scene.open(latency_ms=latency), "Under a second?", ["Yes", "No"], right)
        scene.button("Yes").click()
        run_to_the_end(scene)
    expect(scene.frame.locator("[data-ref=predictions-list] b")).to_have_text(
        ["I predicted “Yes”, which was right.", "I predicted “Yes”. The answer was “No”."]
    )


def test_a_corrected_question_keeps_its_answer_and_a_new_one_does_not(scene):
    ask(scene.open(), "Sooner?", ["Yes", "No"], 1, "Because.")
    scene.button("Explore").click()
    scene.frame.get_by_label("Ask your own question").fill("Nicer?")
    mark = scene.frame.get_by_label("Number 2 is right")
    expect(mark).not_to_be_checked()
    expect(scene.frame.get_by_label("Explanation")).to_have_value("")
    for corrected in ("Sooner?", "Sooner!", "sooner?"):
        scene.frame.get_by_label("Ask your own question").fill(corrected)
        expect(mark).to_be_checked()
        expect(scene.frame.get_by_label("Explanation")).to_have_value("Because.")
    mark.click()
    mark.check()
    mark.click()
    expect(mark).not_to_be_checked()


def test_the_parts_and_the_axis_of_an_own_lesson_leave_with_it(visit, tmp_path):
    for name, link in (("1-few", "show=title,panes&axis_ms=900"), ("2-all", "seed=1")):
        (tmp_path / f"{name}.toml").write_text(f'title = "{name}"\nwhy = "So."\nlink = "{link}"')
    tokenlanes("export", tmp_path, "--lessons", tmp_path, check=True)
    scene = visit((tmp_path / "index.html").as_uri()).open(lesson="few")
    expect(scene["waterfall"]).to_be_hidden()
    scene.button("Next lesson").click()
    scene.page.wait_for_url("**?lesson=all")
    scene.page.wait_for_function("window.Bokeh?.index.roots.length === 4")
    assert scene.x_range() == [0, 3.5]


def test_the_ask_form_outlasts_a_reload_and_not_a_new_address(scene):
    form = scene.open(view="lessons").frame.locator("[data-ref=ask-form], [data-testid=ask-form]")
    boxes = form.get_by_role("textbox")
    mark = form.get_by_role("radio").nth(1)
    typed = ["When?", "Soon", "Late", "Never"]
    for place, text in enumerate(typed):
        boxes.nth(place).fill(text)
    mark.check()
    scene.page.reload()
    scene.ready()
    assert [box.input_value() for box in boxes.all()] == [*typed, "", ""]
    expect(mark).to_be_checked()
    scene.open(view="lessons", seed=2)
    expect(boxes.first).to_have_value("")
