"""A Moment is one situation, such as a sword blow, shown under each ruleset.

It is staged at a table or in a room, so that its odds and its dice come from the rules themselves.
"""

from fractions import Fraction

from attrs import frozen

from dungeon_tui.analysis.odds import Odds
from dungeon_tui.play.common.narration import narrate
from dungeon_tui.play.common.rulebook import rules_of
from dungeon_tui.play.compare.comparison import Comparison
from dungeon_tui.play.table.dispatch import run_line
from dungeon_tui.play.table.opening import new_table
from dungeon_tui.play.table.preview import preview
from dungeon_tui.play.table.snapshot import TableSnapshot
from dungeon_tui.play.table.table import Table
from dungeon_tui.random_stream import RandomStream
from dungeon_tui.rules.core.crawl import Crawl, CrawlState
from dungeon_tui.rules.core.dungeon import ENTRANCE, Dungeon, Role, Room
from dungeon_tui.rules.core.house_rules import house_settings
from dungeon_tui.rules.core.progress import Progress, Stage
from dungeon_tui.rules.core.steps import Choice, StepContext
from dungeon_tui.rules.core.views import Card, LogEntry, Stake
from dungeon_tui.rules.registry import RULESETS, RulesetInfo
from dungeon_tui.storage.packs.content_set import ContentSet
from dungeon_tui.storage.shipped import content
from dungeon_tui.storage.shipped.content import Rule
from dungeon_tui.storage.shipped.moments import moment_scripts

Chances = tuple[tuple[Stake, Fraction], ...]

# This is shown beside a mean. The only mean that the rules give is the crawler's `dmg`.
MEAN_NOTE = "capped at the foe's HP"

_TRAP = Room(role=Role.HAZARD, name="The trap", text="", id=1, depth=1, lane=0)
_DOOR = Room(role=Role.ENTRANCE, name="", text="", id=ENTRANCE, depth=0, lane=0, exits=(_TRAP.id,))


@frozen
class Moment:
    how: str
    rule: Rule
    cast: tuple[Card, ...]
    odds: Chances
    played: tuple[LogEntry, ...] = ()


def titles() -> list[str]:
    """The titles of every ruleset's Moments, each once."""
    return list(dict.fromkeys(title for ruleset_info in RULESETS for title in moment_scripts(ruleset_info)))


def moment(comparison: Comparison, ruleset_info: RulesetInfo, title: str, *, played: bool = False) -> Moment:
    """The Moment before any dice, or else `played` once. Offers are declined, as the odds assume.

    The ruleset must have a Moment of this title.
    """
    script = moment_scripts(ruleset_info)[title]
    house = house_settings(comparison.houses[ruleset_info])
    # Packs are left out, as one might rename what the script names.
    table = new_table(ruleset_info, title, house, content_set=ContentSet(comparison.content_set.difficulty))
    for line in script.set_up:
        run_line(table, line)
    before = table.snapshot
    if script.lines:
        odds, entries, after = _play_at_table(table, script.lines)
    else:
        odds, entries, after = _play_in_hazard(before, table.seed)
    how = next((script.how_with[setting] for setting in house if setting in script.how_with), script.how)
    rule = next(rule for rule in rules_of(ruleset_info) if rule.id == script.rule)
    if played:
        return Moment(how, rule, tuple(after.board.cards), odds, tuple(entries))
    return Moment(how, rule, tuple(before.board.cards), odds)


def _play_at_table(table: Table, lines: tuple[str, ...]) -> tuple[Chances, list[LogEntry], TableSnapshot]:
    previewed = preview(table, lines[0])
    assert previewed.odds, previewed.refusal
    odds = tuple(zip(previewed.stakes, previewed.odds.chances(), strict=True))
    entries: list[LogEntry] = []
    for line in lines:
        if run_line(table, line).ok:
            while table.asking:
                run_line(table, "pass")
            entries += table.latest.entries
    return odds, entries, table.snapshot


def _play_in_hazard(party: TableSnapshot, seed: str) -> tuple[Chances, list[LogEntry], TableSnapshot]:
    """A table has no traps of its own. The odds are the first hero's, and play goes on until the room is done."""
    crawl = Crawl(party.ruleset, party.book, Dungeon("", "", (_DOOR, _TRAP)))
    dice = RandomStream(seed, "dice")
    game = CrawlState(party.state, Progress(Stage.FORK))
    doors = crawl.pending(game)
    assert isinstance(doors, Choice)
    game, _ = crawl.advance(game, doors.legal[0], dice.roll)
    odds: Chances = ()
    entries: list[LogEntry] = []
    while game.progress.stage is Stage.ROOM and isinstance(choice := crawl.pending(game), Choice):
        if not odds:
            stakes = choice.default.caption(crawl.book, game.state).stakes
            chances = Odds(crawl.ruleset, StepContext(crawl.book, game.state), choice.default, stakes).chances()
            odds = tuple(zip(stakes, chances, strict=True))
        game, events = crawl.advance(game, choice.default, dice.roll)
        entries += narrate(events, content.prose(party.ruleset_info))
    return odds, entries, TableSnapshot(party.ruleset_info, party.book, game.state, ())
