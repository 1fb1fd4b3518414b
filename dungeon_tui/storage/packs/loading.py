"""Loading a pack: its sections are merged over the books, the atlas and the house switches. No code is run."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from attrs import define, evolve, field, fields_dict, frozen, has

from dungeon_tui.rules.core import atlas_checks
from dungeon_tui.rules.core.atlas import Atlas
from dungeon_tui.rules.core.dice import Dice
from dungeon_tui.rules.core.errors import RefusedError, unknown_name
from dungeon_tui.rules.core.pack_checks import (
    FEATURE,
    KIN,
    LOOK,
    ROOM_NAME,
    SPRITE,
    KeyPath,
    PackChecks,
    Problem,
    features,
    kins,
)
from dungeon_tui.rules.core.protocols import BookLike
from dungeon_tui.rules.registry import RULESETS, RulesetInfo
from dungeon_tui.storage.files import toml
from dungeon_tui.storage.files.serialization import key_path_text
from dungeon_tui.storage.packs import names, source_files
from dungeon_tui.storage.packs.content_set import ContentSet
from dungeon_tui.storage.packs.merging import MOST_PROBLEMS, Merger, TooManyProblemsError
from dungeon_tui.storage.packs.values import normal_id
from dungeon_tui.storage.shipped.art import art
from dungeon_tui.storage.shipped.content import SHARED

FORMAT = 1
HOUSE = "house"
_RULESETS_BY_NAME = {name: info for info in RULESETS for name in (info.id, *info.aliases)}


@frozen
class LoadedPack:
    """`content_set` is fit to play only if there are no `faults`."""

    content_set: ContentSet
    files: list[Path]
    faults: list[str]


@define
class _Section:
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

    def adopt(self) -> None:
        added: dict[str, dict[str, str]] = {}
        for _, merger in self.mergers:
            for key, original in merger.originals.items():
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
        trial = _Section(self.name, self.pack_checks, base, base)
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


@define
class PackReader:
    """Merges files over a content set, and gathers their faults."""

    content_set: ContentSet
    sections: dict[str, _Section] = field(factory=dict)
    faults: list[str] = field(factory=list)

    def fault(self, file: Path, key: KeyPath, text: str) -> None:
        self.faults.append(f"{file}: {key_path_text(key)}: {text}")
        if len(self.faults) >= MOST_PROBLEMS:
            raise TooManyProblemsError

    def read(self, file: Path) -> None:
        try:
            data = source_files.read(file, FORMAT)
        except RefusedError as refusal:
            self.faults.append(str(refusal))
            return
        self.merge(file, data)

    def merge(self, file: Path, data: dict[str, Any]) -> None:
        if not toml.has_format(file, data, FORMAT):
            self.fault(file, ("format",), f"a pack's file begins with format = {FORMAT}, without quotes")
        data.pop("format", None)
        for typed, changes in data.items():
            if not (section := self._section(normal_id(typed))):
                self.fault(file, (typed,), _misplaced(normal_id(typed)))
                continue
            try:
                section.merge(file, changes)
            finally:
                for problem in section.mergers[-1][1].problems:
                    self.fault(file, (section.name, *problem.key), problem.text)

    def _section(self, name: str) -> _Section | None:
        if ruleset_info := _RULESETS_BY_NAME.get(name):
            book, house = self.content_set.book(ruleset_info), ruleset_info.ruleset().house_type()
            return self.sections.setdefault(
                ruleset_info.id, _Section(ruleset_info.id, ruleset_info.pack_checks(), book, book, house)
            )
        if name == SHARED:
            atlas = self.content_set.atlas
            return self.sections.setdefault(name, _Section(name, atlas_checks.PACK_CHECKS, atlas, atlas))
        return None

    @property
    def atlas(self) -> Atlas:
        atlas: Atlas = self.sections[SHARED].after if SHARED in self.sections else self.content_set.atlas
        return atlas

    @property
    def books(self) -> dict[RulesetInfo, _Section]:
        return {_RULESETS_BY_NAME[name]: section for name, section in self.sections.items() if name != SHARED}

    def merged(self) -> ContentSet:
        content_set = self.content_set
        for ruleset_info, section in self.books.items():
            content_set = content_set.with_book(ruleset_info, section.after, section.switches)
        return evolve(content_set, atlas=self.atlas)

    def cross_check(self, section: _Section) -> None:
        section.adopt()
        shipped = ContentSet(self.content_set.difficulty)
        section.drop_repeated_changes(
            shipped.atlas if section.name == SHARED else shipped.book(_RULESETS_BY_NAME[section.name])
        )
        reported = {problem.key for _, merger in section.mergers for problem in merger.problems}
        for file, merger in section.mergers:
            for reference in merger.references:
                if reference.id not in (known := self._known(section, reference.of.among)):
                    reported.add(reference.key)
                    self.fault(
                        file, (section.name, *reference.key), str(unknown_name(reference.of.noun, reference.id, known))
                    )
        for problem in self._new_problems(section):
            # A problem that follows from a value already reported would only repeat that one.
            if not any(problem.key[:length] in reported for length in range(1, len(problem.key) + 1)):
                self.fault(section.file_of(problem.key), (section.name, *problem.key), problem.text)

    def _new_problems(self, section: _Section) -> Iterator[Problem]:
        """A table's own book may be from a release with other limits, and that is no fault of the pack's."""
        already = set(section.pack_checks.problems(section.before, self.content_set.atlas))
        beside = self.content_set.atlas if section.name == SHARED else self.atlas
        yield from (one for one in section.pack_checks.problems(section.after, beside) if one not in already)
        if section.name != SHARED:
            return
        for name, theme in self.atlas.themes.items():
            if not theme.look and name not in (looks := art().looks):
                yield Problem(("themes", name), f"lacks look; choose from {', '.join(looks)}")

    def _known(self, section: _Section, among: str) -> Iterable[str]:
        """The ids that a reference may name. A pack adds a kin or a feature by using it in a room and a book."""
        if among in (SPRITE, LOOK):
            return art().sprites if among == SPRITE else art().looks
        if among == ROOM_NAME:
            return [place.name for theme in self.atlas.themes.values() for place in theme.places]
        if among == FEATURE:
            books: list[BookLike] = [section.after for section in self.books.values()]
            grounds = (ground for book in books for ground in book.grounds)
            return [*features(self.content_set.atlas), *grounds]
        if among == KIN and section.name == SHARED:
            mergers = (merger for book in self.books.values() for _, merger in book.mergers)
            return [
                *kins(self.content_set.atlas),
                *(kin.id for merger in mergers for kin in merger.references if kin.of.among == KIN),
            ]
        known: Iterable[str] = kins(self.atlas) if among == KIN else getattr(section.after, among)
        return known


def add_packs(content_set: ContentSet, paths: Iterable[Path]) -> ContentSet:
    """Merge each pack in turn. The first that has a fault is refused."""
    for path in paths:
        pack = load_pack(path, content_set)
        if pack.faults:
            raise refusal_for(pack.faults)
        content_set = pack.content_set
    return content_set


def refusal_for(faults: list[str]) -> RefusedError:
    first, *others = faults
    more = f" (and {len(others)} more, which `dungeon-tui check` lists)" if others else ""
    return RefusedError(f"{first}{more}")


def load_pack(path: Path, content_set: ContentSet) -> LoadedPack:
    """A pack that the content set has already changes nothing."""
    pack, files, fingerprint = PackReader(content_set), [], ""
    try:
        path = names.corrected_path(path)
        for file in (files := source_files.files_in(names.resolve_shipped(path))):
            pack.read(file)
        fingerprint = "" if pack.faults else source_files.fingerprint(files)
        if fingerprint and fingerprint in content_set.fingerprints.values():
            return LoadedPack(content_set, files, [])
        for section in pack.sections.values():
            pack.cross_check(section)
    except RefusedError as refusal:
        pack.faults.append(str(refusal))
    except TooManyProblemsError:
        pack.faults.append(f"{path}: stopped at {MOST_PROBLEMS} problems")
    fingerprints = content_set.fingerprints | {str(path): fingerprint}
    content_set = evolve(pack.merged(), paths=(*content_set.paths, path), fingerprints=fingerprints)
    return LoadedPack(content_set, files, pack.faults)


def _misplaced(name: str) -> str:
    if name in fields_dict(Atlas):
        return f"belongs under {SHARED}, as in [{SHARED}.{name}]"
    for ruleset_info in RULESETS:
        if name == HOUSE or name in fields_dict(ruleset_info.ruleset().book_type):
            return f"belongs under a ruleset, as in [{ruleset_info.id}.{name}]"
    return str(unknown_name("section", name, [*_RULESETS_BY_NAME, SHARED, "format"]))
