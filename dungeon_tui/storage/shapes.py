"""Between TOML's data and frozen classes, strictly: a wrong type or a stray key is an error and never a guess.

`overlay` is the forgiving reader, for packs and parties, and shares this one's view of types and values. cattrs
would do this job, but importing it and compiling its hooks costs a tenth of the time allowed for a launch.
"""

from collections.abc import Callable, Iterable
from enum import Enum
from functools import cache
from types import NoneType, UnionType
from typing import Any, Literal, TypeVar, Union, get_args, get_origin

import attrs

from dungeon_tui.rules.core.dice import Dice
from dungeon_tui.rules.core.names import printable
from dungeon_tui.rules.core.refusal import RefusedError, unknown

T = TypeVar("T")
Reader = Callable[[Any], Any]

_CALLED: dict[type, str] = {
    int: "a whole number",
    bool: "true or false",
    str: "text in quotes",
    list: "a list",
    dict: "a table",
}


def spelt(key: Iterable[str | int]) -> str:
    return "".join(f"[{part}]" if isinstance(part, int) else f".{printable(part[:40])}" for part in key)[1:]


def keys_of(kind: type) -> dict[str, "attrs.Attribute[Any]"]:
    return {one.name: one for one in attrs.fields(kind) if one.init}


def choices(kind: Any) -> list[Any]:
    """The values of a `Literal` or an enum, and none for any other type."""
    if get_origin(kind) is Literal:
        return list(get_args(kind))
    return list(kind) if isinstance(kind, type) and issubclass(kind, Enum) else []


def unless_none(kind: Any) -> Any:
    """The `X` of `X | None`, and nothing for any other type."""
    return (
        next(one for one in get_args(kind) if one is not NoneType) if get_origin(kind) in (Union, UnionType) else None
    )


def defaults(kind: type) -> dict[str, Any]:
    given = {name: one.default for name, one in keys_of(kind).items() if one.default is not attrs.NOTHING}
    return {name: one.factory() if isinstance(one, attrs.Factory) else one for name, one in given.items()}  # type: ignore[arg-type, union-attr]


def exactly(kind: type[T], value: Any) -> T:
    if type(value) is not kind:
        raise RefusedError(f"expected {_CALLED[kind]}, not {shown(value)}")
    return value


def is_huge(value: Any) -> bool:
    """Python refuses even to print a long enough number."""
    return isinstance(value, int) and value.bit_length() > 64


def shown(value: Any) -> str:
    if isinstance(value, list | dict):
        return _CALLED[type(value)]
    if isinstance(value, str):
        return f'"{printable(value[:40])}"'
    return "a huge number" if is_huge(value) else str(value).lower()


class _MisfitError(RefusedError):
    """Gathers the keys that lead to it, on its way up."""

    def __init__(self, cause: object) -> None:
        super().__init__(str(cause))
        self.keys: list[str | int] = []


def structure(data: Any, kind: type[T], source: object) -> T:
    try:
        made: T = _reader(kind)(data)  # type: ignore[arg-type]
    except RefusedError as refusal:
        place = f" at {spelt(reversed(refusal.keys))}" if isinstance(refusal, _MisfitError) else ""
        raise RefusedError(f"{source}: {refusal}{place}") from refusal
    return made


def unstructure(value: Any) -> Any:
    """A field that has its default is left out."""
    if isinstance(value, Enum):
        return value.value
    if isinstance(value, str | int) or value is None:
        return value
    if isinstance(value, Dice):
        return str(value)
    if isinstance(value, tuple | list):
        return [unstructure(item) for item in value]
    if isinstance(value, dict):
        return {unstructure(key): unstructure(item) for key, item in value.items()}
    if not attrs.has(type(value)):
        return value
    parts = ((name, getattr(value, name), default) for name, default in _in_written_order(type(value)))  # type: ignore[arg-type]
    return {name: unstructure(part) for name, part, default in parts if part != default}


@cache
def _in_written_order(kind: Any) -> list[tuple[str, Any]]:
    """Each key with its default, those that have none first."""
    usual = defaults(kind)
    return [(name, usual.get(name, attrs.NOTHING)) for name in sorted(keys_of(kind), key=usual.__contains__)]


def _within(key: str | int, kind: Any, value: Any) -> Any:
    try:
        return _reader(kind)(value)
    except (RefusedError, ValueError) as error:
        misfit = error if isinstance(error, _MisfitError) else _MisfitError(error)
        misfit.keys.append(key)
        raise misfit from None


@cache
def _reader(kind: Any) -> Reader:
    origin, parts = get_origin(kind) or kind, get_args(kind)
    if kind is Any:
        return lambda value: value
    if kind is str:
        return lambda value: printable(exactly(str, value))
    if kind in (int, bool):
        return lambda value: exactly(kind, value)
    if kind is Dice:
        return lambda value: Dice.parse(exactly(str, value))
    if present := unless_none(kind):  # TOML has no way to write None
        return _reader(present)
    if known := choices(kind):
        return lambda value: _one_of(value, known)
    if origin is tuple:
        return lambda value: _tuple(exactly(list, value), parts)
    if origin is dict:
        return lambda value: {
            _within(key, parts[0], key): _within(key, parts[1], item) for key, item in exactly(dict, value).items()
        }
    return _record(origin, dict(zip(getattr(origin, "__parameters__", ()), parts, strict=False)))


def _one_of(value: Any, known: list[Any]) -> Any:
    for choice in known:
        if choice == value and type(value) is not bool:
            return choice
    raise unknown("value", str(value), map(str, known))


def _tuple(items: list[Any], kinds: tuple[Any, ...]) -> tuple[Any, ...]:
    kinds = (kinds[0],) * len(items) if kinds[-1] is ... else kinds
    if len(items) != len(kinds):
        raise RefusedError(f"expected {len(kinds)} items, not {len(items)}")
    return tuple([_within(at, kinds[at], item) for at, item in enumerate(items)])


def _record(cls: Any, given: dict[Any, Any]) -> Reader:
    """`given` has what stands for each type variable of a generic class."""

    def filled(kind: Any) -> Any:
        variables = get_origin(kind) and kind.__parameters__
        return kind[tuple(given[one] for one in variables)] if variables else given.get(kind, kind)

    kinds = {one.name: filled(one.type) for one in attrs.fields(cls)}
    required = [one.name for one in attrs.fields(cls) if one.default is attrs.NOTHING]

    def read(table: Any) -> Any:
        for key in exactly(dict, table):
            if key not in kinds:
                raise unknown("key", key, kinds)
        for key in required:
            if key not in table:
                raise RefusedError(f"the key {key} is missing")
        return cls(**{key: _within(key, kinds[key], value) for key, value in table.items()})

    return read
