"""Each component's rules are in one style sheet."""

from collections import defaultdict

import tinycss2

from tests.support.processes import ROOT
from widgets.page import bundle

SHEETS = [path for path in (ROOT / "widgets").rglob("*.css") if path.stem != "essay"]
MODIFIERS = (".picked", ".streaming", ".buffered")


def selectors_in(rules):
    for rule in rules:
        if rule.type == "at-rule":
            yield from selectors_in(tinycss2.parse_rule_list(rule.content, True, True))
        else:
            outside_brackets = (token for token in rule.prelude if token.type != "function")
            yield from tinycss2.serialize(outside_brackets).split(",")


def styled_classes(path):
    """The first class of the element that each selector ends on."""
    for selector in selectors_in(tinycss2.parse_stylesheet(path.read_text("utf-8"), True, True)):
        last = selector.split()[-1]
        if last.startswith(".") and last not in MODIFIERS:
            yield tinycss2.parse_component_value_list(last)[1].value


def test_a_component_is_styled_in_one_sheet():
    sheets = defaultdict(set)
    for path in SHEETS:
        for name in styled_classes(path):
            sheets[name].add(path.stem)
    # A component may adjust a block from base.css, and a vote rearranges the banner.
    shared = {name: names for name, names in sheets.items() if len(names - {"vote"}) > 1}
    assert (len(sheets) > 150, sheets["stage"] - {"vote"}) == (True, {"stage"})
    assert {name: names for name, names in shared.items() if "base" not in names} == {}


def test_compacting_leaves_strings_and_selectors_alone():
    rule = 'a :is(b,\n c) { content: "x;  /* y */ {"; top: 0 !important }'
    sheet = f"/* a */ @media (a: 1) {{\n  {rule}\n}}"
    compact = '@media (a: 1){a :is(b,c){content:"x;  /* y */ {";top:0!important}}'
    assert bundle._compact_sheet(sheet) == compact
