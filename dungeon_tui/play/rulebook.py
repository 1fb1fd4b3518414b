"""Looking things up in the rulebooks."""

from collections.abc import Iterable

from dungeon_tui.play.session import Session
from dungeon_tui.rules.registry import Listing
from dungeon_tui.storage import content
from dungeon_tui.storage.content import Rule


def rules_of(listing: Listing) -> list[Rule]:
    return [*content.rulebook(listing.id).entries, *content.rulebook(content.SHARED).entries]


def search(rules: Iterable[Rule], query: str) -> list[Rule]:
    """The rules that hold every word of the query, those with them in their id or title first."""
    words = query.casefold().split()

    def holds(*texts: str) -> bool:
        return all(word in " ".join(texts).casefold() for word in words)

    found = [rule for rule in rules if holds(rule.id, rule.title, *map(" ".join, rule.parts))]
    return sorted(found, key=lambda rule: not holds(rule.id, rule.title))


def why(session: Session) -> list[Rule]:
    """The rules behind the last thing that happened, in the order that they came into play."""
    known = {rule.id: rule for rule in rules_of(session.listing)}
    cited = dict.fromkeys(rule for entry in session.latest for rule in entry.rules)
    return [known[rule] for rule in cited if rule in known]
