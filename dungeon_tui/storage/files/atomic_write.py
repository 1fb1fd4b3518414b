"""Writing a save so that a crash at any moment leaves it whole, with the save before it kept as a backup."""

import os
import shutil
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from attrs import frozen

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
    parts: Sequence[bytes]
    stamp: tuple[int, ...]


class SaveWriter:
    """The present and previous copies are whole at every moment, as each is only ever replaced by a single rename.

    A long table's save begins just as the earlier ones did. So when its previous copy is replaced, that file is kept
    as a hidden spare, and the next save rewrites only its end. A line then costs the same however long the log is.
    """

    def __init__(self, path: Path) -> None:
        self._path, self._previous = path, previous_of(path)
        self._draft = path.parent / f".{path.name}.part"
        self._spare = path.parent / f".{path.name}.spare"
        self._written: list[_Written] = []  # what the spare, the previous copy and the present one hold

    def write(self, parts: Sequence[bytes]) -> None:
        self._path.parent.mkdir(parents=True, exist_ok=True)
        # After a failure nobody knows what the files hold, so the list is put back only on success.
        earlier, self._written = self._written, []
        try:
            self._draft.unlink(missing_ok=True)
            shared = self._reuse_spare(earlier[0], parts) if len(earlier) == 3 else 0
            write_synced(self._draft, parts[shared:], sum(map(len, parts[:shared])))
            written = _Written(parts, _stamp(self._draft))
            self._keep_previous(with_spare=sum(map(len, parts)) >= WORTH_REUSING and len(parts) > 1)
            self._draft.replace(self._path)
        finally:
            self._draft.unlink(missing_ok=True)
        self._written = [*earlier[-2:], written]

    def discard_spare(self) -> None:
        with suppress(OSError):
            self._spare.unlink(missing_ok=True)

    def _reuse_spare(self, spare: _Written, parts: Sequence[bytes]) -> int:
        """Make the spare the draft if it is just as it was written, and give the number of parts that it has right."""
        pairs = list(zip(spare.parts, parts, strict=False))
        shared = next((at for at, (old, new) in enumerate(pairs) if old != new), len(pairs))
        with suppress(OSError):
            if sum(map(len, parts[:shared])) >= WORTH_REUSING and _stamp(self._spare) == spare.stamp:
                self._spare.replace(self._draft)
                _sync_folder(self._path.parent)  # or after a power cut the draft might still go by a save's name
                return shared
        return 0

    def _keep_previous(self, *, with_spare: bool) -> None:
        """Give the present copy a second name, as renaming it would leave a moment with no save.

        A failure here must not stop the save.
        """
        self.discard_spare()
        if with_spare:
            with suppress(OSError):
                self._spare.hardlink_to(self._previous)
        staged = self._path.parent / f".{self._previous.name}.part"
        with suppress(OSError):
            staged.unlink(missing_ok=True)
            try:
                staged.hardlink_to(self._path)
            except OSError:  # a memory stick has no hard links
                shutil.copyfile(self._path, staged)
            staged.replace(self._previous)
        with suppress(OSError):
            staged.unlink(missing_ok=True)
