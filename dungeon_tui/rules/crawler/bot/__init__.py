"""Sensible play, for simulations and the coach. Importing the three `_scores` modules registers their functions."""

from dungeon_tui.rules.crawler.bot import attack_scores, party_scores, spell_scores
from dungeon_tui.rules.crawler.bot.policy import CrawlerBot

__all__ = ["BOT", "attack_scores", "party_scores", "spell_scores"]

BOT = CrawlerBot()
