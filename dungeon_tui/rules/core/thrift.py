"""Ways to do less work with frozen values, as a simulation makes millions of them. None changes any result."""

from collections.abc import Callable, Iterable
from functools import wraps
from operator import is_
from typing import TYPE_CHECKING, Any, ClassVar, Generic, Self, TypeVar, TypeVarTuple

import attrs

__all__ = ["Record", "derived", "evolve", "evolve_at", "keep_last"]

T = TypeVar("T")
R = TypeVar("R", bound="Record")
Args = TypeVarTuple("Args")

_new, _set = object.__new__, object.__setattr__


class Record:
    """A base for `@frozen(slots=False)` classes with plain fields. They are copied whole, not field by field."""

    _derived: ClassVar[tuple[str, ...]] = ()

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        if "__slots__" in vars(cls):
            raise TypeError(f"{cls.__name__} needs slots=False, or its copies would lose fields")

    def _with(self, changes: dict[str, Any]) -> Self:
        held = self.__dict__ | changes
        if len(held) > len(self.__dict__):
            raise TypeError(f"{type(self).__name__} lacks one of the fields {', '.join(changes)}")
        for name in self._derived:
            if name in held:
                del held[name]
        if "_attrs_cached_hash" in held:
            held["_attrs_cached_hash"] = None
        copy = _new(type(self))
        _set(copy, "__dict__", held)
        return copy


class derived(Generic[T]):  # noqa: N801
    """A `Record`'s property that is worked out once. Its value is shared, so it must not be changed in place."""

    def __init__(self, work_out: Callable[[Any], T]) -> None:
        self._work_out = work_out
        self.__doc__ = work_out.__doc__

    def __set_name__(self, owner: type[Record], name: str) -> None:
        self._name = name
        owner._derived += (name,)

    def __get__(self, record: Record | None, owner: object = None) -> T:
        if record is None:
            return self  # type: ignore[return-value]
        value = record.__dict__[self._name] = self._work_out(record)
        return value


if TYPE_CHECKING:
    from attrs import evolve  # whose field names mypy checks
else:

    def evolve(value, /, **changes):
        """`attrs.evolve`, but quick for a `Record`."""
        return value._with(changes) if isinstance(value, Record) else attrs.evolve(value, **changes)


def evolve_at(records: tuple[R, ...], which: Iterable[int], changes: dict[str, Any]) -> tuple[R, ...]:
    """Change some of a row of records. One that is so already is kept, with all that was derived from it."""
    row = list(records)
    for index in which:
        if not changes.items() <= row[index].__dict__.items():
            row[index] = row[index]._with(changes)
    return tuple(row)


def keep_last(pure: Callable[[*Args], T]) -> Callable[[*Args], T]:
    """Answer again without working, if asked about the very same objects as last time. Nothing is hashed."""
    last: tuple[tuple[Any, ...], T] | None = None

    @wraps(pure)
    def ask(*args: *Args) -> T:
        nonlocal last
        kept = last
        if kept is None or not all(map(is_, args, kept[0])):
            kept = last = args, pure(*args)
        return kept[1]

    return ask
