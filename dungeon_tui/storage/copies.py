"""A save on disk: the present copy, the one before it, and the draft that will be the next."""

import os
import shutil
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from dungeon_tui.rules.core.frozen import frozen

PREVIOUS = ".previous"
WORTH_REUSING = 2**17  # bytes; with less in common, writing afresh costs no more


def previous_of(path: Path) -> Path:
    return path.parent / (path.name + PREVIOUS)


def write_synced(path: Path, parts: Sequence[bytes], start: int = 0) -> None:
    """Whatever the file has before `start` stays."""
    with path.open("r+b" if start else "wb") as stream:
        stream.seek(start)
        stream.writelines(parts)
        stream.truncate()
        stream.flush()
        os.fsync(stream.fileno())


def _sync_folder(folder: Path) -> None:
    with suppress(OSError):  # Windows cannot open a folder
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def _stamp(path: Path) -> tuple[int, ...]:
    status = path.stat()
    return status.st_size, status.st_mtime_ns, status.st_nlink


@frozen
class _Written:
    parts: Sequence[bytes] = ()
    stamp: tuple[int, ...] = ()


class Copies:
    """The present copy is whole at every moment, and is only ever replaced by a single rename.

    A long table's save begins just as the previous copy does, so that file becomes the draft and only its end is
    written. That is what keeps the cost of a line apart from the length of the log.
    """

    def __init__(self, path: Path) -> None:
        self._path, self._previous = path, previous_of(path)
        self._draft = path.parent / f".{path.name}.part"
        self._last = self._before = _Written()

    def write(self, parts: Sequence[bytes]) -> None:
        self._path.parent.mkdir(parents=True, exist_ok=True)
        before, self._before = self._before, _Written()
        try:
            shared = self._reuse(before, parts)
            write_synced(self._draft, parts[shared:], sum(map(len, parts[:shared])))
            written = _Written(parts, _stamp(self._draft))
            self._set_aside()
            self._draft.replace(self._path)
        finally:
            self._draft.unlink(missing_ok=True)
        self._before, self._last = self._last, written

    def _reuse(self, before: _Written, parts: Sequence[bytes]) -> int:
        """How many parts the draft has already: none, unless the previous copy is just as it was written."""
        pairs = list(zip(before.parts, parts, strict=False))
        shared = next((at for at, (old, new) in enumerate(pairs) if old != new), len(pairs))
        with suppress(OSError):
            if sum(map(len, parts[:shared])) >= WORTH_REUSING and _stamp(self._previous) == before.stamp:
                self._previous.replace(self._draft)
                _sync_folder(self._path.parent)  # or after a power cut the draft might still go by the save's name
                return shared
        return 0

    def _set_aside(self) -> None:
        """A second name, since a rename would leave a moment with no save. Failing at it must not stop the save."""
        with suppress(OSError):
            self._previous.unlink(missing_ok=True)
            try:
                self._previous.hardlink_to(self._path)
            except OSError:  # a memory stick has no hard links
                shutil.copyfile(self._path, self._previous)
