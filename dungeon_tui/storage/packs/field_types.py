"""What the annotations of a book's classes say about the values that a pack may give."""

from enum import Enum
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin

import attrs


def choices(kind: Any) -> list[Any]:
    """The values of a `Literal` or an enum, and none for any other type."""
    if get_origin(kind) is Literal:
        return list(get_args(kind))
    return list(kind) if isinstance(kind, type) and issubclass(kind, Enum) else []


def optional_type(kind: Any) -> Any:
    """The `X` of `X | None`, and nothing for any other type."""
    return (
        next(one for one in get_args(kind) if one is not NoneType) if get_origin(kind) in (Union, UnionType) else None
    )


def defaults(kind: type) -> dict[str, Any]:
    given = {name: one.default for name, one in attrs.fields_dict(kind).items() if one.default is not attrs.NOTHING}
    return {name: one.factory() if isinstance(one, attrs.Factory) else one for name, one in given.items()}  # type: ignore[arg-type, union-attr]
