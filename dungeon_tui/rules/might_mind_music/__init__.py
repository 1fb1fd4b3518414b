"""Might, Mind & Music. M1 to M19 in these modules, and MA1 onward, are the entries of its rulebook."""

from dungeon_tui.rules.might_mind_music.ruleset import MightMindMusic

RULESET = MightMindMusic()
