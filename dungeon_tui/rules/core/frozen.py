"""attrs' `frozen`, put off until a class is first used.

The game has hundreds of small frozen classes. Building them all takes as long as starting Textual, and the first door
needs about one in ten.
"""

from functools import partial
from threading import RLock
from typing import TYPE_CHECKING, Any

import attrs

__all__ = ["frozen"]

_BUILT_BY_ATTRS = ("__attrs_attrs__", "__init__", "__eq__", "__hash__", "__match_args__")
_building = RLock()


class _Unbuilt:
    """Stands in for something that attrs will write, and has it written when it is first looked up."""

    def __init__(self, owner: type, name: str, options: dict[str, Any]) -> None:
        self._owner, self._name, self._options = owner, name, options

    def __get__(self, instance: object, owner: type | None = None) -> Any:
        with _building:
            if vars(self._owner)[self._name] is self:
                delattr(self._owner, "__match_args__")  # the one that attrs will not write over
                attrs.frozen(self._owner, slots=False, auto_detect=False, repr=False, **self._options)
        built = vars(self._owner)[self._name]
        return built.__get__(instance, owner) if hasattr(built, "__get__") else built


def _repr(self: Any) -> str:
    """What attrs would write for each class, at a cost to every one that is built."""
    shown = (f"{one.name}={getattr(self, one.name)!r}" for one in attrs.fields(type(self)) if one.repr)
    return f"{type(self).__name__}({', '.join(shown)})"


if TYPE_CHECKING:
    from attrs import frozen  # which mypy understands
else:

    def frozen(cls=None, /, **options):
        if cls is None:
            return partial(frozen, **options)
        for name in _BUILT_BY_ATTRS:
            if name in vars(cls):
                raise TypeError(f"{cls.__name__} has a {name} of its own, which attrs would write over")
            setattr(cls, name, _Unbuilt(cls, name, options))
        if "__repr__" not in vars(cls):
            cls.__repr__ = _repr
        return cls
