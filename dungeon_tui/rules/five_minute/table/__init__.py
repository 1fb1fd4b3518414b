"""Five-Minute Party at a real table, with a game master."""

from dungeon_tui.rules.five_minute.table.sheets import FiveMinuteTable
from dungeon_tui.rules.five_minute.table.traits import FiveMinuteTraits

TABLE_RULES = FiveMinuteTable()
TABLE_TRAITS = FiveMinuteTraits()
