"""The articles and plurals of the names that people give to foes and things."""

import re
from collections.abc import Iterable

ARTICLES = "a", "an", "the"
# What comes before an ending, and the ending for one and for several. The first that fits is used.
# They cover what adventurers tend to meet and carry, and not the whole language.
_ENDINGS = (
    ("kni", "fe", "ves"),
    ("sta", "ff", "ves"),
    ("loa|lea|hal|cal|car|hoo|el|wol", "f", "ves"),
    ("t", "ooth", "eeth"),
    ("^|wo|[^aiou]", "man", "men"),
    ("cookie|zombie|axe", "", "s"),
    (r"\w[^aeiou]", "y", "ies"),
    ("ch|sh|ss|x", "", "es"),
    ("[^su'’]", "", "s"),
)


def without_article(text: str) -> str:
    return re.sub(f"^({'|'.join(ARTICLES)}|some) (?=.)", "", text, flags=re.IGNORECASE)


def singular(text: str) -> str:
    """`torches`, `rubies` or `flasks of oil`, for one of them."""
    return _with_ending(text, ((stem, several, one) for stem, one, several in _ENDINGS)) or text


def plural(text: str) -> str:
    """A name that ends in a single `s` is taken to be plural already."""
    return _with_ending(text, _ENDINGS) or f"{text.removesuffix('s')}s"


def _with_ending(text: str, changes: Iterable[tuple[str, str, str]]) -> str:
    """It is empty if none of the changes fits."""
    noun, of, rest = text.partition(" of ")
    for stem, old, new in changes:
        if found := re.search(f"({stem}){old}$", noun, re.IGNORECASE):
            return noun[: found.end(1)] + new + of + rest
    return ""
