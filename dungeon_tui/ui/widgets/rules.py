"""Rulebook entries as lines."""

from collections.abc import Iterable

from textual.content import Content

from dungeon_tui.storage.shipped.content import Rule
from dungeon_tui.ui.theme import FOCUS, ink
from dungeon_tui.ui.widgets.drawn import BLANK, beside, wrap

KINDS = {"Written": "$success", "Ruling": "$warning", "Addition": "$secondary", "House rule": "$accent"}


def hanging(label: Content, text: str, indent: int, width: int) -> list[Content]:
    return beside([label], indent, wrap(ink(text.replace("`", "")), width - indent))


def rule_lines(rules: Iterable[Rule], width: int) -> list[Content]:
    lines = []
    for rule in rules:
        lines += wrap(ink(f"{rule.id}  {rule.title}", FOCUS), width)
        for kind, text in rule.parts:
            lines += hanging(ink(kind, KINDS[kind]), text, 12, width)
        lines.append(BLANK)
    return lines[:-1]
