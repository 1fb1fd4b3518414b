"""The one error that a player is meant to read."""

from collections.abc import Iterable

MOST_LISTED = 10


class RefusedError(Exception):
    """Something asked for cannot be done. The message names the cause, and nothing has changed."""


def unknown_name(kind: str, name: str, known: Iterable[str], lead: str = "unknown") -> RefusedError:
    """`unknown ruleset 'five-minutes'; did you mean five-minute?`"""
    from difflib import get_close_matches  # only a mistake pays for the import

    names = {one.casefold(): one for one in known}
    near = get_close_matches(name.casefold(), names, n=1)
    listed = [*list(names.values())[:MOST_LISTED], *["…"] * (len(names) > MOST_LISTED)]
    choices = f"choose from {', '.join(listed)}" if names else "there are none"
    advice = f"did you mean {names[near[0]]}?" if near else choices
    return RefusedError(f"{lead} {kind} {name[:40]!r}; {advice}")
