"""Simple Dungeon Crawler.

Comments cite the entries of `content/crawler/rulebook.toml`: C1 to C22 are written rules, and CA1 onward are additions.
"""

from dungeon_tui.rules.crawler.ruleset import SimpleDungeonCrawler

RULESET = SimpleDungeonCrawler()
