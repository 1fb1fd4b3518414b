"""Looking things up in the rulebooks."""

from collections.abc import Iterable

from dungeon_tui.rules.core.views import Entry
from dungeon_tui.rules.registry import Listing
from dungeon_tui.storage import content
from dungeon_tui.storage.content import Rule


def rules_of(listing: Listing) -> list[Rule]:
    return [*content.rulebook(listing.id).entries, *content.rulebook(content.SHARED).entries]


def search(rules: list[Rule], query: str) -> list[Rule]:
    """The rules that hold every word of the query, those with them in their id or title first."""
    words = query.casefold().split()

    def holds(*texts: str) -> bool:
        return all(word in " ".join(texts).casefold() for word in words)

    if by_id := [rule for rule in rules if [rule.id.casefold()] == words]:
        return by_id
    found = [rule for rule in rules if holds(rule.id, rule.title, *map(" ".join, rule.parts))]
    return sorted(found, key=lambda rule: not holds(rule.id, rule.title))


def cited(listing: Listing, entries: Iterable[Entry]) -> list[Rule]:
    """The rules behind these entries, in the order that they came into play."""
    known = {rule.id: rule for rule in rules_of(listing)}
    return [known[rule] for rule in dict.fromkeys(rule for entry in entries for rule in entry.rules) if rule in known]


def lines(rule: Rule) -> list[str]:
    return [f"{rule.id} {rule.title}", *(f"  {kind}: {text}" for kind, text in rule.parts)]
