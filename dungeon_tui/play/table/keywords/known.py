"""Every keyword, by the topic that `help` lists it under."""

from dungeon_tui.play.table.keywords import dice, dungeon, foes, general, harm_and_gear, party_moves, records, sheets
from dungeon_tui.play.table.keywords.help_text import Topics, help_lines, help_words
from dungeon_tui.play.table.keywords.keyword import Keyword
from dungeon_tui.play.table.table import Reply

_HELP = Keyword(
    "help [WORD]",
    "this list, or one line with an example",
    answer=lambda table, given: Reply(tuple(help_lines(table.snapshot, _TOPICS, given.text))),
    complete=lambda snapshot, words, begun: [] if words else help_words(snapshot, _TOPICS),
)
_TOPICS: Topics = {
    "Heroes and sheets": sheets.KEYWORDS,
    "Harm and belongings": harm_and_gear.KEYWORDS,
    "Foes": foes.KEYWORDS,
    "Rooms": dungeon.KEYWORDS,
    "Rounds and offers": party_moves.KEYWORDS,
    "Dice": dice.KEYWORDS,
    "The players and the record": records.KEYWORDS,
    "Slips, rules and the table": (*general.KEYWORDS, _HELP),
}

KEYWORDS = {keyword.name: keyword for keywords in _TOPICS.values() for keyword in keywords}
