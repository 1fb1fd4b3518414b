"""Entering real dice at the table with one key for each, without losing the start of any other line.

No letter is ever taken by itself, since any letter may begin a word. Coins have the left and right arrows instead.
"""

import re
from math import inf
from time import monotonic

from dungeon_tui.play.common.typed_faces import is_whole_face
from dungeon_tui.play.table.menus.card_menu import HEADS, TAILS
from dungeon_tui.play.table.pending_action import PendingAction
from dungeon_tui.play.table.preview import preview
from dungeon_tui.play.table.table import Table
from dungeon_tui.rules.core.steps import Choice, Roll

_COIN_KEYS = {"left": HEADS.line, "right": TAILS.line}
_HABIT_SECONDS = 0.4  # An Enter this soon after a face is a habit, since nobody can have read an offer yet.


class DiceKeys:
    def __init__(self, table: Table) -> None:
        self._table = table
        self._last_digit = ""  # the last key, if it was taken as a face
        self._action_before_digit: PendingAction | None = None
        self._line_open_until = 0.0

    def face_for(self, key: str) -> str:
        """The face that this key gives on an empty line, if it gives one."""
        question = self._table.asking
        if not isinstance(question, Roll):
            return ""
        if self._table.asks_for_coins:
            return _COIN_KEYS.get(key, "")
        return key if is_whole_face(key, question, coins=False) and not self._begins_a_name(key) else ""

    def note_face(self, face: str) -> None:
        self._last_digit = face if face.isdigit() else ""
        self._action_before_digit = self._table.pending_action
        self._line_open_until = max(self._line_open_until, monotonic() + _HABIT_SECONDS)

    @property
    def follows_a_digit(self) -> bool:
        """Whether the last key was a digit that was taken as a face, and that may yet prove to begin `2d6` or `10`."""
        return bool(self._last_digit)

    def note_space(self) -> None:
        """Faces with spaces between them are a line, however slowly it is typed, and Enter will end it."""
        self._last_digit = ""
        if isinstance(self._table.asking, Roll):
            self._line_open_until = inf

    @property
    def line_is_open(self) -> bool:
        """Whether an Enter now would only end a line of faces that have been taken already."""
        return monotonic() < self._line_open_until

    def note_other_key(self, typed: str) -> str:
        """Note a key that is no face, and that makes the line `typed`.

        If the last digit turns out to have begun `2d6` or `10`, it is taken back from the table and returned.
        """
        digit, self._line_open_until = self._last_digit, 0.0
        if typed.casefold() != "d":
            self._last_digit = ""
        if not digit or not self._continues_a_number(typed):
            return ""
        if not self._table.pending_action:
            self._table.undo()
        self._table.pending_action = self._action_before_digit
        self._table.save()
        return digit

    def _continues_a_number(self, typed: str) -> bool:
        if self._begins_a_name(typed):
            return False
        if typed.isdigit():
            return not isinstance(self._table.asking, Choice) and bool(preview(self._table, typed).refusal)
        return bool(re.fullmatch("[dD][0-9%]", typed))

    def _begins_a_name(self, typed: str) -> bool:
        return any(name.casefold().startswith(typed.casefold()) for name in self._table.snapshot.everyone)
