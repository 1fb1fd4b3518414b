"""Changing a hero or a foe inside a state, which is the commonest thing that the rules do.

`attrs.evolve` passes every field through `__init__`. Copying the instance's dictionary instead takes about a sixth off
a simulation, so the classes that are copied here are declared with `slots=False`.
"""

from collections.abc import Iterable
from functools import cache, cached_property
from inspect import getmembers
from typing import Any, TypeVar

from attrs import fields_dict

T = TypeVar("T")


def evolve_items(owner: T, field: str, indexes: Iterable[int] | None, changes: dict[str, Any]) -> T:
    """Make the same changes to some items of the tuple in `owner.field`, or with no `indexes` to all of them."""
    items = list(getattr(owner, field))
    changed = False
    for index in range(len(items)) if indexes is None else indexes:
        for name, value in changes.items():
            if getattr(items[index], name) != value:
                items[index], changed = quick_evolve(items[index], changes), True
                break
    return quick_evolve(owner, {field: tuple(items)}) if changed else owner


def quick_evolve(original: T, changes: dict[str, Any]) -> T:
    """Only fields are copied, so the copy works out its cached properties afresh and none can be stale."""
    cls: Any = type(original)
    copy: T = object.__new__(cls)
    values = copy.__dict__
    values.update(original.__dict__)
    field_names, cached_names = _names(cls)
    for name in cached_names:
        if name in values:
            del values[name]
    for name in changes:
        if name not in field_names:
            raise TypeError(f"{cls.__name__} has no field {name}")
    values.update(changes)
    return copy


@cache
def _names(cls: Any) -> tuple[frozenset[str], list[str]]:
    """Those of the class's fields, and those of its cached properties."""
    cached = [name for name, member in getmembers(cls) if isinstance(member, cached_property)]
    return frozenset(fields_dict(cls)), cached
