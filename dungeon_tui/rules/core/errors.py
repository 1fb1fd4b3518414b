"""The one error that a player is meant to read."""

from collections.abc import Iterable
from difflib import get_close_matches

MOST_LISTED = 10
IN_A_FIGHT = "not during a fight"
NO_FIGHT = "there is no fight"


class RefusedError(Exception):
    """Something asked for cannot be done. The message names the cause, and nothing has changed."""


def nearest_name(name: str, known: Iterable[str]) -> str:
    """It is empty if none is near."""
    spellings = {spelling.casefold(): spelling for spelling in known}
    near = get_close_matches(name.casefold(), spellings, n=1)
    return spellings[near[0]] if near else ""


def unknown_name(kind: str, name: str, known: Iterable[str], lead: str = "unknown") -> RefusedError:
    """`unknown ruleset 'five-minutes'; did you mean five-minute?`"""
    names = list({spelling.casefold(): spelling for spelling in known}.values())
    if near := nearest_name(name, names):
        advice = f"did you mean {near}?"
    elif len(names) > MOST_LISTED:
        advice = f"choose from {', '.join(names[:MOST_LISTED])}, …"
    elif names:
        advice = f"choose from {', '.join(names)}"
    else:
        advice = "there are none"
    return RefusedError(f"{lead} {kind} {name[:40]!r}; {advice}")
