"""Five-Minute Party, the smallest ruleset: one d6, and one hit point for each hero.

Read `book.py` and `state.py` first, and then `written/attack.py`. Ids such as F6 (a written rule) and FA3 (an addition
of ours) name the entries of its rulebook, which is in `docs/five-minute.md`.
"""

from dungeon_tui.rules.five_minute.ruleset import FiveMinuteParty

RULESET = FiveMinuteParty()
