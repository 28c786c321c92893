import re

import pytest

from sim import ASSETS
from tests.support.processes import ROOT, tokenlanes
from widgets.course import lesson_files, lesson_words
from widgets.course.course import BUILT_IN

MANUAL = (ROOT / "docs" / "lessons.md").read_text("utf-8")
LESSON = re.search(r"```toml\n(.*?)```", MANUAL, re.S)[1].replace("Chat by", "¿Qué?")


def shown(path):
    return lesson_words.as_data(lesson_files.read(path, BUILT_IN, "en", None, print), "en")[
        "lesson"
    ]


def test_the_built_in_lessons_read_the_same_as_a_teachers_own():
    assert shown(ASSETS / "lessons") == lesson_words.as_data(BUILT_IN, "en")["lesson"]


def test_a_lesson_file_of_the_first_release_opens_whole():
    (lesson,) = shown(ROOT / "tests" / "stored" / "02-prompt.toml").values()
    assert lesson["choices"][lesson["answer"]] == "The first word is later, by less than that"
    assert "6.2 times as long" in lesson["why"]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("01-Satellite.TOML", LESSON.replace("\n", "\r\n").encode("utf-8-sig")),
        ("1 satellite.toml.txt", LESSON.replace("\n", "\r\n\r\n").encode("utf-16")),
        ("satellite.toml", f'Author = "Me"\n{LESSON.replace("title =", "Title =")}'.encode()),
        (
            "satellite.toml",
            LESSON.replace('answer = "440 ms later', 'answer = "440 MS later ').encode(),
        ),
        (
            "satellite.toml",
            LESSON.replace('"latency_ms=', '"http://x:5006/?t=5&projector=on&Latency-ms=').encode(),
        ),
        (
            "satellite.toml",
            LESSON.replace('"latency_ms=300&', '"fig/index.html#latency_ms=300&amp;').encode(),
        ),
        ("satellite.toml", f"Latency-ms = 300\n{LESSON.replace('latency_ms=300&', '')}".encode()),
    ],
    ids=["notepad", "utf-16", "letter case", "loose answer", "pasted address", "snippet", "lines"],
)
def test_a_file_as_people_save_it_gives_the_same_lesson(tmp_path, name, content):
    (tmp_path / "clean").mkdir()
    (tmp_path / "clean" / "01-satellite.toml").write_text(LESSON, "utf-8")
    (tmp_path / name).write_bytes(content)
    (tmp_path / f"._{name}").write_bytes(b"\0what macOS leaves on a stick")
    assert shown(tmp_path) == shown(tmp_path / "clean" / "01-satellite.toml")
    assert "0.70" in shown(tmp_path)["satellite"]["why"]


def test_templates_may_still_decide_name_loop_and_format(tmp_path):
    why = (
        "{% set gain = buffered.ttft_ms - streaming.ttft_ms %}{% if gain %}{{ gain|round|int }}"
        "{% endif %}{% for lane in [streaming, buffered] %} {{ '%.1f'|format(lane.ttft_ms) }}"
        "{% endfor %} {{ '{:.0%}'.format(1 / 4) }}"
    )
    (tmp_path / "a.toml").write_text(f'title = "t"\nwhy = "{why}"')
    assert shown(tmp_path)["a"]["why"] == "3100 263.0 3363.0 25%"


def test_each_field_that_is_not_used_is_named_with_the_one_that_was_meant(tmp_path):
    lines = "title='t'\nwhy='w'\nquestion='q?'\noptions=['a','b']\ncorrect='a'\nurl='seed=3'"
    (tmp_path / "a.toml").write_text(lines)
    said = tokenlanes("export", tmp_path, "--lessons", tmp_path, check=True).stderr
    meant = re.findall(r"'(\w+)' is not a field.* Did you mean (\w+)", said)
    assert meant == [("options", "choices"), ("correct", "answer"), ("url", "link")]


def test_a_lesson_whose_claim_is_false_asks_and_plays_with_no_answer(tmp_path):
    (tmp_path / "a.toml").write_text(LESSON.replace("latency_ms=300", "latency_ms=301"), "utf-8")
    said = tokenlanes("export", tmp_path, "--lessons", tmp_path, check=True).stderr
    assert "holds is false for this lesson's run, where streaming.ttft_ms is 705" in said
    lesson = shown(tmp_path)["a"]
    assert (lesson["answer"], len(lesson["choices"]), "0.70" in lesson["why"]) == (None, 3, False)


DEEP = 20_000


@pytest.mark.parametrize(
    ("flag", "text", "cause"),
    [
        ("--lessons", "a = " + "[" * DEEP + "]" * DEEP, "nested too deeply"),
        ("--lang", "language = 'fr'\na = " + "{b=" * 100 + "1" + "}" * 100, "nested too deeply"),
        ("--lang", "language = 'fr'\n" + "a." * DEEP + "a = 1", "nested too deeply"),
        ("--lessons", "a = " + "9" * DEEP, "too many digits"),
        ("--css", "a{" * DEEP + "}" * DEEP, "nested too deeply"),
        ("--css", "a{background:url(i.png)}" * 300, "counted as often as it is named"),
    ],
    ids=["lists", "tables", "names", "digits", "rules", "images"],
)
def test_a_file_past_a_limit_is_refused_in_one_line(tmp_path, flag, text, cause):
    (tmp_path / "a.toml").write_text(text)
    (tmp_path / "i.png").write_bytes(bytes(1_000_000))
    done = tokenlanes("export", tmp_path / "site", flag, tmp_path / "a.toml")
    assert (done.returncode, len(done.stderr.splitlines()), cause in done.stderr) == (2, 1, True)


def test_lessons_go_by_their_numbers(tmp_path):
    for name in ("10-last", "2-my-first"):
        (tmp_path / f"{name}.toml").write_text(LESSON, "utf-8")
    assert list(shown(tmp_path)) == ["my-first", "last"]
    (tmp_path / "3-last.toml").write_text(LESSON, "utf-8")
    assert (
        "lesson=last in a link, which is taken"
        in tokenlanes("export", tmp_path, "--lessons", tmp_path).stderr
    )


@pytest.mark.parametrize(
    ("old", "new", "refusal"),
    [
        ("title =", "#", 'title is missing. Add a line such as title = "'),
        ("question =", "#", "question is missing"),
        ("answer =", "#", "answer is missing"),
        ("choices =", "choises =", "'choises' is not a field of a lesson. Did you mean choices?"),
        (
            'answer = "440',
            'answer = "441',
            "answer cannot be '441 ms later': it must be one of the choices",
        ),
        ('answer = "440 ms later"', "answer = 2", "answer must be text in quotes"),
        ('["220 ms later", ', '["440 ms later", ', "choices must be 2 to 10 different answers"),
        (
            "latency_ms=300",
            "latncy_ms=300",
            "link: 'latncy_ms' is not a setting. Did you mean latency_ms?",
        ),
        ("latency_ms=300", "latency_ms=-1", "link: latency_ms cannot be '-1': it must be a number"),
        ("latency_ms=300", "lesson=stall", "link: it cannot have lesson="),
        ("latency_ms=300", "preset=own", "link: preset=own needs the words"),
        ("== 440", "= 440", "holds cannot be read: chunk after expression. Write a claim"),
        (
            'explore = "',
            'explore = "{{ latency_ms }}',
            "explore has {{ latency_ms }}, which students",
        ),
        (
            'why = "',
            'why = "{streaming.ttft_ms|time} ',
            "why has {streaming.ttft_ms|time}, which students",
        ),
        ("ttft_ms|time }}", "ttft|time }}", "why cannot be worked out"),
        ("ttft_ms|time }}", "ttft_ms|time }", "why cannot be read"),
        ("streaming.ttft_ms|time", "''.__class__.__mro__", "why cannot be worked out"),
        ("streaming.ttft_ms|time", "cycler.__init__.__globals__", "why cannot be worked out"),
        ("streaming.ttft_ms|time", "'x'.ljust(10**8)", "why asks for too much: it may call no"),
        ("streaming.ttft_ms|time", "'%99999999d' % 1", "why asks for too much: a format"),
        ("streaming.ttft_ms|time", "'{:99999999}'.format(1)", "why asks for too much: a format"),
        ("streaming.ttft_ms|time", "1.5|round(999999999, 'ceil')", "why asks for too much: round"),
        ("streaming.ttft_ms|time", "'x'|center(999999999)", "why cannot be read"),
        ("streaming.ttft_ms|time", "(" * 3000 + "1" + ")" * 3000, "why is nested too deeply"),
        ("It comes", "{% for a in 'xyz' %}{% endfor %}", "why asks for too much: it may loop"),
        ("It comes", "{% macro m() %}{% endmacro %}", "why asks for too much: its statements"),
        ("It comes", "{% set a = 'x' %}" + "{% set a = a + a %}" * 50, "why asks for too much"),
        ("It comes", "{% set a = 'x' %}" + "{% set a = a ~ a %}" * 50, "why asks for too much"),
        ("== 440", "== 'x'.ljust(10**9)", "holds asks for too much"),
        ("explore =", "stall_ms = -1\nexplore =", "link: stall_ms cannot be '-1'"),
        ("streaming.ttft_ms|time", "9**(9**9)", "why cannot be worked out"),
        ("streaming.ttft_ms|time", "'x' * 10**10", "why cannot be worked out"),
        ("explore =", "reply =", "prompt is missing"),
        ('title = "', "title = “", "'title = “¿Qué? satellite\"' cannot be read"),
        ("title =", "Week 3\ntitle =", "'Week 3' cannot be read"),
    ],
)
def test_a_mistake_names_the_file_the_field_and_the_remedy(tmp_path, old, new, refusal):
    file = tmp_path / "01-a.toml"
    file.write_text(LESSON.replace(old, new, 1), "utf-8")
    done = tokenlanes("export", tmp_path / "site", "--lessons", tmp_path)
    assert (done.returncode, len(done.stderr.splitlines())) == (2, 1)
    assert f"{file}: {refusal}" in done.stderr
    assert not (tmp_path / "site").exists()


@pytest.mark.parametrize(
    ("flags", "refusal"),
    [
        (["--lessons", "nowhere"], "nowhere cannot be read"),
        (["--lessons", ASSETS / "recordings"], "has 0 lessons"),
        (["--plan", "stall,nap"], "plan cannot be 'nap': it must be one of sooner,"),
        (
            ["--lessons", ASSETS / "lessons" / "05-stall.toml", "--lesson", "sooner"],
            "one of none, stall.",
        ),
        (["--answer", "2"], "it must be what Ask wrote into a link"),
    ],
)
def test_a_flag_that_names_no_lesson_is_refused(tmp_path, flags, refusal):
    assert refusal in tokenlanes("export", tmp_path, *flags).stderr


def test_an_export_tells_which_lessons_it_drops_and_refuses_a_forgotten_flag(tmp_path):
    for name in ("a", "b"):
        (tmp_path / f"{name}.toml").write_text(LESSON, "utf-8")
    tokenlanes("export", tmp_path, "--lessons", tmp_path, check=True)
    assert "Give --lessons again" in tokenlanes("export", tmp_path).stderr
    done = tokenlanes("export", tmp_path, "--lessons", tmp_path / "a.toml", check=True)
    assert "no longer open them: b." in done.stderr
