"""Small pieces of English that messages share."""

from collections.abc import Sequence

VERDICTS = "Victory", "Defeat"  # Scripts know a crawl's last screen by these, so no other may have them.


def counted(count: int, noun: str) -> str:
    """`1 coin`, `3 coins`."""
    return f"1 {noun}" if count == 1 else f"{count} {noun}s"


def joined(separator: str, *parts: str) -> str:
    """Join the parts that are not empty."""
    return separator.join(part for part in parts if part)


def listed(things: Sequence[str]) -> str:
    """`a`, `a and b`, `a, b and c`."""
    return joined(" and ", ", ".join(things[:-1]), *things[-1:])


def some_of(things: Sequence[str], most: int = 8) -> str:
    """As `listed`, but a long list ends with `and 12 more`."""
    return listed(things if len(things) <= most else [*things[:most], f"{len(things) - most} more"])


def mid_sentence(name: str) -> str:
    """`The bookcase` as `the bookcase`. Any other capital may belong to the name."""
    article, space, rest = name.partition(" ")
    return f"{article.lower()}{space}{rest}" if article in ("The", "A", "An") else name


def upper_first(text: str) -> str:
    """Unlike `str.capitalize`, this leaves the other letters alone."""
    return text[:1].upper() + text[1:]
