"""The one error that a player is meant to read."""

from collections.abc import Iterable


class RefusedError(Exception):
    """Something asked for cannot be done. The message names the cause, and nothing has changed."""


def unknown(kind: str, name: str, known: Iterable[str]) -> RefusedError:
    """`unknown ruleset 'five-minutes'; did you mean five-minute?`"""
    from difflib import get_close_matches  # only a mistake pays for the import

    names = list(known)
    near = get_close_matches(name, names, n=1)
    advice = f"did you mean {near[0]}?" if near else f"choose from {', '.join(names)}"
    return RefusedError(f"unknown {kind} {name!r}; {advice}")
