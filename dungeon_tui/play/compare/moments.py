"""One moment, three ways: staged at a table, so that the odds and the dice are the rules' own."""

from fractions import Fraction

from dungeon_tui.play.compare.terms import Terms
from dungeon_tui.play.rulebook import cited
from dungeon_tui.play.table.opening import new_table
from dungeon_tui.play.table.preview import preview
from dungeon_tui.play.table.queries import obey
from dungeon_tui.play.table.table import Table
from dungeon_tui.rules.core.frozen import frozen
from dungeon_tui.rules.core.house import departures
from dungeon_tui.rules.core.views import Card, Entry, Stake
from dungeon_tui.rules.registry import RULESETS, Listing
from dungeon_tui.storage import content
from dungeon_tui.storage.content import Rule


@frozen
class Moment:
    how: str
    rule: Rule
    cast: tuple[Card, ...]
    odds: tuple[tuple[Stake, Fraction], ...]
    played: tuple[Entry, ...] = ()


def titles() -> list[str]:
    return list(content.moments(RULESETS[0]))


def _staged(terms: Terms, listing: Listing, title: str) -> Table:
    """With the house rules in force, but the shipped book: a pack might rename what the staging names."""
    table = new_table(listing, title, departures(terms.houses[listing]))
    for line in content.moments(listing)[title].set_up:
        obey(table, line)
    return table


def moment(terms: Terms, listing: Listing, title: str, *, played: bool = False) -> Moment:
    """Before the dice, or `played` once with fresh ones and any offers declined, as the odds assume."""
    table, written = _staged(terms, listing, title), content.moments(listing)[title]
    seen, before = preview(table, written.line), table.seating.board
    assert seen.odds, seen.refusal
    odds = tuple(zip(seen.stakes, seen.odds.chances(), strict=True))
    obey(table, written.line)
    while table.asking:
        obey(table, "pass")
    entries = table.latest.entries
    cast = (table.seating.board if played else before).cards
    return Moment(written.how, cited(listing, entries)[0], tuple(cast), odds, entries if played else ())
