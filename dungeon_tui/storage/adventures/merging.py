"""Reading `[adventure]` and `[rooms]` with the packs' merger, and the short forms that only they have."""

from collections import Counter
from collections.abc import Iterator
from typing import Any, get_origin

from attrs import evolve

from dungeon_tui.rules.core.adventures.model import OUTSIDE, Adventure, Exit, WrittenRoom
from dungeon_tui.rules.core.errors import RefusedError, nearest_name
from dungeon_tui.rules.core.names import printable
from dungeon_tui.rules.core.pack_checks import KeyPath, Reference
from dungeon_tui.rules.registry import find_ruleset
from dungeon_tui.storage.files.serialization import exactly, fields_by_key, is_huge
from dungeon_tui.storage.packs.merging import Limits, Merger
from dungeon_tui.storage.packs.reader import ADVENTURE_SECTIONS
from dungeon_tui.storage.packs.values import normal_id

HEADING, ROOMS = ADVENTURE_SECTIONS
_NEEDS = fields_by_key(Exit)["needs"].type
_SECTIONS = (*ADVENTURE_SECTIONS, "format")
_FOES = fields_by_key(WrittenRoom)["foes"].type
_MAY_BE_NUMBERS = ("to", "start", "number")  # Rooms are often known by their numbers.


class AdventureMerger(Merger):
    def take_adventure(self, data: dict[str, Any]) -> tuple[Adventure, dict[str, str]]:
        """Its two sections are taken out of `data`, which is then a pack. With it comes each room id's spelling."""
        heading, rooms = self._take_section(data, HEADING), self._take_section(data, ROOMS)
        if isinstance(heading, dict):
            for typed in [typed for typed in heading if normal_id(typed) == ROOMS]:
                self.report((HEADING, ROOMS), "write each as [rooms.ID], with no adventure in front", is_read=True)
                misplaced = heading.pop(typed)
                rooms = rooms or misplaced
        if isinstance(rooms, list):
            self.report((ROOMS,), "write each as [rooms.ID], with an id of its own and single brackets")
            rooms = {}
        adventure: Adventure = self.read(Adventure, heading, (HEADING,))
        written = self.read(dict[str, WrittenRoom], rooms, (ROOMS,), self.limits_of(Adventure, ROOMS))
        # A room without a name is called by its id, as the author spelt that.
        spellings = {normal_id(typed): printable(typed) for typed in rooms} if written else {}
        named = {key: evolve(room, name=room.name or spellings[key]) for key, room in written.items()}
        return evolve(adventure, rooms=named), spellings

    def _take_section(self, data: dict[str, Any], name: str) -> Any:
        """A misspelt section is reported, and read as what was meant."""
        spellings = [typed for typed in data if normal_id(typed) == name]
        if not spellings:
            spellings = [typed for typed in data if nearest_name(typed[:80], _SECTIONS) == name][:1]
            for typed in spellings:
                self.report((typed,), f"unknown section; did you mean {name}?", is_read=True)
        sections = [data.pop(typed) for typed in spellings]
        if len(sections) > 1 and all(isinstance(section, dict) for section in sections):
            # TOML keeps [Rooms.hall] apart from [rooms.yard], but an author does not.
            for key, count in Counter(key for section in sections for key in section).items():
                if count > 1:
                    self.report((name, key), "is given twice", is_read=True)
            return {key: value for section in sections for key, value in section.items()}
        return next(iter(sections), {})

    def _merged(self, kind: Any, old: Any, new: Any, key: KeyPath, limits: Limits) -> Any:
        if kind == _FOES:
            return dict(self._foes(exactly(dict, _keyed_by_ruleset(new)), key, limits))
        if kind == _NEEDS:
            kind = tuple[str, ...] if isinstance(new, list) else str
        if kind is Exit and not isinstance(new, dict):
            new = {"to": new}
        elif kind is str and key[-1] in _MAY_BE_NUMBERS and type(new) is int and not is_huge(new):
            new = str(new)
        elif get_origin(kind) is tuple and isinstance(new, str | dict):  # One thing needs no brackets.
            new = [new]
        return super()._merged(kind, old, new, key, limits)

    def _foes(self, lists: dict[str, Any], key: KeyPath, limits: Limits) -> Iterator[tuple[str, tuple[str, ...]]]:
        named = set()
        for typed, foes in lists.items():
            try:
                ruleset_id = find_ruleset(normal_id(typed)).id
            except RefusedError as refusal:
                self.report((*key, typed), str(refusal))
                continue
            if ruleset_id in named:
                self.report((*key, typed), f"{ruleset_id} is given twice")
            named.add(ruleset_id)
            yield ruleset_id, self.read(tuple[str, ...], foes, (*key, ruleset_id), (*limits, Reference("foes")))


def with_ids_as_spelt(adventure: Adventure, spellings: dict[str, str]) -> Adventure:
    """Doors find their rooms however they spell them, but scripts know a room by the id in its `[rooms.ID]`."""

    def spelt(key: str) -> str:
        return key if spellings.get(key, OUTSIDE) == OUTSIDE else spellings[key]

    rooms = {
        spelt(key): evolve(room, exits=tuple(evolve(one, to=spelt(one.to)) for one in room.exits))
        for key, room in adventure.rooms.items()
    }
    return evolve(adventure, start=spelt(adventure.start), rooms=rooms)


def _keyed_by_ruleset(foes: Any) -> Any:
    if isinstance(foes, list | str):
        raise RefusedError('each ruleset has its own foes, so say whose these are, as in { crawler = ["goblin"] }')
    return foes
