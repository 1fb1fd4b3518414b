"""Five-Minute Party. F1 to F14 in these modules are the entries of its rulebook."""

from dungeon_tui.rules.five_minute.ruleset import FiveMinuteParty

RULESET = FiveMinuteParty()
