"""The one error that a player is meant to read."""

from collections.abc import Iterable
from difflib import get_close_matches

MOST_LISTED = 10


class RefusedError(Exception):
    """Something asked for cannot be done. The message names the cause, and nothing has changed."""


def unknown_name(kind: str, name: str, known: Iterable[str], lead: str = "unknown") -> RefusedError:
    """`unknown ruleset 'five-minutes'; did you mean five-minute?`"""
    spellings = {spelling.casefold(): spelling for spelling in known}
    names = list(spellings.values())
    if near := get_close_matches(name.casefold(), spellings, n=1):
        advice = f"did you mean {spellings[near[0]]}?"
    elif len(names) > MOST_LISTED:
        advice = f"choose from {', '.join(names[:MOST_LISTED])}, …"
    elif names:
        advice = f"choose from {', '.join(names)}"
    else:
        advice = "there are none"
    return RefusedError(f"{lead} {kind} {name[:40]!r}; {advice}")
