"""The settings in force while the game runs. Trouble with their file never stops play."""

from collections.abc import Callable
from typing import Any

from attrs import evolve

from dungeon_tui.rules.core.errors import RefusedError
from dungeon_tui.storage.user import settings
from dungeon_tui.storage.user.settings import Settings


class Preferences:
    """`trouble` is for the front end to show. Changes that cannot be written hold until the game is closed."""

    def __init__(self) -> None:
        self.trouble = ""
        try:
            self.settings = settings.read()
        except RefusedError as refusal:
            self.settings = Settings()
            self.trouble = f"{refusal}. It is left as it is, and the usual settings apply."
        self.seen_tips = set(self.settings.tips_seen)

    @property
    def typed_dice(self) -> bool:
        return self.settings.dice == "typed"

    def set(self, **changes: Any) -> None:
        self._change(lambda old: evolve(old, **changes))

    def save_seen_tips(self) -> None:
        """Save which tips have been given. A failure to do so is not worth a warning."""
        if self.seen_tips - set(self.settings.tips_seen):
            trouble = self.trouble
            self._change(lambda old: evolve(old, tips_seen=tuple(sorted({*old.tips_seen, *self.seen_tips}))))
            self.trouble = trouble

    def forget_tips(self) -> None:
        self.seen_tips.clear()
        self.set(tips=True, tips_seen=())

    def _change(self, change: Callable[[Settings], Settings]) -> None:
        self.settings = change(self.settings)
        try:
            settings.update(change)
        except RefusedError as refusal:
            self.trouble = f"Not kept: {refusal}."
