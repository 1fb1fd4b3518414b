"""Between TOML's data and frozen classes, strictly: a wrong type or a stray key is an error and never a guess.

cattrs would do this, but importing it and compiling its hooks costs a tenth of the time allowed for a launch.
"""

from collections.abc import Callable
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

_CALLED = {int: "a whole number", bool: "true or false", str: "text", list: "a list", dict: "a table"}


class _MisfitError(ValueError):
    """Gathers the keys that lead to it, on its way up."""

    def __init__(self, cause: object) -> None:
        super().__init__(str(cause))
        self.keys: list[str | int] = []


def structure(data: Any, kind: type[T], source: object) -> T:
    try:
        made: T = _reader(kind)(data)  # type: ignore[arg-type]
    except _MisfitError as misfit:
        place = "".join(f"[{key}]" if isinstance(key, int) else f".{key}" for key in reversed(misfit.keys))
        raise RefusedError(f"{source}: {misfit}{f' at {place[1:]}' if place else ''}") from misfit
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
    parts = ((name, getattr(value, name), default) for name, default in _defaults(type(value)))  # type: ignore[arg-type]
    return {name: unstructure(part) for name, part, default in parts if part != default}


@cache
def _defaults(kind: Any) -> list[tuple[str, Any]]:
    return [
        (one.name, one.default.factory() if isinstance(one.default, attrs.Factory) else one.default)  # type: ignore[arg-type]
        for one in sorted(attrs.fields(kind), key=lambda one: one.default is not attrs.NOTHING)
    ]


def _exactly(value: Any, kind: type[T]) -> T:
    if type(value) is not kind:
        raise _MisfitError(f"{value!r:.40} is not {_CALLED[kind]}")
    return value


def _within(key: str | int, kind: Any, value: Any) -> Any:
    try:
        return _reader(kind)(value)
    except ValueError as error:
        misfit = error if isinstance(error, _MisfitError) else _MisfitError(error)
        misfit.keys.append(key)
        raise misfit from None


@cache
def _reader(kind: Any) -> Reader:
    origin, parts = get_origin(kind) or kind, get_args(kind)
    if kind is Any:
        return lambda value: value
    if kind is str:
        return lambda value: printable(_exactly(value, str))
    if kind in (int, bool):
        return lambda value: _exactly(value, kind)
    if kind is Dice:
        return lambda value: Dice.parse(_exactly(value, str))
    if origin in (Union, UnionType):
        (present,) = (part for part in parts if part is not NoneType)  # TOML has no way to write None
        return _reader(present)
    if origin is Literal or issubclass(origin, Enum):
        return lambda value: _one_of(value, parts or tuple(origin))
    if origin is tuple:
        return lambda value: _tuple(_exactly(value, list), parts)
    if origin is dict:
        return lambda value: {
            _within(key, parts[0], key): _within(key, parts[1], item) for key, item in _exactly(value, dict).items()
        }
    return _record(origin, dict(zip(getattr(origin, "__parameters__", ()), parts, strict=False)))


def _one_of(value: Any, choices: tuple[Any, ...]) -> Any:
    for choice in choices:
        if choice == value and type(value) is not bool:
            return choice
    raise _MisfitError(unknown("value", str(value), map(str, choices)))


def _tuple(items: list[Any], kinds: tuple[Any, ...]) -> tuple[Any, ...]:
    kinds = (kinds[0],) * len(items) if kinds[-1] is ... else kinds
    if len(items) != len(kinds):
        raise _MisfitError(f"expected {len(kinds)} items, not {len(items)}")
    return tuple([_within(at, kinds[at], item) for at, item in enumerate(items)])


def _record(cls: Any, given: dict[Any, Any]) -> Reader:
    """`given` has what stands for each type variable of a generic class."""

    def filled(kind: Any) -> Any:
        variables = get_origin(kind) and kind.__parameters__
        return kind[tuple(given[one] for one in variables)] if variables else given.get(kind, kind)

    kinds = {one.name: filled(one.type) for one in attrs.fields(cls)}
    required = [one.name for one in attrs.fields(cls) if one.default is attrs.NOTHING]

    def read(table: Any) -> Any:
        for key in _exactly(table, dict):
            if key not in kinds:
                raise _MisfitError(unknown("key", key, kinds))
        for key in required:
            if key not in table:
                raise _MisfitError(f"the key {key} is missing")
        return cls(**{key: _within(key, kinds[key], value) for key, value in table.items()})

    return read
