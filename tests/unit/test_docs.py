import re
import shlex

import pytest

from scripts.write_reference import PAGE, with_tables
from tests.support.processes import ROOT
from tokenlanes.cli import build_parser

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


@pytest.mark.parametrize("command", COMMANDS)
def test_commands_in_the_docs_parse(command):
    words = shlex.split(command.split(" > ")[0], comments=True)
    assert callable(build_parser().parse_args(words).run)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_between_pages_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []
