"""Five-Minute Party at a real table, with a game master."""

from dungeon_tui.rules.five_minute.table.sheets import FiveMinuteTable

TABLE_RULES = FiveMinuteTable()
