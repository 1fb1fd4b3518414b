"""Looking things up in the rulebooks."""

from collections.abc import Iterable

from attrs import frozen

from dungeon_tui.play.common import bestiary, book_entries
from dungeon_tui.play.common.search_query import SearchQuery
from dungeon_tui.rules.core.protocols import BookLike
from dungeon_tui.rules.core.views import LogEntry
from dungeon_tui.rules.registry import RULESETS, RulesetInfo
from dungeon_tui.storage.shipped import content
from dungeon_tui.storage.shipped.content import Rule


@frozen
class SearchResult:
    rules: list[Rule]
    remark: str = ""  # This is what to say when there are no rules to show.

    def lines(self) -> list[str]:
        return lines_of_all(self.rules) or [self.remark]


def rules_of(ruleset_info: RulesetInfo) -> list[Rule]:
    return [*content.rulebook(ruleset_info.id).entries, *content.rulebook(content.SHARED).entries]


def search(rules: list[Rule], query: str) -> list[Rule]:
    """The rules that hold every word of the query, those with them in their id or title first."""
    wanted = SearchQuery(query)
    if by_id := [rule for rule in rules if wanted.is_exactly(rule.id)]:
        return by_id
    found = [rule for rule in rules if wanted.is_in(" ".join(lines(rule)))]
    return sorted(found, key=lambda rule: not wanted.is_in(f"{rule.id} {rule.title}"))


def look_up(ruleset_info: RulesetInfo, query: str, book: BookLike | None = None) -> SearchResult:
    """The rules, foes, relics and the like that a query means. `book` is the one in play, which a pack may change."""
    if rules := _matches(ruleset_info, query, book):
        return SearchResult(rules)
    others = [other.title for other in RULESETS if other != ruleset_info and _matches(other, query, None)]
    if len(others) == 1:
        return SearchResult([], f"No rule of {ruleset_info.title} mentions that, but the rulebook of {others[0]} does.")
    if others:
        books = " and of ".join(others)
        return SearchResult([], f"No rule of {ruleset_info.title} mentions that, but the rulebooks of {books} do.")
    return SearchResult([], "No rule mentions that.")


def _matches(ruleset_info: RulesetInfo, query: str, book: BookLike | None) -> list[Rule]:
    wanted = SearchQuery(query)
    rules = search(rules_of(ruleset_info), query)
    if any(wanted.is_exactly(rule.id) for rule in rules):
        return rules
    book = book or content.book(ruleset_info)
    additions = book_entries.entries(book)
    if not wanted.words:
        return [*rules, *additions]
    if whole_kind := [entry for entry in additions if wanted.is_exactly(entry.id)]:
        # `relics` brings the rule about them, and then every one, ahead of the rules that only mention them.
        about = [rule for rule in rules if wanted.is_in(rule.title)]
        return [*about, *whole_kind, *(rule for rule in rules if rule not in about)]
    rules += search(additions, query)
    foes = [bestiary.entry(ruleset_info, book, key) for key, foe in book.foes.items() if wanted.could_name(foe.name)]

    def closeness(rule: Rule) -> tuple[bool, bool]:
        return wanted.is_exactly(rule.title), wanted.is_in(rule.title)

    return sorted([*rules, *foes], key=closeness, reverse=True)


def cited(ruleset_info: RulesetInfo, entries: Iterable[LogEntry]) -> list[Rule]:
    """The rules behind these entries, in the order that they came into play."""
    known = {rule.id: rule for rule in rules_of(ruleset_info)}
    rule_ids = dict.fromkeys(rule_id for entry in entries for rule_id in entry.rules)
    return [known[rule_id] for rule_id in rule_ids if rule_id in known]


def lines_of_all(rules: Iterable[Rule]) -> list[str]:
    return [line for rule in rules for line in lines(rule)]


def lines(rule: Rule) -> list[str]:
    return [f"{rule.id} {rule.title}", *(f"  {kind}: {text}" for kind, text in rule.parts)]
