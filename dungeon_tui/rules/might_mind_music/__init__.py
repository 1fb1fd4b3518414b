"""Might, Mind & Music.

Comments cite its rulebook: M1 to M19 are the written rules, and MA1 onward are our additions. It calls a foe an NPC.
"""

from dungeon_tui.rules.might_mind_music.ruleset import MightMindMusic

RULESET = MightMindMusic()
