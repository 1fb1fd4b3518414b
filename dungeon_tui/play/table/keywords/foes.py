"""Bringing foes to the table."""

from dungeon_tui.play.table.foes import staging, stat_blocks
from dungeon_tui.play.table.keywords.keyword import Arguments, Keyword, complete_setting
from dungeon_tui.play.table.sheets import joining
from dungeon_tui.play.table.snapshot import TableSnapshot
from dungeon_tui.play.table.syntax.words import quoted, unquoted
from dungeon_tui.play.table.table import Reply, Table
from dungeon_tui.rules.core.table_rules import Side

DANGER_SECONDS = 1.5


def _complete_foe(snapshot: TableSnapshot, words: list[str], begun: str) -> list[str]:
    kinds = list(snapshot.table_rules.kinds(snapshot.book, Side.FOE))
    fields = complete_setting(snapshot.table_rules.fields(snapshot.book, Side.FOE), begun)
    if not words:  # The name comes first, but a foe is likely to be named after its kind.
        return kinds
    return [*kinds, *fields] if len(words) == 1 else fields


def _danger(table: Table, given: Arguments) -> Reply:
    from dungeon_tui.play.table.foes.forecast import FightForecast  # It needs the bots, which a table can open without.

    forecast = FightForecast(table.snapshot)
    if not given.works_on:
        forecast.work_for(DANGER_SECONDS)
    return Reply(forecast.lines(working=given.works_on), forecast=forecast)


KEYWORDS = (
    Keyword(
        "foe NAME [KIND] [x3] [field=value…]",
        "add foes, known or made up",
        read=lambda snapshot, given: joining.join(snapshot, Side.FOE, list(given.words)),
        complete=_complete_foe,
    ),
    Keyword(
        "stage NAME [KIND] [x3] [field=…]",
        "as foe, but out of sight until fight",
        read=lambda snapshot, given: staging.stage(snapshot, list(given.words)),
        complete=_complete_foe,
    ),
    Keyword(
        "fight [NAME…]",
        "bring on the staged foes, or just these",
        read=lambda snapshot, given: staging.fight(snapshot, list(given.words)),
        complete=lambda snapshot, words, begun: [quoted(name) for name in snapshot.staged_names if name not in words],
    ),
    Keyword("danger", "play the fight out, for the odds of winning", answer=_danger),
    Keyword(
        "bestiary [WORD]",
        "stat blocks, by name, kin or trait",
        answer=lambda table, given: Reply(tuple(stat_blocks.look_up(table.snapshot, unquoted(given.text)))),
        complete=lambda snapshot, words, begun: [] if words else stat_blocks.search_words(snapshot),
    ),
)
