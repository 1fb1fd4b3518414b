"""The time that a crawl has been played for, less any time that the player was away."""

from collections.abc import Callable
from time import monotonic

IDLE_SECONDS = 60  # After this many seconds of silence the player is taken to be away.


class Clock:
    def __init__(self, seconds: float = 0, now: Callable[[], float] = monotonic) -> None:
        self._counted = seconds
        self._now = now
        self._last_seen = now()

    @property
    def seconds(self) -> int:
        return int(self._total())

    @property
    def running(self) -> bool:
        return self._now() - self._last_seen < IDLE_SECONDS

    def touch(self) -> None:
        """Note that the player is still here."""
        self._counted = self._total()
        self._last_seen = self._now()

    def _total(self) -> float:
        return self._counted + min(self._now() - self._last_seen, IDLE_SECONDS)


def minutes(seconds: int) -> str:
    return f"{seconds // 60}:{seconds % 60:02}"
