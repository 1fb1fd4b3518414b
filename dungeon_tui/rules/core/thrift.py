"""Ways to do less work with frozen values, as a simulation makes millions of them. None changes any result."""

from collections.abc import Callable, Iterable
from functools import lru_cache, partial, wraps
from typing import TYPE_CHECKING, Any, ClassVar, Generic, Self, TypeVar, TypeVarTuple, cast

import attrs

__all__ = ["Record", "derived", "evolve", "evolve_at", "keep_for_book", "keep_last"]

T = TypeVar("T")
R = TypeVar("R", bound="Record")
B = TypeVar("B")
Args = TypeVarTuple("Args")

_new, _set = object.__new__, object.__setattr__


class Record:
    """A base for frozen classes with plain fields. They are copied whole, not field by field."""

    _resting_on: ClassVar[dict[str, tuple[str, ...]]] = {}  # for a field, what is derived from it

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        if "__slots__" in vars(cls):
            raise TypeError(f"{cls.__name__} needs slots=False, or its copies would lose fields")

    def _with(self, changes: dict[str, Any]) -> Self:
        held, resting_on = self.__dict__ | changes, self._resting_on
        if len(held) != len(self.__dict__):
            raise TypeError(f"{type(self).__name__} has no field {min(held.keys() - self.__dict__.keys())}")
        for name in changes:
            if name in resting_on:
                for stale in resting_on[name]:
                    if stale in held:
                        del held[stale]
        if "_attrs_cached_hash" in held:
            held["_attrs_cached_hash"] = None
        copy = _new(type(self))
        _set(copy, "__dict__", held)
        return copy


class _Derived(Generic[T]):
    def __init__(self, work_out: Callable[[Any], T], fields: tuple[str, ...]) -> None:
        self._work_out = work_out
        self._fields = fields

    def __set_name__(self, owner: type[Record], name: str) -> None:
        self._name = name
        known = owner._resting_on
        owner._resting_on = known | {field: (*known.get(field, ()), name) for field in self._fields}

    def __get__(self, record: Record | None, owner: object = None) -> T:
        if record is None:
            return self  # type: ignore[return-value]
        value = record.__dict__[self._name] = self._work_out(record)
        return value


def derived(*fields: str) -> Callable[[Callable[[Any], T]], _Derived[T]]:
    """A `Record`'s property, worked out once and kept by its copies until one of `fields` changes.

    They must be all the fields that it rests on. Its value is shared, so it must not be changed in place.
    """
    return lambda work_out: _Derived(work_out, fields)


if TYPE_CHECKING:
    from attrs import evolve  # whose field names mypy checks
else:

    def evolve(value, /, **changes):
        """`attrs.evolve`, but quick for a `Record`."""
        return value._with(changes) if isinstance(value, Record) else attrs.evolve(value, **changes)


def evolve_at(whole: R, field: str, which: Iterable[int], changes: dict[str, Any]) -> R:
    """Change some of the records in a tuple that `whole` holds. Whatever is so already is not copied."""
    parts: tuple[Record, ...] = getattr(whole, field)
    changed = None
    for index in which:
        held = parts[index].__dict__
        for name in changes:
            if name not in held or held[name] != changes[name]:
                changed = changed or list(parts)
                changed[index] = parts[index]._with(changes)
                break
    return whole._with({field: tuple(changed)}) if changed else whole


def keep_last(pure: Callable[[*Args], T]) -> Callable[[*Args], T]:
    """Answer again without working, if asked about the very same objects as last time. Nothing is hashed.

    It takes one to three arguments, by position. The answer is shared, so it must not be changed in place.
    """
    work_out: Callable[..., T] = pure
    arity = pure.__code__.co_argcount
    last: tuple[Any, ...] = (object(),)

    @wraps(pure)
    def ask(first: Any, second: Any = None, third: Any = None, /) -> Any:
        nonlocal last
        kept = last
        if first is not kept[0] or second is not kept[1] or third is not kept[2]:
            kept = last = first, second, third, work_out(*(first, second, third)[:arity])
        return kept[3]

    return cast("Callable[[*Args], T]", ask)


def keep_for_book(pure: Callable[[B, *Args], T]) -> Callable[[B, *Args], T]:
    """A cache for a function of a book, which cannot be hashed, and of values that can. Another book empties it.

    Arguments go by position. The answer is shared, so it must not be changed in place.
    """
    work_out: Callable[..., T] = pure
    last: tuple[Any, Any] = object(), None

    @wraps(pure)
    def ask(book: B, /, *args: *Args) -> Any:
        nonlocal last
        kept = last
        if book is not kept[0]:
            # A worker is sent a new copy of the same book with each batch.
            kept = last = book, kept[1] if book == kept[0] else lru_cache(maxsize=4096)(partial(work_out, book))
        return kept[1](*args)

    return ask
