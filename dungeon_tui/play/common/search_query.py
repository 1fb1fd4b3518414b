"""Words typed to look something up, matched whatever their spelling, number or spacing."""

import re
import unicodedata

from dungeon_tui.play.common.english import ARTICLES

# The rulebooks follow their sources, so they hold both British and American spellings.
_SPELLINGS = (("armor", "armour"), ("favor", "favour"), ("defense", "defence"), ("peddler", "pedlar"))
_HIT_POINTS = re.compile(r"\bhit ?points?\b")
# Each ending is paired with what takes its place in the plain word: wolves and wolf, hiding and hide.
_ENDINGS = (
    ("s", ""), ("es", ""), ("ies", "y"), ("ves", "f"), ("men", "man"), ("'s", ""),
    ("ing", ""), ("ing", "e"), ("ed", ""), ("ed", "e"),
)  # fmt: skip
_SHORTEST_STEM = 3


class SearchQuery:
    def __init__(self, typed: str) -> None:
        text = _HIT_POINTS.sub("hp", _folded(typed))
        words = [bare for word in text.split() if (bare := word.strip("\"'`“”.,;:?!()"))]
        self.words = [word for word in words if word not in ARTICLES] or words

    def is_in(self, text: str) -> bool:
        """Whether the text holds every word, even as a part of a longer one."""
        text = _folded(text)
        return all(
            any(spelling in text for spelling in _spellings(word)) or _begins_a_word(word, text) for word in self.words
        )

    def could_name(self, name: str) -> bool:
        """Whether every word begins a word of the name, or they do when run together."""
        name = _folded(name)
        return all(_begins_a_word(word, name) for word in self.words) or _begins_a_word("".join(self.words), name)

    def is_exactly(self, name: str) -> bool:
        typed = "".join(self.words)
        return "".join(SearchQuery(name).words) in _spellings(typed) | _stems(typed)


def _folded(text: str) -> str:
    """In lower case, with no accents, plain apostrophes, and spaces for dashes."""
    letters = unicodedata.normalize("NFKD", text.casefold().replace("’", "'").replace("‘", "'"))
    unaccented = "".join(letter for letter in letters if not unicodedata.combining(letter))
    return re.sub(r"[-_\N{EN DASH}\N{EM DASH}]", " ", unaccented)


def _spellings(word: str) -> set[str]:
    found = {word}
    for american, british in _SPELLINGS:
        found |= {word.replace(american, british), word.replace(british, american)}
    return found


def _stems(word: str) -> set[str]:
    stems = {
        spelling.removesuffix(ending) + plain
        for spelling in _spellings(word)
        for ending, plain in _ENDINGS
        if spelling.endswith(ending)
    }
    return {stem for stem in stems if len(stem) >= _SHORTEST_STEM}


def _begins_a_word(word: str, text: str) -> bool:
    """A stem must be a whole word, or `bats` would find `battle`."""
    patterns = [_spaced(spelling) for spelling in _spellings(word)]
    patterns += [rf"{_spaced(stem)}(e?s)?\b" for stem in _stems(word)]
    return any(re.search(rf"\b{pattern}", text) for pattern in patterns)


def _spaced(word: str) -> str:
    """A pattern that lets a space fall anywhere in the word, so that `fireball` finds `fire ball`."""
    return " ?".join(map(re.escape, word))
