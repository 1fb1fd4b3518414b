"""Text that players type: names and seeds."""

from collections.abc import Iterable, Iterator
from unicodedata import category, normalize

LONGEST_NAME = 24
_HIDDEN = {"Cc", "Cf", "Cs"}
_JOINERS = "\u200c\u200d"  # invisible, but Persian and Indic spelling need them


def printable(text: str) -> str:
    """The text as typed, less what could steer a terminal: controls, direction marks and undecodable bytes."""
    if not text.isprintable():
        text = "".join(char for char in text if char.isspace() or char in _JOINERS or category(char) not in _HIDDEN)
    return " ".join(normalize("NFC", text).split())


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
