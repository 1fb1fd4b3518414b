"""Sensible play, for simulations and for the coach's samples."""

from dungeon_tui.rules.five_minute.bot.policy import FiveMinuteBot

BOT = FiveMinuteBot()
