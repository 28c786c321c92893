"""Predict, vote, reveal: a teacher's page and some phones, at a real classroom server."""

import re
import socket
import threading
from contextlib import contextmanager, suppress
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.browser.test_access import OVERFLOW, serious_findings
from tests.browser.test_lessons import ask, run_to_the_end
from tests.support.room import classroom


@pytest.fixture
def room(tmp_path):
    with classroom(tmp_path, "--projector") as served:
        yield served


@pytest.fixture
def teacher(visit, room):
    scene = visit(room.url, alone=True)
    scene.page.goto(room.teachers_url)
    return scene.ready()


@pytest.fixture
def phone(visit, room):
    return lambda query="", url=room.url: visit(url, 360, 740, alone=True).open(query)


def vote(phone, choice):
    phone["choice"].nth(choice).click()
    expect(phone["vote-status"]).to_contain_text(re.compile("Your vote is in|Tu voto ya cuenta"))


def test_a_class_votes_twice_and_sees_both_tallies_and_the_run(teacher, phone):
    first, spanish = phone("latency_ms=400"), phone("lang=es")
    first.button("Share").click()
    teacher.open("lesson=sooner").button("Open the vote").click()
    expect(first["banner"]).to_contain_text("Which pane has the last word first?")
    expect(spanish["banner"]).to_contain_text("¿Qué chat tiene antes la última palabra?")
    vote(first, 1)
    vote(first, 0)
    vote(spanish, 2)
    latecomer = phone()
    vote(latecomer, 0)
    latecomer.page.reload()
    expect(latecomer.ready()["choice"].first).to_have_attribute("aria-pressed", "true")
    expect(teacher["voted"]).to_have_text("3 have voted")
    expect(teacher["votes"]).to_have_count(0)
    assert serious_findings(first.page) == serious_findings(teacher.page) == []

    teacher.button("Vote again").click()
    expect(first["vote-status"]).to_contain_text("Vote again")
    expect(teacher["voted"]).to_have_text("0 have voted")
    for each, choice in ((first, 2), (spanish, 2), (latecomer, 1)):
        vote(each, choice)
    expect(teacher["voted"]).to_have_text("3 have voted")
    teacher.button("Reveal").click()
    for each in (teacher, first, spanish):
        expect(each["votes"]).to_have_text(["0", "1", "2"])
        expect(each["earlier-votes"]).to_have_text(["2", "0", "1"])
    expect(first["banner-words"]).to_contain_text("As you predicted", timeout=15_000)
    expect(latecomer["banner-words"]).to_contain_text("You predicted “Buffered”")
    expect(spanish["banner-words"]).to_contain_text("Tal como predijiste")
    expect(teacher["tallies"].locator(".right")).to_contain_text("Neither: a tie")
    assert serious_findings(first.page) == []
    assert first.frame.evaluate(OVERFLOW)[0] == 0
    expect(teacher["waterfall"]).to_be_in_viewport(ratio=1)

    latecomer.page.reload()
    expect(latecomer.ready()["banner-words"]).to_contain_text("You predicted “Buffered”")
    expect(latecomer["votes"]).to_have_text(["0", "1", "2"])
    first.button("Close").click()
    expect(first["network-delay"]).to_have_text("delay 400 ms")
    with teacher.page.expect_download() as download:
        teacher.button("Download the tallies").click()
    assert ",2,Neither: a tie,yes,2" in download.value.path().read_text("utf-8-sig")


def test_until_reveal_nothing_on_a_phone_plays_and_close_frees_it(teacher, phone):
    student = phone("lesson=stall&predict=off")
    teacher.open("lesson=stall").button("Open the vote").click()
    expect(student["choice"]).to_have_count(3)
    assert (
        student.frame.get_by_role("button").all_inner_texts() == student["choice"].all_inner_texts()
    )
    for key in (" ", "ArrowRight", "r", "s", "PageDown"):
        student.page.keyboard.press(key)
    student.open("lesson=stall&predict=off&projector=on")
    expect(student["choice"]).to_have_count(3)
    student.page.keyboard.press("PageDown")
    student.page.wait_for_timeout(500)
    assert (student.text("streaming-total"), student.text("banner-words")) == ("0.00 s", "")
    teacher.button("Close").click()
    student.button("Run it").click()
    expect(student["streaming-text"]).to_contain_text("Sunlight")


def test_an_own_question_reaches_phones_with_its_run_and_its_answer_at_reveal(teacher, phone):
    student, said = phone("lang=es"), "<b>Twice</b> the delay"
    ask(teacher.open("latency_ms=300&reply_tokens=9"), "<i>When?</i>", ["Soon", "Late"], 1, said)
    teacher.button("Open the vote").click()
    expect(student["choice"]).to_have_text(["Soon", "Late"])
    vote(student, 1)
    assert "answer=" not in student.page.url
    teacher.page.reload()
    teacher.ready().button("Reveal").click()
    expect(student["banner-words"]).to_have_text(f"Tal como predijiste: Late. {said}")
    assert (student.text("streaming-first"), teacher.text("streaming-first")) == ("703 ms",) * 2
    teacher.button("Open the vote").click()
    vote(student, 0)
    teacher.button("Reveal").click()
    expect(teacher["earlier-votes"]).to_have_text(["0", "1"])
    expect(teacher["banner-words"]).to_contain_text(said)


def test_a_new_tab_of_the_teachers_has_the_answer_and_another_run_has_no_tally(
    room, teacher, phone, visit
):
    student = phone()
    ask(teacher.open("reply_tokens=9"), "When?", ["Soon", "Late"], 1, "Because.")
    teacher.button("Open the vote").click()
    vote(student, 0)
    teacher.page.close()
    again = visit(room.url, alone=True)
    again.page.goto(room.teachers_url)
    again.ready().button("Vote again").click()
    expect(student["vote-status"]).to_contain_text("Vote again")
    vote(student, 1)
    again.button("Reveal").click()
    expect(again["earlier-votes"]).to_have_text(["1", "0"])
    expect(student["banner-words"]).to_have_text("As you predicted: Late. Because.")
    expect(again["tallies"].locator(".right")).to_contain_text("Late")
    again.type("latency_ms", 400)
    ask(again, "When?", ["Soon", "Late"], 1, "Because.")
    run_to_the_end(again)
    expect(again["tallies"]).to_be_hidden()


def test_only_the_teachers_tab_controls_the_room_and_its_key_shows_nowhere(room, teacher, phone):
    assert teacher.page.url == f"{room.url}?projector=on"
    teacher.open("lesson=sooner").button("Share").click()
    assert teacher["share-link"].input_value() == f"{room.url}?lesson=sooner"
    assert room.key not in teacher.page.content() + teacher["share-snippet"].input_value()
    expect(teacher.button("Open the vote")).to_be_attached()
    for query in ("projector=on&lesson=sooner", "lesson=sooner#teacher=guess"):
        other = phone(query)
        expect(other.button("Run it")).to_be_visible()
        expect(other.button("Open the vote")).to_be_hidden()
    expect(other.frame.get_by_role("alert")).to_contain_text("from an earlier class")
    other.page.goto(f"{room.url}?lesson=sooner#teacher={room.key}")
    expect(other.button("Open the vote")).to_be_visible()
    assert room.key not in other.page.url


@contextmanager
def wifi(url):
    """A relay to the room. While `up` is clear it swallows all that comes, as dead Wi-Fi does."""
    up = threading.Event()
    up.set()

    def carry(source, target):
        with suppress(OSError), source, target:
            while (data := source.recv(65536)) and up.is_set():
                target.sendall(data)
            while data:
                data = source.recv(65536)

    def serve(listener):
        with suppress(OSError):
            while True:
                near = listener.accept()[0]
                far = socket.create_connection(("127.0.0.1", urlsplit(url).port))
                for ends in ((near, far.dup()), (far, near.dup())):
                    threading.Thread(target=carry, args=ends, daemon=True).start()

    with socket.create_server(("127.0.0.1", 0)) as listener:
        threading.Thread(target=serve, args=[listener], daemon=True).start()
        yield f"http://127.0.0.1:{listener.getsockname()[1]}/", up


def test_a_vote_that_is_cast_in_a_wifi_drop_counts_once(room, teacher, phone, complaints):
    with wifi(room.url) as (url, up):
        student = phone(url=url)
        teacher.open("lesson=thinking").button("Open the vote").click()
        vote(student, 0)
        up.clear()
        student["choice"].nth(2).click()
        expect(student["vote-status"]).to_contain_text("no connection", timeout=10_000)
        up.set()
        expect(student["vote-status"]).to_contain_text("Your vote is in", timeout=30_000)

        up.clear()
        student["choice"].nth(1).click()
        teacher.button("Reveal").click()
        expect(teacher["votes"]).to_have_text(["0", "0", "1"])
        up.set()
        expect(student["vote-status"]).to_contain_text("not counted", timeout=30_000)
        expect(student["banner-words"]).to_contain_text("As you predicted", timeout=15_000)
    complaints[:] = [each for each in complaints if "WebSocket" not in each]


def test_a_phone_that_kept_an_earlier_classs_page_gets_the_new_one(visit, tmp_path, complaints):
    with classroom(tmp_path) as earlier:
        student = visit(earlier.url, alone=True).open()
    with classroom(tmp_path, "--port", urlsplit(earlier.url).port, "--latency-ms", 400):
        expect(student["network-delay"]).to_have_text("delay 400 ms", timeout=15_000)
    complaints[:] = [each for each in complaints if "WebSocket" not in each]


@pytest.mark.parametrize("second", [2, None])
def test_a_students_first_vote_is_the_prediction_that_is_kept(teacher, phone, second):
    student = phone()
    teacher.open("lesson=sooner&speed=8").button("Open the vote").click()
    vote(student, 1)
    vote(student, 0)
    teacher.button("Vote again").click()
    expect(teacher["vote-status"]).to_have_text("Vote 2")
    expect(student["vote-status"]).to_contain_text("Vote again")
    if second:
        vote(student, second)
    teacher.button("Reveal").click()
    expect(student["banner"].get_by_text("Copy my predictions")).to_be_visible(timeout=15_000)
    expect(student.frame.locator("[data-ref=predictions-list] b")).to_have_text(
        [re.compile("I predicted “Streaming”. The answer was")]
    )


def test_a_reload_in_the_revealed_run_plays_on_to_the_answer(teacher):
    teacher.open("lesson=sooner").button("Open the vote").click()
    teacher.button("Reveal").click()
    expect(teacher.button("Pause")).to_be_visible()
    teacher.page.reload()
    right = teacher.ready()["tallies"].locator(".right")
    expect(right).to_contain_text("Neither: a tie", timeout=15_000)
