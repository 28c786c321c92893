"""The classroom server's votes, over real sockets."""

import asyncio
import csv
import io
import json
import signal
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

import psutil
import pytest
from tornado.httpclient import AsyncHTTPClient, HTTPClientError, HTTPRequest
from tornado.websocket import WebSocketClosedError, websocket_connect

from tests.support.counts import some
from tests.support.room import Socket, classroom
from widgets.hosts.classroom import room as limits
from widgets.hosts.classroom.tally_file import TallyFile

QUESTION = {
    "do": "open",
    "keys": "question=Q",
    "text": '=HYPERLINK("x"), ¿qué?',
    "choices": ["+1 s", "-1 s", "@none\nof them"],
    "right": 1,
    "answer": "c2VjcmV0",
}


def run(story):
    with ThreadPoolExecutor(1) as thread:  # Playwright may have this thread's event loop
        return thread.submit(asyncio.run, asyncio.wait_for(story, 60)).result()


@pytest.fixture(scope="module")
def room(tmp_path_factory):
    with classroom(tmp_path_factory.mktemp("room")) as served:
        yield served


async def open_vote(room, **changes):
    teacher, _ = await Socket.join(room.url, "teacher", room.key)
    await teacher.connection.write_message(json.dumps(QUESTION | changes))
    await teacher.connection.write_message(json.dumps({"do": "download"}))
    await teacher.hear_until(lambda state: "csv" in state)
    return teacher, (await teacher.ask(do="hello"))["vote"]["id"]


async def pick(room, device, vote_id, choice):
    phone, _ = await Socket.join(room.url, device)
    return phone, await phone.ask(do="pick", vote_id=vote_id, choice=choice)


async def reveal(teacher):
    await teacher.connection.write_message(json.dumps({"do": "reveal"}))
    return (await teacher.hear_until(lambda state: "tallies" in state["vote"]))["vote"]


def test_a_device_counts_once_and_nothing_is_told_before_reveal(room):
    async def story():
        teacher, vote = await open_vote(room, text="once")
        for device, choice in (("a", 0), ("a", 2), ("b", 2), ("c", 1)):
            phone, state = await pick(room, device, vote, choice)
            assert state["mine"] == choice
            assert state["vote"] == {"id": vote, "keys": "question=Q", "round": 1, "stage": "open"}
            assert "teacher" not in state
        assert (await pick(room, "d", "an earlier vote", 0))[1]["mine"] is None
        counted = await teacher.hear_until(lambda state: state["teacher"]["voted"] == 3)
        assert "tallies" not in counted["vote"]
        revealed = await reveal(teacher)
        assert (revealed["tallies"], revealed["answer"]) == ([[0, 1, 2]], "c2VjcmV0")
        assert (await phone.hear_until(lambda state: "tallies" in state["vote"]))[
            "vote"
        ] == revealed
        late = (await pick(room, "a", vote, 0))[1]
        assert (late["mine"], late["vote"]["tallies"]) == (2, [[0, 1, 2]])

        teacher, second = await open_vote(room, text="once")
        await pick(room, "a", second, 1)
        assert (await reveal(teacher))["tallies"] == [[0, 1, 2], [0, 1, 0]]

    run(story())


@pytest.mark.parametrize(
    "message",
    [
        *(json.dumps({"do": action}) for action in ("reveal", "withdraw", "download", "join")),
        json.dumps(QUESTION),
        *("", "[]", "null", "{", '{"do": "pick"}', "[" * 20_000, b"\xff"),
        *(f'{{"do": "pick", "vote_id": "ID", "choice": {c}}}' for c in (3, -1, "true", 0.0, '"0"')),
        " " * (limits.MOST_MESSAGE_BYTES + 1) + '{"do": "hello"}',
    ],
    ids=lambda message: repr(message)[:60],
)
def test_a_phone_that_sends_anything_else_is_cut_off_and_changes_nothing(room, message):
    async def story():
        teacher, vote = await open_vote(room)
        phone, _ = await Socket.join(room.url, "a", key=room.key[:-1])
        is_bytes = isinstance(message, bytes)
        sent = message if is_bytes else message.replace("ID", vote)
        await phone.connection.write_message(sent, binary=is_bytes)
        assert await phone.hear_until(lambda _: False) is None
        assert phone.connection.close_code in (1008, 1009)
        state = await teacher.ask(do="hello")
        assert (state["vote"]["id"], state["vote"]["stage"]) == (vote, "open")
        assert state["teacher"]["voted"] == 0

    run(story())


def test_a_flood_is_cut_off_at_the_stated_rate(room):
    async def story():
        phone, _ = await Socket.join(room.url, "a")
        with suppress(WebSocketClosedError):
            for _ in range(200):
                await phone.connection.write_message('{"do": "hello"}')
        answers = 0
        while await phone.hear():
            answers += 1
        assert limits.MESSAGES_AT_ONCE - 1 <= answers < 100
        assert "10 messages a second" in phone.connection.close_reason

    run(story())


def test_the_key_is_long_and_in_no_page_and_another_site_gets_no_socket(room):
    async def story():
        page = await AsyncHTTPClient().fetch(room.url)
        assert len(room.key) >= 22 and room.key.encode() not in page.body
        request = HTTPRequest(f"ws{room.url[4:]}room", headers={"Origin": "http://other.example"})
        with pytest.raises(HTTPClientError, match="403"):
            await websocket_connect(request)

    run(story())


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGKILL])
def test_the_tallies_outlast_the_server_and_their_text_stays_text(tmp_path, ending):
    async def story(room):
        teacher, vote = await open_vote(room)
        for device, choice in (("first-phone", 1), ("second-phone", 1), ("third-phone", 2)):
            await pick(room, device, vote, choice)
        await teacher.hear_until(lambda state: state["teacher"]["voted"] == 3)
        await teacher.connection.write_message(json.dumps({"do": "download"}))
        return (await teacher.hear_until(lambda state: "csv" in state))["csv"]

    with classroom(tmp_path) as room:
        assert list(tmp_path.iterdir()) == []
        downloaded = run(story(room))
        room.process.send_signal(ending)
        said = room.process.stdout.read()
    (file,) = tmp_path.iterdir()
    assert file.read_bytes() == downloaded.encode()
    assert (str(file) in said, "Traceback" in said) == (ending == signal.SIGINT, False)
    head, *rows = csv.reader(io.StringIO(file.read_text("utf-8-sig")))
    assert head == ["opened", "question", "round", "choice", "right", "votes"]
    assert [row[1:] for row in rows] == [
        [f"'{QUESTION['text']}", "1", f"'{choice}", right, votes]
        for choice, right, votes in zip(
            QUESTION["choices"], ("no", "yes", "no"), "021", strict=True
        )
    ]


@pytest.mark.parametrize("has_a_home", [True, False])
def test_tallies_that_cannot_be_written_go_home_and_are_printed(
    tmp_path_factory, monkeypatch, capsys, has_a_home
):
    folder, home = tmp_path_factory.mktemp("class"), tmp_path_factory.mktemp("home")
    monkeypatch.chdir(folder)
    monkeypatch.setattr(Path, "home", lambda: home if has_a_home else folder)
    tallies = TallyFile()
    folder.rmdir()
    folder.write_text("a file, where the folder was")
    for text in ("a,1", "a,2"):
        tallies.save(text)
    tallies.report()
    warning, printed, *_ = capsys.readouterr().out.splitlines()
    assert ("cannot be written" in warning, printed) == (True, "a,2")
    assert [file.read_text() for file in home.iterdir()] == ["a,2"] * has_a_home


@pytest.mark.parametrize("ending", [signal.SIGTERM, signal.SIGHUP])
def test_a_vote_that_was_just_confirmed_outlasts_a_signal(tmp_path, ending):
    async def story(room):
        _, vote = await open_vote(room)
        await pick(room, "phone", vote, 1)
        room.process.stdout.close()  # as a closed terminal is
        room.process.send_signal(ending)

    with classroom(tmp_path) as room:
        run(story(room))
        room.process.wait()
    (file,) = tmp_path.iterdir()
    assert ",yes,1" in file.read_text("utf-8-sig")


@pytest.mark.parametrize(("limit", "voters"), some([("-Sn 256", 300), ("-n 256", 207)]))
def test_300_students_are_all_served_under_a_limit_of_256_open_files(tmp_path, limit, voters):
    async def story(room):
        teacher, vote = await open_vote(room)
        client = AsyncHTTPClient(max_clients=300)

        async def student(number):
            page = await client.fetch(room.url, request_timeout=50)
            with suppress(HTTPClientError):
                return len(page.body), await pick(room, str(number), vote, 0)
            return len(page.body), None

        students = await asyncio.gather(*map(student, range(300)))
        assert min(size for size, _ in students) > 1e6
        counted = sum(voted is not None for _, voted in students)
        assert (await reveal(teacher))["tallies"] == [[counted, 0, 0]]
        assert voters <= counted <= voters + 16
        assert psutil.Process(room.process.pid).cpu_percent(0.5) < 50

    with classroom(tmp_path, before=f"ulimit {limit}") as room:
        run(story(room))
        room.process.send_signal(signal.SIGINT)
        assert "Traceback" not in room.process.stdout.read()
