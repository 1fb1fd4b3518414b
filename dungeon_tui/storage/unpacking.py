"""A pack's sections, laid over the books, the atlas and the house switches. No code is run."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from attrs import define, evolve, field, fields_dict, has

from dungeon_tui.rules.core import atlas_problems
from dungeon_tui.rules.core.atlas import Atlas
from dungeon_tui.rules.core.checks import FEATURE, KIN, LOOK, ROOM, SPRITE, Checks, Key, Problem, features, kins
from dungeon_tui.rules.core.dice import Dice
from dungeon_tui.rules.core.frozen import frozen
from dungeon_tui.rules.core.refusal import RefusedError, unknown
from dungeon_tui.rules.registry import RULESETS, Listing
from dungeon_tui.storage import handwritten, pack_names, toml
from dungeon_tui.storage.art import art
from dungeon_tui.storage.content import SHARED
from dungeon_tui.storage.overlay import MOST_PROBLEMS, Overlay, TooManyProblemsError
from dungeon_tui.storage.packs import Stock
from dungeon_tui.storage.scalars import tidy
from dungeon_tui.storage.shapes import keys_of, spelt

FORMAT = 1
HOUSE = "house"
_LISTINGS = {name: one for one in RULESETS for name in (one.id, *one.aliases)}


@frozen
class Unpacked:
    """`stock` is fit to play only if there are no `faults`."""

    stock: Stock
    files: list[Path]
    faults: list[str]


@define
class _Section:
    """A book or the atlas, as a pack's files change it in turn."""

    name: str
    checks: Checks[Any]
    before: Any
    after: Any
    house: Any = None
    switches: list[str] = field(factory=list)
    overlays: list[tuple[Path, Overlay]] = field(factory=list)
    changes: list[tuple[Path, Any]] = field(factory=list)

    def lay(self, file: Path, changes: Any) -> None:
        overlay = Overlay(self.checks.limits)
        self.overlays.append((file, overlay))
        if self.house and isinstance(changes, dict):
            for typed in [typed for typed in changes if tidy(typed) == HOUSE]:
                self.house = overlay.lay(type(self.house), self.house, changes.pop(typed), (HOUSE,))
            given = (str(key[1]) for key in overlay.given if len(key) == 2)
            self.switches += [f"{name.replace('_', '-')}={getattr(self.house, name)}" for name in given]
        self.changes.append((file, changes))
        self.after = overlay.lay(type(self.after), self.after, changes)

    def adopt(self) -> None:
        added: dict[str, dict[str, str]] = {}
        for _, overlay in self.overlays:
            for key, original in overlay.originals.items():
                added.setdefault(spelt(key[:-1]), {})[str(key[-1])] = original
        self.after = self.checks.adopt(self.after, added)

    def settle(self, shipped: Any) -> None:
        """Undo whatever changed only because the content had this pack in it already, as a reopened table's may.

        That happens when a `like` copies an entry that the pack went on to change.
        """
        if self.before != shipped:
            with suppress(TooManyProblemsError):  # A pack that builds on another may not fit the shipped content.
                once = self._laid_over(shipped)
                self.after = _settled(self.before, self.after, once, self._laid_over(once))

    def _laid_over(self, base: Any) -> Any:
        trial = _Section(self.name, self.checks, base, base)
        for file, changes in self.changes:
            trial.lay(file, changes)
        trial.adopt()
        return trial.after

    def file_of(self, key: Key) -> Path:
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
        parts = {name: _settled(*(getattr(version, name) for version in versions)) for name in keys_of(type(after))}
        return evolve(after, **parts)
    return after


@define
class _Pack:
    stock: Stock
    sections: dict[str, _Section] = field(factory=dict)
    faults: list[str] = field(factory=list)

    def fault(self, file: Path, key: Key, text: str) -> None:
        self.faults.append(f"{file}: {spelt(key)}: {text}")
        if len(self.faults) >= MOST_PROBLEMS:
            raise TooManyProblemsError

    def read(self, file: Path) -> None:
        try:
            data = handwritten.read(file, FORMAT)
        except RefusedError as refusal:
            self.faults.append(str(refusal))
            return
        if not toml.has_format(file, data, FORMAT):
            self.fault(file, ("format",), f"a pack's file begins with format = {FORMAT}, without quotes")
        data.pop("format", None)
        for typed, changes in data.items():
            if not (section := self._section(tidy(typed))):
                self.fault(file, (typed,), _misplaced(tidy(typed)))
                continue
            try:
                section.lay(file, changes)
            finally:
                for problem in section.overlays[-1][1].problems:
                    self.fault(file, (section.name, *problem.key), problem.text)

    def _section(self, name: str) -> _Section | None:
        if listing := _LISTINGS.get(name):
            book, house = self.stock.book(listing), listing.ruleset().house_type()
            return self.sections.setdefault(listing.id, _Section(listing.id, listing.checks(), book, book, house))
        if name == SHARED:
            atlas = self.stock.atlas
            return self.sections.setdefault(name, _Section(name, atlas_problems.CHECKS, atlas, atlas))
        return None

    @property
    def atlas(self) -> Atlas:
        atlas: Atlas = self.sections[SHARED].after if SHARED in self.sections else self.stock.atlas
        return atlas

    @property
    def books(self) -> dict[Listing, _Section]:
        return {_LISTINGS[name]: section for name, section in self.sections.items() if name != SHARED}

    def cross_check(self, section: _Section) -> None:
        section.adopt()
        shipped = Stock(self.stock.difficulty)
        section.settle(shipped.atlas if section.name == SHARED else shipped.book(_LISTINGS[section.name]))
        noted = {problem.key for _, overlay in section.overlays for problem in overlay.problems}
        for file, overlay in section.overlays:
            for mention in overlay.mentions:
                if mention.id not in (known := self._known(section, mention.of.among)):
                    noted.add(mention.key)
                    self.fault(file, (section.name, *mention.key), str(unknown(mention.of.noun, mention.id, known)))
        for problem in self._new_problems(section):
            # One that rests on a value already objected to would only be its echo.
            if not any(problem.key[:length] in noted for length in range(1, len(problem.key) + 1)):
                self.fault(section.file_of(problem.key), (section.name, *problem.key), problem.text)

    def _new_problems(self, section: _Section) -> Iterator[Problem]:
        """A table's own book may be from a release with other limits, and that is no fault of the pack's."""
        already = set(section.checks.problems(section.before, self.stock.atlas))
        beside = self.stock.atlas if section.name == SHARED else self.atlas
        yield from (one for one in section.checks.problems(section.after, beside) if one not in already)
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
            return [*features(self.stock.atlas), *grounds]
        if among == KIN and section.name == SHARED:
            overlays = (overlay for book in self.books.values() for _, overlay in book.overlays)
            return [
                *kins(self.stock.atlas),
                *(one.id for each in overlays for one in each.mentions if one.of.among == KIN),
            ]
        known: Iterable[str] = kins(self.atlas) if among == KIN else getattr(section.after, among)
        return known


def unpack(path: Path, stock: Stock) -> Unpacked:
    """A pack that the stock has already changes nothing."""
    pack, files, fingerprint = _Pack(stock), [], ""
    try:
        path = pack_names.respelt(path)
        for file in (files := handwritten.files_in(pack_names.located(path))):
            pack.read(file)
        fingerprint = "" if pack.faults else handwritten.fingerprint(files)
        if fingerprint and fingerprint in stock.fingerprints.values():
            return Unpacked(stock, files, [])
        for section in pack.sections.values():
            pack.cross_check(section)
    except RefusedError as refusal:
        pack.faults.append(str(refusal))
    except TooManyProblemsError:
        pack.faults.append(f"{path}: stopped at {MOST_PROBLEMS} problems")
    for listing, section in pack.books.items():
        stock = stock.with_book(listing, section.after, section.switches)
    fingerprints = stock.fingerprints | {str(path): fingerprint}
    stock = evolve(stock, paths=(*stock.paths, path), fingerprints=fingerprints, atlas=pack.atlas)
    return Unpacked(stock, files, pack.faults)


def _misplaced(name: str) -> str:
    if name in fields_dict(Atlas):
        return f"belongs under {SHARED}, as in [{SHARED}.{name}]"
    for listing in RULESETS:
        if name == HOUSE or name in fields_dict(listing.ruleset().book_type):
            return f"belongs under a ruleset, as in [{listing.id}.{name}]"
    return str(unknown("section", name, [*_LISTINGS, SHARED, "format"]))
