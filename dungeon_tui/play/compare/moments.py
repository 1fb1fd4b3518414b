"""One moment, three ways: staged at a table or in a room, so that the odds and the dice are the rules' own."""

from fractions import Fraction

from dungeon_tui.analysis.odds import Odds
from dungeon_tui.chance import Stream
from dungeon_tui.play.compare.terms import Terms
from dungeon_tui.play.narration import narrate
from dungeon_tui.play.rulebook import rules_of
from dungeon_tui.play.table.opening import new_table
from dungeon_tui.play.table.preview import preview
from dungeon_tui.play.table.queries import obey
from dungeon_tui.play.table.seating import Seating
from dungeon_tui.play.table.table import Table
from dungeon_tui.rules.core.crawl import Crawl, Game
from dungeon_tui.rules.core.dungeon import ENTRANCE, Dungeon, Role, Room
from dungeon_tui.rules.core.frozen import frozen
from dungeon_tui.rules.core.house import departures
from dungeon_tui.rules.core.progress import Progress, Stage
from dungeon_tui.rules.core.steps import Choice, Now
from dungeon_tui.rules.core.views import Card, Entry, Stake
from dungeon_tui.rules.registry import RULESETS, Listing
from dungeon_tui.storage import content
from dungeon_tui.storage.content import Rule
from dungeon_tui.storage.moments import stagings
from dungeon_tui.storage.packs import Stock

Chances = tuple[tuple[Stake, Fraction], ...]

# What a mean leaves unsaid. The only mean that the rules give is the crawler's `dmg`.
MEAN_NOTE = "capped at the foe's HP"

_TRAP = Room(role=Role.HAZARD, name="The trap", text="", id=1, depth=1, lane=0)
_DOOR = Room(role=Role.ENTRANCE, name="", text="", id=ENTRANCE, depth=0, lane=0, exits=(_TRAP.id,))


@frozen
class Moment:
    how: str
    rule: Rule
    cast: tuple[Card, ...]
    odds: Chances
    played: tuple[Entry, ...] = ()


def titles() -> list[str]:
    return list(stagings(RULESETS[0]))


def moment(terms: Terms, listing: Listing, title: str, *, played: bool = False) -> Moment:
    """Before the dice, or `played` once with fresh ones and any offers declined, as the odds assume."""
    staging, house = stagings(listing)[title], departures(terms.houses[listing])
    # Packs are left out, as one might rename what the staging names.
    table = new_table(listing, title, house, stock=Stock(terms.stock.difficulty))
    for line in staging.set_up:
        obey(table, line)
    before = table.seating
    odds, entries, after = _at_the_table(table, staging.lines) if staging.lines else _in_a_hazard(before, table.seed)
    how = next((staging.how_with[setting] for setting in house if setting in staging.how_with), staging.how)
    rule = next(rule for rule in rules_of(listing) if rule.id == staging.rule)
    if played:
        return Moment(how, rule, tuple(after.board.cards), odds, tuple(entries))
    return Moment(how, rule, tuple(before.board.cards), odds)


def _at_the_table(table: Table, lines: tuple[str, ...]) -> tuple[Chances, list[Entry], Seating]:
    seen, entries = preview(table, lines[0]), list[Entry]()
    assert seen.odds, seen.refusal
    odds = tuple(zip(seen.stakes, seen.odds.chances(), strict=True))
    for line in lines:
        if obey(table, line).ok:
            while table.asking:
                obey(table, "pass")
            entries += table.latest.entries
    return odds, entries, table.seating


def _in_a_hazard(party: Seating, seed: str) -> tuple[Chances, list[Entry], Seating]:
    """A table has no traps of its own. The odds are the first hero's, and play goes on until the room is done."""
    crawl, dice = Crawl(party.ruleset, party.book, Dungeon("", "", (_DOOR, _TRAP))), Stream(seed, "dice")
    game = Game(party.state, Progress(Stage.FORK))
    doors = crawl.pending(game)
    assert isinstance(doors, Choice)
    game, _ = crawl.advance(game, doors.legal[0], dice.roll)
    odds: Chances = ()
    entries: list[Entry] = []
    while game.progress.stage is Stage.ROOM and isinstance(choice := crawl.pending(game), Choice):
        if not odds:
            stakes = choice.default.caption(crawl.book, game.state).stakes
            chances = Odds(crawl.ruleset, Now(crawl.book, game.state), choice.default, stakes).chances()
            odds = tuple(zip(stakes, chances, strict=True))
        game, events = crawl.advance(game, choice.default, dice.roll)
        narrate(entries, events, content.prose(party.listing), seed)
    return odds, entries, Seating(party.listing, party.book, game.state, ())
