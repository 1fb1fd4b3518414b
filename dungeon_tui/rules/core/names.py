"""Text that players type: names and seeds."""

from collections.abc import Iterable, Iterator
from unicodedata import category, normalize

LONGEST_NAME = 24
_HIDDEN = {"Cc", "Cf", "Cs"}
_JOINERS = "\u200c\u200d"  # invisible, but Persian and Indic spelling need them
DASHES = "-\u2010\u2011\u2012\u2013\u2014\u2212"  # a keyboard's hyphen, and what editors and books put for it
_AS_MINUS = str.maketrans(dict.fromkeys(DASHES, "-"))
_AS_APOSTROPHE = str.maketrans(dict.fromkeys("\u2018\u2019\u02bc\u2032\u00b4`", "'"))


def printable(text: str) -> str:
    """The text as typed, less what could steer a terminal: controls, direction marks and undecodable bytes."""
    if not text.isprintable():
        text = "".join(char for char in text if char.isspace() or char in _JOINERS or category(char) not in _HIDDEN)
    return " ".join(normalize("NFC", text).split())


def with_minus(text: str) -> str:
    """The text with every kind of dash as `-`."""
    return text.translate(_AS_MINUS)


def name_key(name: str) -> str:
    """Names are the same if their keys are. Neither case nor the shape of an apostrophe tells two apart."""
    return name.translate(_AS_APOSTROPHE).casefold()


def name_objections(name: str, taken: Iterable[str]) -> Iterator[str]:
    if not name.strip(_JOINERS):
        yield "a name needs at least one letter"
    if len(name) > LONGEST_NAME:
        yield f"a name has at most {LONGEST_NAME} characters"
    if name_key(name) in map(name_key, taken):
        yield f"there is already a {name}"


def stored_name_objections(name: str, beside: Iterable[str]) -> Iterator[str]:
    """For a name in a file, which must still open if it holds two that differ only in an apostrophe."""
    return name_objections(name, (other for other in beside if other.casefold() == name.casefold()))


def numbered_apart(names: Iterable[str]) -> list[str]:
    """Tell equal names apart: `Rat, Rat, Orc` becomes `Rat 1, Rat 2, Orc`."""
    given = list(names)
    counts = dict.fromkeys(given, 0)
    numbers = []
    for name in given:
        counts[name] += 1
        numbers.append(counts[name])
    return [f"{name} {number}" if counts[name] > 1 else name for name, number in zip(given, numbers, strict=True)]
