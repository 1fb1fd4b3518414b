"""The time that a crawl has been played for, less any time that the player was away."""

from collections.abc import Callable
from time import monotonic

LONGEST_THINK = 60  # After this many seconds of silence the player is taken to be away.


class Clock:
    def __init__(self, seconds: float = 0, now: Callable[[], float] = monotonic) -> None:
        self._banked = seconds
        self._now = now
        self._touched = now()

    @property
    def seconds(self) -> int:
        return int(self._total())

    @property
    def running(self) -> bool:
        return self._now() - self._touched < LONGEST_THINK

    def touch(self) -> None:
        """Note that the player is still here."""
        self._banked = self._total()
        self._touched = self._now()

    def _total(self) -> float:
        return self._banked + min(self._now() - self._touched, LONGEST_THINK)


def minutes(seconds: int) -> str:
    return f"{seconds // 60}:{seconds % 60:02}"
