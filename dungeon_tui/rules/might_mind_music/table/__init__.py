"""Might, Mind & Music at a real table."""

from dungeon_tui.rules.might_mind_music.table.sheets import MightMindMusicTable

TABLE_RULES = MightMindMusicTable()
