"""Every word that this ruleset's effects may be written with. Importing the two modules adds their words."""

from dungeon_tui.rules.crawler.moments import WORDS
from dungeon_tui.rules.crawler.vocabulary import conditions, outcomes

__all__ = ["WORDS", "conditions", "outcomes"]
