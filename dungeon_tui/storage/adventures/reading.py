"""Reading and checking a written adventure, which is a pack with two more sections."""

from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import Any

from attrs import evolve

from dungeon_tui.rules.core.adventures import checks
from dungeon_tui.rules.core.adventures.limits import LIMITS
from dungeon_tui.rules.core.adventures.model import Adventure
from dungeon_tui.rules.core.dungeon import Place
from dungeon_tui.rules.core.errors import RefusedError, unknown_name
from dungeon_tui.rules.core.pack_checks import Problem
from dungeon_tui.rules.registry import RULESETS, find_ruleset
from dungeon_tui.storage.adventures import listing
from dungeon_tui.storage.adventures.merging import ROOMS, AdventureMerger, with_ids_as_spelt
from dungeon_tui.storage.adventures.sources import LoadedAdventure, Source
from dungeon_tui.storage.packs import source_files
from dungeon_tui.storage.packs.content_set import ContentSet
from dungeon_tui.storage.packs.merging import MOST_PROBLEMS, PendingReference, TooManyProblemsError
from dungeon_tui.storage.packs.reader import ADVENTURE_SECTIONS, FORMAT, PackReader, fault_text
from dungeon_tui.storage.packs.values import normal_id

_OWN_WORDS = {
    "kin": "; a kin of your own needs a foe or a band of that kin in this file",
    "feature": "; a feature of your own needs a ground of that id in this file",
}


def read_adventure(name: str, path: Path, content_set: ContentSet) -> LoadedAdventure:
    data = source_files.read(path, FORMAT, listing.LARGEST)
    if not _has_adventure(data):
        raise RefusedError(f"{path}: it has no [adventure] and no [rooms]; if it is a pack, give it with --pack")
    pack = PackReader(content_set, other_sections=ADVENTURE_SECTIONS)
    try:
        adventure, is_sound = _read(pack, path, data)
    except TooManyProblemsError:
        return LoadedAdventure(content_set, path, [*pack.faults, f"{path}: stopped at {MOST_PROBLEMS} problems"])
    content_set = evolve(pack.merged(), adventure=Source(name, adventure))
    return LoadedAdventure(content_set, path, pack.faults, adventure if is_sound else None)


def is_adventure(path: Path) -> bool:
    """Whether a file is an adventure rather than a pack. One that cannot be parsed is refused."""
    return listing.is_export(path) or _has_adventure(source_files.read(path, FORMAT, listing.LARGEST))


def _has_adventure(data: dict[str, Any]) -> bool:
    return any(normal_id(typed) in ADVENTURE_SECTIONS for typed in data)


def _read(pack: PackReader, path: Path, data: dict[str, Any]) -> tuple[Adventure, bool]:
    merger = AdventureMerger(LIMITS, guesses=True)
    try:
        adventure, spellings = merger.take_adventure(data)
    except TooManyProblemsError:
        pack.faults += [fault_text(path, problem.key, problem.text) for problem in merger.problems]
        raise
    pack.merge(path, data)
    rooms = adventure.rooms.values()
    pack.places = [Place(role=one.role, name=one.name, text="", kin=one.kin, feature=one.feature) for one in rooms]
    for section in pack.sections.values():
        pack.cross_check(section, cast={foe for room in rooms for foe in room.foes.get(section.name, ())})
    of_the_whole = list(islice(checks.problems(adventure, merger.unread), MOST_PROBLEMS))
    problems = [*merger.problems, *islice(_unknown_names(pack, merger.references), MOST_PROBLEMS), *of_the_whole]
    for problem in _in_the_files_order(problems, adventure):
        pack.fault(path, problem.key, problem.text)
    return with_ids_as_spelt(adventure, spellings), not of_the_whole and not merger.unread


def _in_the_files_order(problems: list[Problem], adventure: Adventure) -> list[Problem]:
    places: dict[str | int, int] = {key: place for place, key in enumerate(adventure.rooms)}
    return sorted(problems, key=lambda one: places.get(one.key[1], -1) if one.key[:-1] and one.key[0] == ROOMS else -1)


def _unknown_names(pack: PackReader, references: list[PendingReference]) -> Iterator[Problem]:
    content_set = pack.merged()
    known: dict[str, list[str]] = {}
    for key, of, name in ((one.key, one.of, one.id) for one in references):
        advice = ""
        if of.among == "foes":
            among = list(content_set.book(find_ruleset(str(key[3]))).foes)
        elif of.among == "relics":
            # A relic need be in only one ruleset's book, and the books are not read until they are wanted.
            if any(name in content_set.book(info).relics for info in RULESETS):
                continue
            among = [relic for info in RULESETS for relic in content_set.book(info).relics]
        else:
            among = known.get(of.among) or known.setdefault(of.among, pack.known_to_rooms(of.among))
            advice = _OWN_WORDS.get(of.among, "")
        if name not in among:
            text = str(unknown_name(of.noun, name, among))
            yield Problem(key, text if text.endswith("?") else text + advice)
