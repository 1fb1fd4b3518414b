"""The conditions and outcomes that this game's effects are written with. Importing a module adds its words."""

from dungeon_tui.rules.might_mind_music.moments import WORDS
from dungeon_tui.rules.might_mind_music.vocabulary import conditions, outcomes

__all__ = ["WORDS", "conditions", "outcomes"]
