"""The latest players' view of a table, whether or not it is open."""

from pathlib import Path

from dungeon_tui.play.players.view import PlayersView
from dungeon_tui.play.watching.finding import find_table, kept_tables
from dungeon_tui.play.watching.reading import SaveReader
from dungeon_tui.rules.core.errors import RefusedError
from dungeon_tui.storage.files.toml import LARGEST_FILE

POLL_SECONDS = 0.1

# The players read these, so they quote nothing from the file.
GONE = "The table's file is gone. This is how it last stood."
UNREADABLE = "The table's file cannot be read just now. This is how it last stood."

Stamp = tuple[int, int, int]


def _stamp(path: Path) -> Stamp | None:
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_ino, status.st_size, status.st_mtime_ns


class Follower:
    view: PlayersView
    trouble = ""  # why the view may be out of date

    def __init__(self, name: str | None) -> None:
        """With no `name`, it follows the table that was played last."""
        self._path = find_table(name)
        self._reader = SaveReader()
        self._seen: object = _stamp(self._path)
        self.view = self._read()

    def refresh(self) -> bool:
        """Whether the `view` or the `trouble` has changed. While the table is idle, this costs one `stat`."""
        stamp = _stamp(self._path)
        seen = stamp or ("no file", _stamp(self._path.parent))
        if seen == self._seen:
            return False
        self._seen = seen
        before = self.view, self.trouble
        if stamp is None and not self._find_again():
            self.trouble = GONE
        else:
            try:
                self.view, self.trouble = self._read(), ""
            except RefusedError:
                self.trouble = UNREADABLE
        return (self.view, self.trouble) != before

    def _find_again(self) -> bool:
        renamed = next((table.path for table in kept_tables() if table.seed == self._reader.seed), None)
        self._path = renamed or self._path
        return renamed is not None

    def _read(self) -> PlayersView:
        """A table writes over its older files, so one that was replaced while it was being read is read again."""
        while True:
            stamp = _stamp(self._path)
            if stamp and stamp[1] > LARGEST_FILE:
                raise RefusedError(f"{self._path}: larger than the limit of {LARGEST_FILE // 2**20} MB")
            try:
                data = self._path.read_bytes()
            except OSError as error:
                raise RefusedError(f"{self._path}: {error.strerror or error}") from error
            if _stamp(self._path) == stamp:
                return self._reader.view(self._path, data)
