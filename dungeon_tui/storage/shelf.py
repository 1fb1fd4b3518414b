"""Where saves are kept. Each crawl has a file of its own, so a new one never costs an unfinished one."""

import os
import re
import time
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from filelock import FileLock, Timeout
from platformdirs import user_data_path

from dungeon_tui.rules.core.refusal import RefusedError


def home() -> Path:
    chosen = os.environ.get("DUNGEON_TUI_HOME")
    return Path(chosen).expanduser() if chosen else user_data_path("dungeon-tui", appauthor=False)


def recent() -> list[Path]:
    """The tables and unfinished crawls, the one played last first."""
    saves = (path for path in (home() / "saves").glob("*.toml") if path.is_file())
    return sorted(saves, key=lambda path: (path.stat().st_mtime_ns, path.name), reverse=True)


def latest() -> Path | None:
    return next(iter(recent()), None)


def table_path(name: str) -> Path:
    """Names that differ only in case are one table. The hash tells apart those that a file name could not."""
    name = name.casefold()
    readable = re.sub("[^a-z0-9]+", "-", name).strip("-")
    return home() / "saves" / f"table-{readable}-{sha256(name.encode()).hexdigest()[:6]}.toml"


def write_whole(path: Path, text: str) -> None:
    """All or nothing: the old file stands until the new one is whole on disk."""
    draft = path.with_name(f".{path.name}.part")
    try:
        with draft.open("w", encoding="utf-8", newline="\n") as stream:
            stream.write(text)
            stream.flush()
            os.fsync(stream.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


class SaveFile:
    """A save, held by this copy of the game until it is closed."""

    def __init__(self, path: Path) -> None:
        self.path = Path(os.path.realpath(path))
        self._lock = FileLock(home() / "locks" / sha256(os.fsencode(self.path)).hexdigest()[:16], timeout=0)
        try:
            self._lock.acquire()
        except Timeout:
            raise RefusedError(f"{path}: open in another copy of the game") from None
        except OSError:
            pass  # with nowhere to write, the first autosave gives the warning

    @classmethod
    def new(cls, ruleset: str) -> "SaveFile":
        return cls(home() / "saves" / f"{time.strftime('%Y%m%d-%H%M%S')}-{ruleset}-{os.urandom(3).hex()}.toml")

    @property
    def is_latest(self) -> bool:
        newest = latest()
        return newest is not None and newest.resolve() == self.path

    @property
    def _on_the_shelf(self) -> bool:
        """A file that the player keeps elsewhere is never moved."""
        return self.path.parent == Path(os.path.realpath(home() / "saves"))

    def keep(self, text: str, *, finished: bool = False) -> str:
        """Write the save, and say what went wrong if that fails. A finished crawl moves out of `latest`'s way."""
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            write_whole(self.path, text)
            if finished and self._on_the_shelf:
                (home() / "finished").mkdir(exist_ok=True)
                self.path = self.path.replace(home() / "finished" / self.path.name)
        except OSError as error:
            return f"Cannot save in {self.path.parent}: {error.strerror or error}."
        return ""

    def move(self, path: Path, *, taken: str) -> None:
        if not self._on_the_shelf or path.name == self.path.name:
            return
        if path.is_file():
            raise RefusedError(taken)
        new = SaveFile(path)
        with suppress(OSError):  # there may be nothing to move yet; the next save writes it either way
            self.path.replace(new.path)
        self.close()
        self.path, self._lock = new.path, new._lock

    def close(self) -> None:
        with suppress(OSError):
            self._lock.release()
