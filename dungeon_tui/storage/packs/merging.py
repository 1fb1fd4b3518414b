"""Merging hand-written TOML over attrs classes. It forgives case and spacing, and goes on past a problem.

cattrs cannot do this job, because it builds whole objects and a pack gives only changes. Plain values are checked by
the same functions that cattrs is given, so both word their errors alike.
"""

from collections.abc import Iterable, Iterator
from difflib import get_close_matches
from typing import Any, get_args, get_origin

from attrs import NOTHING, define, evolve, field, frozen, has

from dungeon_tui.rules.core.dice import Dice
from dungeon_tui.rules.core.dungeon import Place
from dungeon_tui.rules.core.errors import RefusedError
from dungeon_tui.rules.core.names import printable
from dungeon_tui.rules.core.pack_checks import (
    ROOM_NAME,
    Bounds,
    KeyPath,
    Length,
    Limit,
    LimitsByClass,
    Problem,
    Reference,
)
from dungeon_tui.storage.files.serialization import exactly, fields_by_key, flag_or_text
from dungeon_tui.storage.packs.field_types import choices, defaults, optional_type
from dungeon_tui.storage.packs.values import check_length, dice_within, new_id, normal_id, one_of, simple_value, within

LIKE = "like"
APPEND_PREFIX = "more_"  # `more_classes = [...]` adds to the list `classes`.
MOST_PROBLEMS = 200
# For keys that state no limit of their own.
DEFAULT_NUMBER = Bounds(0, 99)
DEFAULT_TEXT = Bounds(0, 400)
DEFAULT_DICE_TOTAL = Bounds(0, 200)
DEFAULT_LIST = Length(0, 100)
DEFAULT_TABLE = Length(0, 500)

Limits = tuple[Limit, ...]


def limit_or_default(limits: Limits, default: Any) -> Any:
    """The limit of the same class as `default`, or else `default`."""
    return next((one for one in limits if type(one) is type(default)), default)


class TooManyProblemsError(Exception):
    """Finding the nearest name is slow, so a file of nothing but mistakes is not read to its end."""


@frozen
class PendingReference:
    """An id that was given. What it names may come later in the pack, so it is looked up at the end."""

    key: KeyPath
    of: Reference
    id: str


@define
class Merger:
    """A bad value is reported, and the old one or a placeholder is used, so the result always has the right type."""

    limits: LimitsByClass
    # Whether a misspelt key or word, once reported, is read as the nearest one, so that nothing follows from it.
    guesses: bool = False
    problems: list[Problem] = field(factory=list)
    unread: set[KeyPath] = field(factory=set)  # the reported keys whose values were left out
    incomplete: set[KeyPath] = field(factory=set)  # the new entries that were reported only for lacking keys
    references: list[PendingReference] = field(factory=list)
    originals: dict[KeyPath, str] = field(factory=dict)  # what each new entry is `like`, if anything
    given: dict[KeyPath, None] = field(factory=dict)  # every key that the file gave, in order

    def merge(self, kind: Any, old: Any, new: Any, key: KeyPath = (), limits: Limits = ()) -> Any:
        """`old` with the changes in `new`. If there is no old value, `old` is NOTHING."""
        self.given[key] = None
        try:
            return self._merged(kind, old, new, key, limits)
        except RefusedError as refusal:
            self.report(key, str(refusal))
            return _placeholder(kind) if old is NOTHING else old

    def read(self, kind: Any, new: Any, key: KeyPath, limits: Limits = ()) -> Any:
        """A value that changes no earlier one."""
        return self.merge(kind, NOTHING, new, key, limits)

    def report(self, key: KeyPath, text: str, *, is_read: bool = False) -> None:
        self.problems.append(Problem(key, text))
        if not is_read:
            self.unread.add(key)
        if len(self.problems) >= MOST_PROBLEMS:
            raise TooManyProblemsError

    def limits_of(self, kind: type, name: str) -> Limits:
        """A class has the limits of its bases, unless it states its own."""
        stated = (self.limits[cls][name] for cls in kind.__mro__ if name in self.limits.get(cls, {}))
        found = next(stated, ())
        return found if isinstance(found, tuple) else (found,)

    def _merged(self, kind: Any, old: Any, new: Any, key: KeyPath, limits: Limits) -> Any:
        if kind == bool | str:
            return new if isinstance(flag_or_text(new), bool) else normal_id(self._text(new, key, limits))
        if present := optional_type(kind):
            absent = isinstance(new, str) and normal_id(new) == "none"
            return None if absent else self._merged(present, NOTHING if old is None else old, new, key, limits)
        if known := choices(kind):
            return self._word(new, known, key)
        if kind is Dice:
            return dice_within(new, limit_or_default(limits, DEFAULT_DICE_TOTAL))
        if kind is str:
            return self._text(exactly(str, new), key, limits)
        if kind is int:
            return within(exactly(int, new), limit_or_default(limits, DEFAULT_NUMBER))
        if has(kind):
            return self._record(kind, old, exactly(dict, new), key)
        if get_origin(kind) is dict:
            return self._table(kind, {} if old is NOTHING else old, exactly(dict, new), key, limits)
        if get_origin(kind) is tuple:
            return self._list(get_args(kind)[0], () if old is NOTHING else old, exactly(list, new), key, limits)
        return simple_value(new) if kind is Any else exactly(kind, new)

    def _word(self, typed: Any, known: list[Any], key: KeyPath) -> Any:
        try:
            return one_of(typed, known)
        except RefusedError as refusal:
            near = _nearest(normal_id(typed), map(str, known)) if self.guesses and isinstance(typed, str) else []
            if not near:
                raise
            self.report(key, str(refusal), is_read=True)
            return one_of(near[0], known)

    def _text(self, text: str, key: KeyPath, limits: Limits) -> str:
        names, length = (
            next((one for one in limits if isinstance(one, Reference)), None),
            limit_or_default(limits, DEFAULT_TEXT),
        )
        text = normal_id(text) if names and names.among != ROOM_NAME else printable(text)
        if len(text) < length.least:
            raise RefusedError("cannot be empty")
        if len(text) > length.most:
            raise RefusedError(f"has {len(text)} characters, and the limit is {length.most}")
        if names and names.among:
            self.references.append(PendingReference(key, names, text))
        return text

    def _record(self, kind: type, old: Any, new: dict[str, Any], key: KeyPath, siblings: Iterable[str] = ()) -> Any:
        known = fields_by_key(kind)
        lists = {APPEND_PREFIX + name: name for name, one in known.items() if get_origin(one.type) is tuple}
        values = defaults(kind) if old is NOTHING else {name: getattr(old, one.name) for name, one in known.items()}
        misspelt = []
        # A list comes before what is added to it.
        for name, value in sorted(self._normalised(new, key, "_"), key=lambda item: item[0] in lists):
            if name in known and value == "" == known[name].default:
                values[name] = ""
            elif name in known:
                before = values.get(name, NOTHING)
                values[name] = self.merge(known[name].type, before, value, (*key, name), self.limits_of(kind, name))
            elif listed := lists.get(name):
                values[listed] = self._extended(kind, listed, values.get(listed, ()), value, (*key, name))
            else:
                near = _nearest(name, [*known, *lists, LIKE] if siblings else [*known, *lists])
                misspelt += near
                advice = f"did you mean {near[0]}?" if near else f"the keys here are {', '.join(known)}"
                meant = near[0] if self.guesses and near and near[0] in known and near[0] not in new else ""
                self.report((*key, name), f"unknown key; {advice}", is_read=bool(meant))
                if meant:
                    before, limits = values.get(meant, NOTHING), self.limits_of(kind, meant)
                    values[meant] = self.merge(known[meant].type, before, value, (*key, meant), limits)
        if missing := [name for name in known if name not in values and name not in misspelt]:
            near = _nearest(str(key[-1]), siblings) if key else []
            advice = f"; it is new, so did you mean {near[0]}?" if near else ""
            self.report(key, f"lacks {', '.join(missing)}{advice}", is_read=True)
            self.unread.update((*key, name) for name in missing)
            if not near:
                self.incomplete.add(key)
        return _made(kind, values)

    def _extended(self, kind: type, name: str, old: tuple[Any, ...], new: Any, key: KeyPath) -> tuple[Any, ...]:
        """What is there already is not added again, so a pack can be merged twice."""
        limits = self.limits_of(kind, name)
        most = limit_or_default(limits, DEFAULT_LIST).most
        added = self.merge(fields_by_key(kind)[name].type, (), new, key, (Length(0, most), *limits))
        whole = (*old, *(item for item in added if item not in old))
        if len(whole) > most:
            self.report(key, f"makes {len(whole)} in all, and the limit is {most}")
            return old
        return whole

    def _table(
        self, kind: Any, old: dict[Any, Any], new: dict[str, Any], key: KeyPath, limits: Limits
    ) -> dict[Any, Any]:
        ids, entry = get_args(kind)
        if entry is Any:
            return {name: self.merge(Any, None, new[name], (*key, name)) for name in self._unique_keys(new, key)}
        check_length(len({*old, *map(normal_id, new)}), limit_or_default(limits, DEFAULT_TABLE))
        table = dict(old)
        for name, value in self._normalised(new, key, "-"):
            try:
                name = one_of(name, choices(ids)) if choices(ids) else new_id(name)
            except RefusedError as refusal:
                self.report((*key, name), str(refusal))
                continue
            if has(entry) and entry is not Dice and isinstance(value, dict):
                table[name] = self._entry(entry, table, name, value, key)
            else:
                table[name] = self.merge(entry, table.get(name, NOTHING), value, (*key, name))
        return table

    def _entry(self, kind: type, table: dict[str, Any], name: str, new: dict[str, Any], of: KeyPath) -> Any:
        key, old = (*of, name), table.get(name, NOTHING)
        self.given[key] = None
        if is_new := old is NOTHING:
            self.originals[key] = ""
        for typed in (typed for typed in new if normal_id(typed) == LIKE):
            try:
                original = one_of(exactly(str, new[typed]), list(table))
                if is_new:
                    self.originals[key] = original
                old = table[original]
            except RefusedError as refusal:
                self.report((*key, LIKE), str(refusal))
                old = _placeholder(kind)
        return self._record(kind, old, {typed: new[typed] for typed in new if normal_id(typed) != LIKE}, key, table)

    def _list(self, kind: Any, old: tuple[Any, ...], new: list[Any], key: KeyPath, limits: Limits) -> tuple[Any, ...]:
        check_length(len(new), limit_or_default(limits, DEFAULT_LIST))
        if kind is not Place:
            items = (self.read(kind, item, (*key, at), limits) for at, item in enumerate(new, start=1))
            return tuple(dict.fromkeys(items) if limit_or_default(limits, Reference()).once else items)
        # Rooms have no ids, so they are merged by name.
        places, written = {normal_id(place.name): place for place in old}, set()
        for at, item in enumerate(new, start=1):
            names = (item[typed] for typed in item if normal_id(typed) == "name") if isinstance(item, dict) else ()
            name = normal_id(str(next(iter(names), at)))
            if name in written:
                self.report((*key, at), "another room of this theme has the same name")
            written.add(name)
            before = places.get(name, NOTHING)
            place = self.merge(Place, before, item, (*key, at))
            places[name] = place if before is NOTHING else evolve(place, name=before.name)
        check_length(len(places), limit_or_default(limits, DEFAULT_LIST))
        return tuple(places.values())

    def _unique_keys(self, table: dict[str, Any], key: KeyPath) -> Iterator[str]:
        first: dict[str, str] = {}
        for typed in table:
            if (earlier := first.setdefault(normal_id(typed), typed)) == typed:
                yield typed
            else:
                self.report((*key, typed), f"given twice, as {earlier[:40]!r} and {typed[:40]!r}")

    def _normalised(self, table: dict[str, Any], key: KeyPath, joiner: str) -> Iterator[tuple[str, Any]]:
        return ((normal_id(typed).replace("-", joiner), table[typed]) for typed in self._unique_keys(table, key))


def _nearest(name: str, among: Iterable[str]) -> list[str]:
    return get_close_matches(name[:80], list(among), n=1)


def _made(kind: type, values: dict[str, Any]) -> Any:
    """An instance with these values by their keys, and a placeholder for any that is missing."""
    fields = fields_by_key(kind)
    return kind(**{one.name: values[key] if key in values else _placeholder(one.type) for key, one in fields.items()})


def _placeholder(kind: Any) -> Any:
    if optional_type(kind) or kind is Any:
        return None
    if known := choices(kind):
        return known[0]
    if kind is Dice:
        return Dice(1, 1)
    if has(kind):
        return _made(kind, defaults(kind))
    return (get_origin(kind) or kind)()
