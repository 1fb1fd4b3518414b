"""Where saves are kept. Each crawl has a file of its own, so a new one never costs an unfinished one."""

import os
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


def latest() -> Path | None:
    """The unfinished crawl that was played last."""
    saves = (path for path in (home() / "saves").glob("*.toml") if path.is_file())
    return max(saves, key=lambda path: (path.stat().st_mtime_ns, path.name), default=None)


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

    def write(self, text: str) -> None:
        """All or nothing: the old save stands until the new one is whole on disk."""
        self.path.parent.mkdir(parents=True, exist_ok=True)
        draft = self.path.with_name(f".{self.path.name}.part")
        try:
            with draft.open("w", encoding="utf-8", newline="\n") as stream:
                stream.write(text)
                stream.flush()
                os.fsync(stream.fileno())
            draft.replace(self.path)
        finally:
            draft.unlink(missing_ok=True)

    def retire(self) -> None:
        """Move a finished crawl out of `latest`'s way. A file that the player keeps elsewhere stays where it is."""
        if self.path.parent == Path(os.path.realpath(home() / "saves")):
            (home() / "finished").mkdir(exist_ok=True)
            self.path = self.path.replace(home() / "finished" / self.path.name)

    def close(self) -> None:
        with suppress(OSError):
            self._lock.release()
