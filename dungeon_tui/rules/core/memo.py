"""Caches for pure functions of frozen values, of which a simulation makes millions. None changes any result."""

from collections.abc import Callable
from functools import lru_cache, wraps
from operator import is_
from typing import Generic, TypeVar, TypeVarTuple, cast

T = TypeVar("T")
B = TypeVar("B")
Args = TypeVarTuple("Args")


def cache_last_call(pure: Callable[[*Args], T]) -> Callable[[*Args], T]:
    """Return the last result again if the arguments are the very same objects. Hashing a state would cost too much.

    Arguments go by position. The result is shared, so it must not be changed in place.
    """
    last: tuple[tuple[*Args], T] | None = None

    @wraps(pure)
    def cached(*args: *Args) -> T:
        nonlocal last
        call = last  # Another thread may replace `last` at any moment.
        if call is None or not all(map(is_, args, call[0])):
            call = last = args, pure(*args)
        return call[1]

    return cached


def cache_per_book(pure: Callable[[B, *Args], T]) -> Callable[[B, *Args], T]:
    """A cache for a function of a book, which cannot be hashed, and of values that can. Another book empties it.

    Arguments go by position. The result is shared, so it must not be changed in place.
    """
    last: _BookCache[B, T] | None = None

    @wraps(pure)
    def cached(book: B, /, *args: *Args) -> T:
        nonlocal last
        entry = last  # Another thread may replace `last` at any moment.
        if entry is None or book is not entry.book:
            # A worker may be sent a new copy of the same book with each job, and keeps its cache for it.
            if entry and book == entry.book:
                entry.book = book
            else:
                entry = last = _BookCache(cast(Callable[..., T], pure), book)
        return entry.call(*args)

    return cached


class _BookCache(Generic[B, T]):
    """It passes on the newest copy of its book. An older one would make other caches compare whole books again."""

    def __init__(self, pure: Callable[..., T], book: B) -> None:
        self.book = book
        self.call: Callable[..., T] = lru_cache(maxsize=4096)(lambda *args: pure(self.book, *args))
