"""Caches for pure functions of frozen values, of which a simulation makes millions. None changes any result."""

from collections.abc import Callable
from functools import lru_cache, partial, wraps
from typing import Any, TypeVar, TypeVarTuple, cast

T = TypeVar("T")
B = TypeVar("B")
Args = TypeVarTuple("Args")


def cache_last_call(pure: Callable[[*Args], T]) -> Callable[[*Args], T]:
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


def cache_per_book(pure: Callable[[B, *Args], T]) -> Callable[[B, *Args], T]:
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
