"""Simple Dungeon Crawler at a real table."""

from dungeon_tui.rules.crawler.table.sheets import CrawlerTable
from dungeon_tui.rules.crawler.table.traits import CrawlerTraits

TABLE_RULES = CrawlerTable()
TABLE_TRAITS = CrawlerTraits()
