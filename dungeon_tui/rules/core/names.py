"""Text that players type: names and seeds."""

import unicodedata
from collections.abc import Iterable, Iterator

LONGEST_NAME = 16
_JOINERS = "\u200c\u200d"  # invisible, but Persian and Indic spelling need them


def printable(text: str) -> str:
    """The text as typed, less what could steer a terminal: controls, direction marks and undecodable bytes."""
    spaced = " ".join(unicodedata.normalize("NFC", text).split())
    kept = (char for char in spaced if char in _JOINERS or unicodedata.category(char) not in {"Cc", "Cf", "Cs"})
    return "".join(kept).strip()


def name_objections(name: str, taken: Iterable[str]) -> Iterator[str]:
    if not name.strip(_JOINERS):
        yield "a name needs at least one letter"
    if len(name) > LONGEST_NAME:
        yield f"a name has at most {LONGEST_NAME} characters"
    if name.casefold() in map(str.casefold, taken):
        yield f"there is already a {name}"


def numbered(names: Iterable[str]) -> list[str]:
    """Tell equal names apart: `Rat, Rat, Orc` becomes `Rat 1, Rat 2, Orc`."""
    given = list(names)
    return [f"{name} {given[: at + 1].count(name)}" if given.count(name) > 1 else name for at, name in enumerate(given)]
