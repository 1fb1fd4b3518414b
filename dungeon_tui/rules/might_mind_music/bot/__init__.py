"""Sensible play, for simulations and hints."""

from dungeon_tui.rules.might_mind_music.bot.policy import MightMindMusicBot

BOT = MightMindMusicBot()
