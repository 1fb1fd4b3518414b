"""Opening a save of either kind: locking it, and offering the one before it if it is damaged."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TypeVar

from dungeon_tui.play.common.shell_commands import resume_command
from dungeon_tui.rules.core.errors import RefusedError
from dungeon_tui.storage.files.atomic_write import previous_of
from dungeon_tui.storage.user import save_files
from dungeon_tui.storage.user.save_files import SaveFile

T = TypeVar("T")


class DamagedSaveError(RefusedError):
    """A save that cannot be read. `previous` is the save before it, if that one can be read and so resumed."""

    def __init__(self, cause: str, previous: Path | None) -> None:
        if previous:
            how = "choose Continue on the title screen" if save_files.is_visitor() else resume_command(previous)
            super().__init__(f"{cause}. It is left as it is; to go on from the save before it: {how}")
        else:
            super().__init__(cause)
        self.cause = cause
        self.previous = previous


@contextmanager
def locking(path: Path) -> Iterator[SaveFile]:
    """Lock a save before it is read. The lock is released if the block refuses the save, and is otherwise kept."""
    file = SaveFile(path)
    try:
        yield file
    except RefusedError:
        file.close()
        raise


def read_or_offer_previous(path: Path, read: Callable[[Path], T]) -> T:
    """Return `read(path)`. If that refuses the file, raise DamagedSaveError."""
    try:
        return read(path)
    except RefusedError as refusal:
        previous = previous_of(Path(os.path.realpath(path)))
        raise DamagedSaveError(str(refusal), previous if _can_read(previous, read) else None) from refusal


def _can_read(path: Path, read: Callable[[Path], object]) -> bool:
    try:
        read(path)
    except RefusedError:
        return False
    return True
