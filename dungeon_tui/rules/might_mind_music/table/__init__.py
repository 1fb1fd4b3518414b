"""Might, Mind & Music at a real table."""

from dungeon_tui.rules.might_mind_music.table.sheets import MightMindMusicTable
from dungeon_tui.rules.might_mind_music.table.traits import MightMindMusicTraits

TABLE_RULES = MightMindMusicTable()
TABLE_TRAITS = MightMindMusicTraits()
