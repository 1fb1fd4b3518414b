"""A ruleset's `handout.toml`, and what it comes to at one table."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from attrs import field, frozen

from dungeon_tui.play.table.snapshot import TableSnapshot
from dungeon_tui.rules.core.house_rules import house_settings
from dungeon_tui.rules.core.table_rules import PARTY
from dungeon_tui.storage.shipped.parts import load_part


@frozen(kw_only=True)
class CardRule:
    """Its texts may name values of the `book`, as in `{book.dark.melee}`."""

    rule: str  # the id of the rulebook's entry that says more
    title: str
    written: str = ""
    ruling: str = ""
    addition: str = ""
    house: dict[str, str] = field(factory=dict)  # what takes the ruling's place under a setting such as `fog=round`
    needs: str = ""  # a field of the party's sheet, without which the rule is not in play


@frozen(kw_only=True)
class HandoutWords:
    sheet: dict[str, str] = field(factory=dict)
    sheet_by_house: dict[str, dict[str, str]] = field(factory=dict)
    card: tuple[CardRule, ...] = ()


class PrintedRule(NamedTuple):
    id: str
    title: str
    parts: list[tuple[str, str]]  # each kind of statement, with its text


@cache
def handout_words(ruleset: str) -> HandoutWords:
    return load_part(ruleset, "handout", HandoutWords)


def sheet_words(snapshot: TableSnapshot) -> dict[str, str]:
    handout = handout_words(snapshot.ruleset_info.id)
    words = dict(handout.sheet)
    for setting in house_settings(snapshot.state.house):
        words |= handout.sheet_by_house.get(setting, {})
    return words


def card_rules(snapshot: TableSnapshot) -> Iterator[PrintedRule]:
    settings, supplies = house_settings(snapshot.state.house), snapshot.sheet(PARTY)
    for rule in handout_words(snapshot.ruleset_info.id).card:
        if not rule.needs or rule.needs in supplies:
            house = [("house rule", text) for setting, text in rule.house.items() if setting in settings]
            parts = [("written", rule.written), *(house or [("ruling", rule.ruling)]), ("addition", rule.addition)]
            filled_in = [(kind, text.format(book=snapshot.book)) for kind, text in parts if text]
            yield PrintedRule(rule.rule, rule.title, filled_in)
