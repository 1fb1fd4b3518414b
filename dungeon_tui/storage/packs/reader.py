"""Reading the sections of a pack's files, and checking them against each other."""

from collections.abc import Collection, Iterable, Iterator
from pathlib import Path
from typing import Any

from attrs import define, evolve, field, fields_dict

from dungeon_tui.rules.core import atlas_checks
from dungeon_tui.rules.core.atlas import Atlas, Theme
from dungeon_tui.rules.core.dungeon import Place
from dungeon_tui.rules.core.errors import RefusedError, unknown_name
from dungeon_tui.rules.core.pack_checks import (
    FEATURE,
    KIN,
    LOOK,
    ROOM_NAME,
    SPRITE,
    KeyPath,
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
from dungeon_tui.storage.packs.merging import MOST_PROBLEMS, TooManyProblemsError
from dungeon_tui.storage.packs.section import HOUSE, Section
from dungeon_tui.storage.packs.values import normal_id
from dungeon_tui.storage.shipped.art import art, look_names, sprite_names
from dungeon_tui.storage.shipped.content import SHARED

FORMAT = 1
TABLES = "tables"
ADVENTURE_SECTIONS = ("adventure", "rooms")
_RULESETS_BY_NAME = {name: info for info in RULESETS for name in (info.id, *info.aliases)}


@define
class PackReader:
    """Merges files over a content set, and gathers their faults."""

    content_set: ContentSet
    other_sections: tuple[str, ...] = ()  # those that the caller reads
    places: list[Place] = field(factory=list)  # an adventure's rooms, whose names, kins and features a book may use
    sections: dict[str, Section] = field(factory=dict)
    faults: list[str] = field(factory=list)

    def fault(self, file: Path, key: KeyPath, text: str) -> None:
        self.faults.append(fault_text(file, key, text))
        if len(self.faults) >= MOST_PROBLEMS:
            raise TooManyProblemsError

    def read(self, file: Path) -> None:
        try:
            data = source_files.read(file, FORMAT)
        except RefusedError as refusal:
            is_export = file.suffix.lower() == ".json" and file.is_file()
            self.faults.append(names.not_a_pack(file) if is_export else str(refusal))
            return
        if any(normal_id(typed) in ADVENTURE_SECTIONS for typed in data):
            self.faults.append(names.not_a_pack(file))
        else:
            self.merge(file, data)

    def merge(self, file: Path, data: dict[str, Any]) -> None:
        if not toml.has_format(file, data, FORMAT):
            self.fault(file, ("format",), f"a pack's file begins with format = {FORMAT}, without quotes")
        data.pop("format", None)
        for typed, changes in data.items():
            if normal_id(typed) == TABLES:
                sections = (*self.content_set.table_sections, (file, changes))
                self.content_set = evolve(self.content_set, table_sections=sections)
                continue
            if not (section := self._section(normal_id(typed))):
                self.fault(file, (typed,), _misplaced(normal_id(typed), self.other_sections))
                continue
            try:
                section.merge(file, changes)
            finally:
                for problem in section.mergers[-1][1].problems:
                    self.fault(file, (section.name, *problem.key), problem.text)

    def _section(self, name: str) -> Section | None:
        if ruleset_info := _RULESETS_BY_NAME.get(name):
            book, house = self.content_set.book(ruleset_info), ruleset_info.ruleset().house_type()
            return self.sections.setdefault(
                ruleset_info.id, Section(ruleset_info.id, ruleset_info.pack_checks(), book, book, house)
            )
        if name == SHARED:
            atlas = self.content_set.atlas
            return self.sections.setdefault(name, Section(name, atlas_checks.PACK_CHECKS, atlas, atlas))
        return None

    @property
    def atlas(self) -> Atlas:
        atlas: Atlas = self.sections[SHARED].after if SHARED in self.sections else self.content_set.atlas
        return atlas

    @property
    def _atlas_with_places(self) -> Atlas:
        return evolve(self.atlas, themes=self.atlas.themes | {"": Theme("", tuple(self.places))})

    @property
    def books(self) -> dict[RulesetInfo, Section]:
        return {_RULESETS_BY_NAME[name]: section for name, section in self.sections.items() if name != SHARED}

    def merged(self) -> ContentSet:
        content_set = self.content_set
        for ruleset_info, section in self.books.items():
            content_set = content_set.with_book(ruleset_info, section.after, section.switches)
        return evolve(content_set, atlas=self.atlas)

    def cross_check(self, section: Section, cast: Collection[str] = ()) -> None:
        section.adopt(cast)
        shipped = ContentSet(self.content_set.difficulty)
        section.drop_repeated_changes(
            shipped.atlas if section.name == SHARED else shipped.book(_RULESETS_BY_NAME[section.name])
        )
        reported = {problem.key for _, merger in section.mergers for problem in merger.problems}
        if section.name == SHARED:  # An author should learn at once all that a new theme or story needs.
            reported -= {key for _, merger in section.mergers for key in merger.incomplete}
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

    def _new_problems(self, section: Section) -> Iterator[Problem]:
        """A table's own book may be from a release with other limits, and that is no fault of the pack's."""
        already = set(section.pack_checks.problems(section.before, self.content_set.atlas))
        beside = self.content_set.atlas if section.name == SHARED else self._atlas_with_places
        yield from (one for one in section.pack_checks.problems(section.after, beside) if one not in already)
        if section.name != SHARED:
            return
        for name, theme in self.atlas.themes.items():
            if not theme.look and name not in (looks := art().looks):
                yield Problem(("themes", name), f"lacks look; choose from {', '.join(looks)}")

    def _known(self, section: Section, among: str) -> Iterable[str]:
        """The ids that a reference may name."""
        if among == ROOM_NAME:
            return [place.name for theme in self._atlas_with_places.themes.values() for place in theme.places]
        if among == KIN and section.name != SHARED:
            return kins(self._atlas_with_places)
        if among in (SPRITE, LOOK, FEATURE, KIN):
            return self.known_to_rooms(among)
        known: Iterable[str] = getattr(section.after, among)
        return known

    def known_to_rooms(self, among: str) -> list[str]:
        """The sprites, looks, features or kins. A pack adds a kin or a feature by using it in a room and a book."""
        if among in (SPRITE, LOOK):
            return sprite_names() if among == SPRITE else look_names()
        if among == FEATURE:
            books: list[BookLike] = [section.after for section in self.books.values()]
            return [*features(self.content_set.atlas), *(ground for book in books for ground in book.grounds)]
        mergers = (merger for book in self.books.values() for _, merger in book.mergers)
        own = (kin.id for merger in mergers for kin in merger.references if kin.of.among == KIN)
        return [*kins(self.content_set.atlas), *own]


def fault_text(file: Path, key: KeyPath, text: str) -> str:
    return f"{file}: {key_path_text(key)}: {text}"


def _misplaced(name: str, other_sections: tuple[str, ...]) -> str:
    if name in fields_dict(Atlas):
        return f"belongs under {SHARED}, as in [{SHARED}.{name}]"
    for ruleset_info in RULESETS:
        if name == HOUSE or name in fields_dict(ruleset_info.ruleset().book_type):
            return f"belongs under a ruleset, as in [{ruleset_info.id}.{name}]"
    return str(unknown_name("section", name, [*_RULESETS_BY_NAME, SHARED, TABLES, "format", *other_sections]))
