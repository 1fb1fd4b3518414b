"""What the annotations of a book's classes say about the values that a pack may give."""

from enum import Enum
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin

import attrs

from dungeon_tui.storage.files.serialization import fields_by_key


def choices(kind: Any) -> list[Any]:
    """The values of a `Literal` or an enum, and none for any other type."""
    if get_origin(kind) is Literal:
        return list(get_args(kind))
    return list(kind) if isinstance(kind, type) and issubclass(kind, Enum) else []


def optional_type(kind: Any) -> Any:
    """The `X` of `X | None`, and None for any other type."""
    if get_origin(kind) not in (Union, UnionType):
        return None
    return next(member for member in get_args(kind) if member is not NoneType)


def defaults(kind: type) -> dict[str, Any]:
    """The default of each field that has one, by its key."""
    found = {}
    for key, field in fields_by_key(kind).items():
        default: Any = field.default
        if isinstance(default, attrs.Factory):  # type: ignore[arg-type]
            found[key] = default.factory()
        elif default is not attrs.NOTHING:
            found[key] = default
    return found
