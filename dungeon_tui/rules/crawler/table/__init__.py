"""Simple Dungeon Crawler at a real table."""

from dungeon_tui.rules.crawler.table.sheets import CrawlerTable

TABLE_RULES = CrawlerTable()
