import re
import shlex
import shutil

import pytest

from scripts import write_types
from scripts.write_reference import PAGE, with_tables
from sim import ASSETS, InputError, sweeps
from sim.recordings.record.endpoint import Endpoint
from tests.support.processes import ROOT
from tokenlanes.cli import build_parser
from tokenlanes.commands import picture, record
from tokenlanes.commands.flags import Choosing, Listening
from widgets.state.page_state import PageState

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
COMMANDS = [
    command
    for page in PAGES
    for command in re.findall(
        r"^tokenlanes (.*)", page.read_text("utf-8").replace("\\\n", ""), re.M
    )
]


def test_the_settings_tables_are_up_to_date():
    text = PAGE.read_text("utf-8")
    assert text == with_tables(text), "Run scripts/write_reference.py."


def test_the_scripts_types_are_up_to_date():
    assert write_types.FILE.read_text("utf-8") == write_types.declarations(), "Run write_types.py."


def check_command(command):
    """Parses a command, and reads each of its values as the command would."""
    flags = build_parser().parse_args(shlex.split(command.split(" > ")[0], comments=True))
    typed = vars(flags)
    for group in (Listening, Choosing, picture.Size):
        group.from_text(typed)
    if flags.run is record.run:
        record.Limits.from_text(typed)
        if flags.model:
            Endpoint.at(*flags.source, flags.model, flags.api)
    else:
        state = PageState.from_text({k: v for k, v in typed.items() if v != "fr.toml"})
        sweeps.grid(state.scenario, [*map(sweeps.read_axis, typed.get("axes", []))])


@pytest.mark.parametrize("command", COMMANDS)
def test_commands_in_the_docs_have_flags_and_values_that_are_allowed(command):
    check_command(command)


@pytest.mark.parametrize(
    "command",
    [
        "simulate --latency-ms banana",
        "sweep --vary seed=1:2",
        "picture a.png --width 1",
        "--port x",
    ],
)
def test_that_check_can_fail(command):
    with pytest.raises(InputError):
        check_command(command)


def test_the_python_in_the_docs_runs_and_gives_the_numbers_in_its_comments(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copy(ASSETS / "recordings" / "real_stall.json", "sky.json")
    text = "".join(page.read_text("utf-8") for page in PAGES)
    names, claims = {}, []
    for code in re.findall(r"```python\n(.*?)```", text, re.S):
        exec(code, names)
        for expression, value in re.findall(r"^(\S.*?) +# ([\d.]+)$", code, re.M):
            claims.append((eval(expression, names), float(value)))
    assert claims
    assert [got for got, _ in claims] == [claimed for _, claimed in claims]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_between_pages_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []
