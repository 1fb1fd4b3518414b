"""A pack's sections, laid over the books, the atlas and the house switches. No code is run."""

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
    ROOM,
    SPRITE,
    KeyPath,
    PackChecks,
    Problem,
    features,
    kins,
)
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
_LISTINGS = {name: one for one in RULESETS for name in (one.id, *one.aliases)}


@frozen
class LoadedPack:
    """`stock` is fit to play only if there are no `faults`."""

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
    overlays: list[tuple[Path, Merger]] = field(factory=list)
    changes: list[tuple[Path, Any]] = field(factory=list)

    def lay(self, file: Path, changes: Any) -> None:
        overlay = Merger(self.pack_checks.limits)
        self.overlays.append((file, overlay))
        if self.house and isinstance(changes, dict):
            for typed in [typed for typed in changes if normal_id(typed) == HOUSE]:
                self.house = overlay.lay(type(self.house), self.house, changes.pop(typed), (HOUSE,))
            given = (str(key[1]) for key in overlay.given if len(key) == 2)
            self.switches += [f"{name.replace('_', '-')}={getattr(self.house, name)}" for name in given]
        self.changes.append((file, changes))
        self.after = overlay.lay(type(self.after), self.after, changes)

    def adopt(self) -> None:
        added: dict[str, dict[str, str]] = {}
        for _, overlay in self.overlays:
            for key, original in overlay.originals.items():
                added.setdefault(key_path_text(key[:-1]), {})[str(key[-1])] = original
        self.after = self.pack_checks.adopt(self.after, added)

    def settle(self, shipped: Any) -> None:
        """Undo whatever changed only because the content had this pack in it already, as a reopened table's may.

        That happens when a `like` copies an entry that the pack went on to change.
        """
        if self.before != shipped:
            with suppress(TooManyProblemsError):  # A pack that builds on another may not fit the shipped content.
                once = self._laid_over(shipped)
                self.after = _settled(self.before, self.after, once, self._laid_over(once))

    def _laid_over(self, base: Any) -> Any:
        trial = _Section(self.name, self.pack_checks, base, base)
        for file, changes in self.changes:
            trial.lay(file, changes)
        trial.adopt()
        return trial.after

    def file_of(self, key: KeyPath) -> Path:
        """The last file to give this key, or else whatever is nearest above it."""
        above = (key[:length] for length in range(len(key), -1, -1))
        return next(file for part in above for file, overlay in self.overlays[::-1] if part in overlay.given)


def _settled(before: Any, after: Any, once: Any, twice: Any) -> Any:
    """`after`, less each change from `before` that is just the change from laying a pack `once` to `twice`."""
    if before == once and after == twice:
        return before
    versions = before, after, once, twice
    if all(isinstance(version, dict) for version in versions):
        shared = before.keys() & after.keys() & once.keys() & twice.keys()
        return after | {key: _settled(*(version[key] for version in versions)) for key in shared}
    if all(has(type(version)) for version in versions) and not isinstance(after, Dice):
        parts = {name: _settled(*(getattr(version, name) for version in versions)) for name in fields_dict(type(after))}
        return evolve(after, **parts)
    return after


@define
class _Pack:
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
        if not toml.has_format(file, data, FORMAT):
            self.fault(file, ("format",), f"a pack's file begins with format = {FORMAT}, without quotes")
        data.pop("format", None)
        for typed, changes in data.items():
            if not (section := self._section(normal_id(typed))):
                self.fault(file, (typed,), _misplaced(normal_id(typed)))
                continue
            try:
                section.lay(file, changes)
            finally:
                for problem in section.overlays[-1][1].problems:
                    self.fault(file, (section.name, *problem.key), problem.text)

    def _section(self, name: str) -> _Section | None:
        if ruleset_info := _LISTINGS.get(name):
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
        return {_LISTINGS[name]: section for name, section in self.sections.items() if name != SHARED}

    def cross_check(self, section: _Section) -> None:
        section.adopt()
        shipped = ContentSet(self.content_set.difficulty)
        section.settle(shipped.atlas if section.name == SHARED else shipped.book(_LISTINGS[section.name]))
        noted = {problem.key for _, overlay in section.overlays for problem in overlay.problems}
        for file, overlay in section.overlays:
            for mention in overlay.mentions:
                if mention.id not in (known := self._known(section, mention.of.among)):
                    noted.add(mention.key)
                    self.fault(
                        file, (section.name, *mention.key), str(unknown_name(mention.of.noun, mention.id, known))
                    )
        for problem in self._new_problems(section):
            # One that rests on a value already objected to would only be its echo.
            if not any(problem.key[:length] in noted for length in range(1, len(problem.key) + 1)):
                self.fault(section.file_of(problem.key), (section.name, *problem.key), problem.text)

    def _new_problems(self, section: _Section) -> Iterator[Problem]:
        """A table's own book may be from a release with other limits, and that is no fault of the pack's."""
        already = set(section.pack_checks.problems(section.before, self.content_set.atlas))
        beside = self.content_set.atlas if section.name == SHARED else self.atlas
        yield from (one for one in section.pack_checks.problems(section.after, beside) if one not in already)
        for name, theme in self.atlas.themes.items() if section.name == SHARED else ():
            if not theme.look and name not in (looks := art().looks):
                yield Problem(("themes", name), f"lacks look; choose from {', '.join(looks)}")

    def _known(self, section: _Section, among: str) -> Iterable[str]:
        """A room's kin and feature mean something if a book uses them, and a book's kin if a room does."""
        if among in (SPRITE, LOOK):
            return art().sprites if among == SPRITE else art().looks
        if among == ROOM:
            return [place.name for theme in self.atlas.themes.values() for place in theme.places]
        if among == FEATURE:
            grounds = (ground for book in self.books.values() for ground in book.after.grounds)
            return [*features(self.content_set.atlas), *grounds]
        if among == KIN and section.name == SHARED:
            overlays = (overlay for book in self.books.values() for _, overlay in book.overlays)
            return [
                *kins(self.content_set.atlas),
                *(one.id for each in overlays for one in each.mentions if one.of.among == KIN),
            ]
        known: Iterable[str] = kins(self.atlas) if among == KIN else getattr(section.after, among)
        return known


def load_pack(path: Path, content_set: ContentSet) -> LoadedPack:
    """A pack that the stock has already changes nothing."""
    pack, files, fingerprint = _Pack(content_set), [], ""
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
    for ruleset_info, section in pack.books.items():
        content_set = content_set.with_book(ruleset_info, section.after, section.switches)
    fingerprints = content_set.fingerprints | {str(path): fingerprint}
    content_set = evolve(content_set, paths=(*content_set.paths, path), fingerprints=fingerprints, atlas=pack.atlas)
    return LoadedPack(content_set, files, pack.faults)


def _misplaced(name: str) -> str:
    if name in fields_dict(Atlas):
        return f"belongs under {SHARED}, as in [{SHARED}.{name}]"
    for ruleset_info in RULESETS:
        if name == HOUSE or name in fields_dict(ruleset_info.ruleset().book_type):
            return f"belongs under a ruleset, as in [{ruleset_info.id}.{name}]"
    return str(unknown_name("section", name, [*_LISTINGS, SHARED, "format"]))
