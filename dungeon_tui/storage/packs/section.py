"""One section of a pack, merged over a book or the atlas."""

from collections.abc import Collection
from contextlib import suppress
from pathlib import Path
from typing import Any

from attrs import define, evolve, field, fields_dict, has

from dungeon_tui.rules.core.dice import Dice
from dungeon_tui.rules.core.pack_checks import (
    KeyPath,
    PackChecks,
)
from dungeon_tui.storage.files.serialization import key_path_text
from dungeon_tui.storage.packs.merging import Merger, TooManyProblemsError
from dungeon_tui.storage.packs.values import normal_id

HOUSE = "house"


@define
class Section:
    """A book or the atlas, as a pack's files change it in turn."""

    name: str
    pack_checks: PackChecks[Any]
    before: Any
    after: Any
    house: Any = None
    switches: list[str] = field(factory=list)
    mergers: list[tuple[Path, Merger]] = field(factory=list)
    changes: list[tuple[Path, Any]] = field(factory=list)

    def merge(self, file: Path, changes: Any) -> None:
        merger = Merger(self.pack_checks.limits)
        self.mergers.append((file, merger))
        if self.house and isinstance(changes, dict):
            for typed in [typed for typed in changes if normal_id(typed) == HOUSE]:
                self.house = merger.merge(type(self.house), self.house, changes.pop(typed), (HOUSE,))
            given = (str(key[1]) for key in merger.given if len(key) == 2)
            self.switches += [f"{name.replace('_', '-')}={getattr(self.house, name)}" for name in given]
        self.changes.append((file, changes))
        self.after = merger.merge(type(self.after), self.after, changes)

    def adopt(self, cast: Collection[str] = ()) -> None:
        """The `cast` are foes that an adventure puts in rooms of their own, and so need no band."""
        added: dict[str, dict[str, str]] = {}
        for _, merger in self.mergers:
            for key, original in merger.originals.items():
                if key[0] != "foes" or key[-1] not in cast:
                    added.setdefault(key_path_text(key[:-1]), {})[str(key[-1])] = original
        self.after = self.pack_checks.adopt(self.after, added)

    def drop_repeated_changes(self, shipped: Any) -> None:
        """Undo whatever changed only because the content had this pack in it already, as a reopened table's may.

        That happens when a `like` copies an entry that the pack went on to change.
        """
        if self.before != shipped:
            with suppress(TooManyProblemsError):  # A pack that builds on another may not fit the shipped content.
                once = self._merged_over(shipped)
                self.after = _without_repeats(self.before, self.after, once, self._merged_over(once))

    def _merged_over(self, base: Any) -> Any:
        trial = Section(self.name, self.pack_checks, base, base)
        for file, changes in self.changes:
            trial.merge(file, changes)
        trial.adopt()
        return trial.after

    def file_of(self, key: KeyPath) -> Path:
        """The last file to give this key, or else whatever is nearest above it."""
        above = (key[:length] for length in range(len(key), -1, -1))
        return next(file for part in above for file, merger in self.mergers[::-1] if part in merger.given)


def _without_repeats(before: Any, after: Any, once: Any, twice: Any) -> Any:
    """`after`, less each change from `before` that is just the change between merging a pack `once` and `twice`."""
    if before == once and after == twice:
        return before
    versions = before, after, once, twice
    if all(isinstance(version, dict) for version in versions):
        shared = before.keys() & after.keys() & once.keys() & twice.keys()
        return after | {key: _without_repeats(*(version[key] for version in versions)) for key in shared}
    if all(has(type(version)) for version in versions) and not isinstance(after, Dice):
        parts = {
            name: _without_repeats(*(getattr(version, name) for version in versions))
            for name in fields_dict(type(after))
        }
        return evolve(after, **parts)
    return after
