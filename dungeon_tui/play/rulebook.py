"""Looking things up in the rulebooks."""

from collections.abc import Iterable
from typing import Any

from dungeon_tui.play import bestiary
from dungeon_tui.play.query import Query
from dungeon_tui.rules.core.frozen import frozen
from dungeon_tui.rules.core.views import Entry
from dungeon_tui.rules.registry import RULESETS, Listing
from dungeon_tui.storage import content
from dungeon_tui.storage.content import Rule


@frozen
class Found:
    rules: list[Rule]
    remark: str = ""  # This is what to say when there are no rules to show.


def rules_of(listing: Listing) -> list[Rule]:
    return [*content.rulebook(listing.id).entries, *content.rulebook(content.SHARED).entries]


def search(rules: list[Rule], query: str) -> list[Rule]:
    """The rules that hold every word of the query, those with them in their id or title first."""
    wanted = Query(query)
    if by_id := [rule for rule in rules if wanted.is_exactly(rule.id)]:
        return by_id
    found = [rule for rule in rules if wanted.is_in(" ".join(lines(rule)))]
    return sorted(found, key=lambda rule: not wanted.is_in(f"{rule.id} {rule.title}"))


def look_up(listing: Listing, query: str, book: Any = None) -> Found:
    """The rules and foes that a query means. `book` is the one in play, if a difficulty or a pack has changed it."""
    if rules := _matches(listing, query, book):
        return Found(rules)
    others = [other.title for other in RULESETS if other != listing and _matches(other, query, None)]
    if len(others) == 1:
        return Found([], f"No rule of {listing.title} mentions that, but the rulebook of {others[0]} does.")
    if others:
        books = " and of ".join(others)
        return Found([], f"No rule of {listing.title} mentions that, but the rulebooks of {books} do.")
    return Found([], "No rule mentions that.")


def _matches(listing: Listing, query: str, book: Any) -> list[Rule]:
    wanted, rules = Query(query), search(rules_of(listing), query)
    if not wanted.words or any(wanted.is_exactly(rule.id) for rule in rules):
        return rules
    book = book or content.book(listing)
    foes = [bestiary.entry(listing, book, key) for key, foe in book.foes.items() if wanted.names(foe.name)]

    def closeness(rule: Rule) -> tuple[bool, bool]:
        return wanted.is_exactly(rule.title), wanted.is_in(rule.title)

    return sorted([*rules, *foes], key=closeness, reverse=True)


def cited(listing: Listing, entries: Iterable[Entry]) -> list[Rule]:
    """The rules behind these entries, in the order that they came into play."""
    known = {rule.id: rule for rule in rules_of(listing)}
    return [known[rule] for rule in dict.fromkeys(rule for entry in entries for rule in entry.rules) if rule in known]


def lines(rule: Rule) -> list[str]:
    return [f"{rule.id} {rule.title}", *(f"  {kind}: {text}" for kind, text in rule.parts)]
