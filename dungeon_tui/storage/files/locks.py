"""Locks that stop two running copies of the game from writing one file."""

from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from filelock import BaseFileLock


def file_lock(path: Path, timeout: float) -> "BaseFileLock":
    """A lock that any thread may release. Acquiring it raises TimeoutError if another copy keeps it that long."""
    from filelock import FileLock  # It is slow to import, and nothing is locked before the first screen.

    return FileLock(path, timeout=timeout, thread_local=False)
