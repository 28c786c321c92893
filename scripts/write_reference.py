"""Rewrites the tables in `docs/settings.md` from the settings' declarations."""

import re
from pathlib import Path

from sim.scenario import Scenario
from sim.settings import Settings
from widgets.state.display import Display

PAGE = Path(__file__).resolve().parent.parent / "docs" / "settings.md"


def table(group: type[Settings]) -> str:
    rows = ["| Name | Default | Allowed | Meaning |", "|---|---|---|---|"]
    for name, setting in group.declared().items():
        default = "" if setting.default is None else f"`{setting.as_text(setting.default)}`"
        rows.append(f"| `{name}` | {default} | {setting.allowed} | {setting.doc} |")
    return "\n".join(rows)


def with_tables(text: str) -> str:
    for group in (Scenario, Display):
        marker = f"<!-- {group.__name__} -->\n"
        text = re.sub(rf"{marker}(\|.*\n)*", f"{marker}{table(group)}\n", text)
    return text


if __name__ == "__main__":
    PAGE.write_text(with_tables(PAGE.read_text("utf-8")), "utf-8")
