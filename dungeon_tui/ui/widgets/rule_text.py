"""Rulebook entries as styled lines."""

from collections.abc import Iterable

from textual.content import Content

from dungeon_tui.storage.shipped.content import Rule
from dungeon_tui.ui.theme import FOCUS, styled
from dungeon_tui.ui.widgets.lines import BLANK, hanging, wrap

PART_STYLES = {"Written": "$success", "Ruling": "$warning", "Addition": "$secondary", "House rule": "$accent"}


def rule_lines(rules: Iterable[Rule], width: int) -> list[Content]:
    lines = []
    for rule in rules:
        lines += wrap(styled(f"{rule.id}  {rule.title}", FOCUS), width)
        for kind, text in rule.parts:
            lines += hanging(styled(kind, PART_STYLES[kind]), text, 12, width)
        lines.append(BLANK)
    return lines[:-1]
