"""attrs' `@frozen`, for classes that must be quick to define.

attrs compiles `__eq__`, `__hash__` and `__repr__` for each class, which is over half of what a class costs, and a
launch defines some 300. Here it is told to leave those out, and they are written once, with the same results. The
classes have no slots either, as attrs must build a class twice to add them.
"""

from functools import partial
from operator import attrgetter
from typing import TYPE_CHECKING, Any

import attrs

__all__ = ["frozen"]

if TYPE_CHECKING:  # mypy understands attrs' decorator only by its own name.
    from attrs import frozen
else:

    def frozen(cls=None, /, *, kw_only=False, slots=False):
        if cls is None:
            return partial(frozen, kw_only=kw_only, slots=slots)
        return _with_value_methods(attrs.frozen(cls, kw_only=kw_only, slots=slots, eq=False, repr=False))


def _with_value_methods(cls: Any) -> Any:
    compared = attrgetter("__class__", *(field.name for field in attrs.fields(cls) if field.eq))
    shown = [field.name for field in attrs.fields(cls) if field.repr]

    def equals(self: object, other: object) -> Any:
        return compared(self) == compared(other) if type(other) is type(self) else NotImplemented

    def hashed(self: object) -> int:
        return hash(compared(self))

    def written(self: object) -> str:
        # A seed's edition is a hash of this text, so it must stay as attrs writes it.
        values = ", ".join([f"{name}={getattr(self, name)!r}" for name in shown])
        return f"{type(self).__name__}({values})"

    cls.__eq__, cls.__hash__, cls.__repr__ = equals, hashed, written
    return cls
