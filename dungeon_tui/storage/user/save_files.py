"""Where saves are kept. Each crawl has a file of its own, so a new one never costs an unfinished one."""

import os
import re
import time
from collections.abc import Callable
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from threading import Thread
from typing import TYPE_CHECKING

from platformdirs import user_data_path

from dungeon_tui.rules.core.errors import RefusedError
from dungeon_tui.rules.core.names import name_key
from dungeon_tui.storage.files import toml
from dungeon_tui.storage.files.atomic_write import SaveWriter, previous_of, write_synced
from dungeon_tui.storage.files.locks import file_lock

if TYPE_CHECKING:
    from filelock import BaseFileLock

VISITOR = "DUNGEON_TUI_VISITOR"  # set in the environment of a game that `serve` has started

Text = str | tuple[bytes, ...]  # or its UTF-8 in parts, so that those which have not changed need not be written


def home() -> Path:
    chosen = os.environ.get("DUNGEON_TUI_HOME")
    if not chosen:
        return user_data_path("dungeon-tui", appauthor=False)
    return Path(os.path.expanduser(chosen))  # noqa: PTH111, as Path's raises for a ~name that is nobody's


def is_visitor() -> bool:
    """Whether the player is in a browser, on another computer than the game's files."""
    return bool(os.environ.get(VISITOR))


def _resolved(path: Path) -> Path:
    """The path with its links followed. A visitor's paths stay relative, which hides the host's folders."""
    return path if is_visitor() else Path(os.path.realpath(path))


def is_file(path: Path) -> bool:
    """`Path.is_file` raises in a folder that is closed to the player."""
    return os.path.isfile(path)  # noqa: PTH113


def files(folder: str, start: str = "") -> list[Path]:
    """The TOML files in one of the home's folders whose names begin with `start`, newest first."""
    written = {}
    with suppress(OSError):
        for path in (home() / folder).glob(f"{start or '[!.]'}*.toml"):
            with suppress(OSError):  # another copy of the game may be moving it
                if path.is_file():
                    written[path] = path.stat().st_mtime_ns, path.name
    return sorted(written, key=written.__getitem__, reverse=True)


def recent() -> list[Path]:
    """The tables and unfinished crawls, most recently played first."""
    return files("saves")


def latest() -> Path | None:
    return next(iter(recent()), None)


def table_path(name: str) -> Path:
    """Names that differ only in case or in the shape of an apostrophe are one table.

    An older save is filed under its apostrophes as they were typed, so that spelling is looked for first.
    """
    key = name_key(name)
    older = map(_path_for_spelling, (name.casefold(), key, key.replace("'", "’")))
    return next(filter(is_file, older), _path_for_spelling(key))


def _path_for_spelling(name: str) -> Path:
    """The hash tells apart names that a file name could not."""
    readable = re.sub("[^a-z0-9]+", "-", name).strip("-")
    return home() / "saves" / f"table-{readable}-{sha256(name.encode()).hexdigest()[:6]}.toml"


def write_whole(path: Path, text: str) -> None:
    """All or nothing: the old file stands until the new one is whole on disk."""
    path = _resolved(path)  # a link stays a link
    draft = path.with_name(f".{path.name}.{os.getpid()}.part")
    try:
        write_synced(draft, [text.encode()])
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


class SaveFile:
    """A save, held by this copy of the game until it is closed. A failure to write it never stops play.

    Line mode calls `keep`, which returns once the save is on disk. A screen must not wait for the disk, so it calls
    `write_later` after each action, `flush` just after it has painted that action, and `close` on the way out.

    `error` says what went wrong with the last write that has ended, and is what those methods return.
    """

    def __init__(self, path: Path, *, unique: bool = False) -> None:
        """A `unique` path is new and random, so no other copy can open it yet, and it is locked on its first write."""
        self.error = ""
        self._lock: BaseFileLock | None = None
        self._waiting: tuple[Callable[[], Text], bool] | None = None
        self._writing: Thread | None = None
        self._set_path(_resolved(path))
        if not unique:
            with suppress(OSError):  # with nowhere to write, the first autosave gives the warning
                self._lock = _lock(self.path)

    @classmethod
    def new(cls, ruleset: str, *, lead: str = "") -> "SaveFile":
        name = f"{lead or time.strftime('%Y%m%d-%H%M%S')}-{ruleset}-{os.urandom(3).hex()}.toml"
        return cls(home() / "saves" / name, unique=True)

    @property
    def is_latest(self) -> bool:
        newest = latest()
        return newest is not None and _resolved(newest) == self.path

    def keep(self, text: Text, *, finished: bool = False) -> str:
        """Write the save now. A finished crawl moves to `finished/`, where Continue does not look."""
        self._waiting = None
        self._finish_writing()
        self._write(text, finished, None)
        return self.error

    def write_later(self, make_text: Callable[[], Text], *, finished: bool = False) -> str:
        """`make_text` must not read anything that play will change.

        Any earlier save is finished first, so a kill can lose this action but never the one before.
        """
        self._finish_writing()
        self._waiting = make_text, finished
        return self.error

    def flush(self, warn: Callable[[str], object] | None = None) -> str:
        """Start writing the waiting save on a thread. If that fails, that thread calls `warn` with the cause."""
        if self._waiting:
            (make_text, finished), self._waiting = self._waiting, None
            self._writing = Thread(target=self._write, args=(make_text(), finished, warn))
            self._writing.start()
        return self.error

    def move(self, path: Path, *, taken: str) -> None:
        self._finish_writing()
        if not self._is_in_saves_folder or path.name == self.path.name:
            return
        if is_file(path):
            raise RefusedError(taken)
        new = SaveFile(path)
        with suppress(OSError):  # there may be nothing to move yet; the next save writes it either way
            self.path.replace(new.path)
            previous_of(self.path).replace(previous_of(new.path))
        self.close()
        self._set_path(new.path)
        self._lock = new._lock

    def close(self) -> str:
        self._finish_writing()
        self._writer.discard_spare()
        lock, self._lock = self._lock, None
        if lock:
            with suppress(OSError):
                lock.release()
        return self.error

    @property
    def _is_in_saves_folder(self) -> bool:
        """A file that the player keeps elsewhere is never moved."""
        return self.path.parent == _resolved(home() / "saves")

    def _set_path(self, path: Path) -> None:
        self.path, self._writer = path, SaveWriter(path)

    def _finish_writing(self) -> None:
        if self._writing:
            self._writing.join()
        if self._waiting:
            (make_text, finished), self._waiting = self._waiting, None
            self._write(make_text(), finished, None)

    def _write(self, text: Text, finished: bool, warn: Callable[[str], object] | None) -> None:
        try:
            with suppress(OSError):  # a save that can be written matters more than a lock that cannot
                self._lock = self._lock or _lock(self.path)
            parts = (text.encode(),) if isinstance(text, str) else text
            if sum(map(len, parts)) > toml.LARGEST_FILE:  # it could never be opened again
                raise RefusedError(f"{self.path}: larger than the limit of {toml.LARGEST_FILE // 2**20} MB")
            self._writer.write(parts)
            if finished and self._is_in_saves_folder:
                (home() / "finished").mkdir(exist_ok=True)
                previous = previous_of(self.path)
                self._set_path(self.path.replace(home() / "finished" / self.path.name))
                previous.unlink(missing_ok=True)
            self.error = ""
        except OSError as error:
            self.error = f"Cannot save in {self.path.parent}: {error.strerror or error}."
        except RefusedError as refusal:
            self.error = f"Cannot save {refusal}."
        if self.error and warn:
            warn(self.error)


def _lock(path: Path) -> "BaseFileLock":
    # The name is case-folded, because disks on Windows and macOS take a name in any letter case.
    name = sha256(os.fsencode(str(path).casefold())).hexdigest()[:16]
    lock = file_lock(home() / "locks" / name, timeout=0)
    try:
        lock.acquire()
    except TimeoutError:
        raise RefusedError(f"{path}: open in another copy of the game") from None
    return lock
