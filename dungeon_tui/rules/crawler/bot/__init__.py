"""Sensible play, for simulations and the coach."""

from dungeon_tui.rules.crawler.bot.policy import CrawlerBot

BOT = CrawlerBot()
