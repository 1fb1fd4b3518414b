"""Simple Dungeon Crawler. C1 to C22 and CA1 onward in these modules are the entries of its rulebook."""

from dungeon_tui.rules.crawler.ruleset import SimpleDungeonCrawler

RULESET = SimpleDungeonCrawler()
