"""Words on a line: splitting them, and matching them without regard to case, hyphens or length."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache

from attrs import frozen

from dungeon_tui.play.table.syntax.vocabulary import OLDER_WORDS
from dungeon_tui.rules.core.errors import RefusedError, unknown_name
from dungeon_tui.rules.core.names import DASHES, name_key, with_minus

_QUOTED = r""""[^"]*"|“[^”]*”|(?<![^\s=,])'[^']*'(?![^\s,:])|(?<![^\s=,])‘(?:[^’]|(?<=\w)’(?=\w))*’"""
_WORD = rf"""(?:{_QUOTED}|[^\s"“”:])+"""
_LONGEST_PHRASE = 4  # A name that is typed without quotes may have this many words.
_SIGN = f"[{DASHES}+]"
_SPELLINGS = {"armor": "armour", "max-armor": "max-armour", "defence": "defense", "fireball": "fire-ball"}


@frozen
class SplitLine:
    words: tuple[str, ...]
    faces: str


def split(line: str) -> SplitLine:
    """`hp = 5`, `damage=d6 + 2` and `mace, sling` are one word each. Faces follow a colon that is outside quotes."""
    tight = re.sub(rf"({_QUOTED})|\s*({_SIGN}?=|,)\s*", lambda found: found[1] or found[2], line)
    head = re.match(rf"\s*(?:{_WORD}\s*)*+", tight)
    assert head
    rest = tight[head.end() :]
    if rest and not rest.startswith(":"):
        raise RefusedError("a quote is not closed")
    words: list[str] = []
    for word in re.findall(_WORD, head[0]):
        if words and _continues(words[-1], word):
            words[-1] += word
        else:
            words.append(word)
    return SplitLine(tuple(map(_without_quotes, words)), rest[1:])


def _continues(before: str, word: str) -> bool:
    """Whether a space has only broken up a number or dice, as in `+ 2` or `damage=2 d6 -1`."""
    if re.fullmatch(f"(.*=.*)?{_SIGN}", before):
        return word.isdigit()
    return "=" in before and bool(re.fullmatch(f"([dD][0-9]+)?({_SIGN}[0-9]*)?", word))


def _without_quotes(word: str) -> str:
    return re.sub(_QUOTED, lambda found: found[0][1:-1], word)


def leading_words(text: str) -> list[tuple[str, str]]:
    """Each word that could be part of a name at the front of free text, with the text that follows it."""
    words: list[tuple[str, str]] = []
    while len(words) < _LONGEST_PHRASE and (found := re.match(rf"\s*({_WORD})", text)):
        text = text[found.end() :]
        words.append((_without_quotes(found[1]), text))
    return words


def without_settings(text: str) -> tuple[str, list[str]]:
    """Free text with each `field=value` that is outside quotes taken out of it, and those settings."""
    pattern = rf"({_QUOTED})|\s*([^\s=\"“]*\s*=\s*\S*)"
    settings = " ".join(found[2] for found in re.finditer(pattern, text) if found[2])
    return re.sub(pattern, lambda found: found[1] or "", text).strip(), list(split(settings).words)


def unquoted(text: str) -> str:
    """Free text as typed, less one pair of quotes around the whole of it."""
    return text[1:-1].strip() if re.fullmatch(_QUOTED, text) else text


def quoted(name: str) -> str:
    """The name as it must be typed."""
    if re.fullmatch(r"""[^\s"“”:=,'‘!#][^\s"“”:=,]*""", name):
        return name
    if '"' not in name:
        return f'"{name}"'
    return f"“{name}”" if "'" in name else f"'{name}'"


def quoted_first(name: str) -> str:
    """The name as it must be typed at the start of a line, where one such as Name or Load could be a keyword."""
    return f'"{name}"' if name.casefold() in OLDER_WORDS else quoted(name)


@lru_cache(4096)  # Every line is matched against the same few hundred words.
def normalised(word: str) -> str:
    word = re.sub(r'\s*([,=])\s*|["“”]', r"\1", with_minus(name_key(word)))
    word = re.sub(r"[\s_]+", "-", word)
    return _SPELLINGS.get(word, word)


def matches(typed: str, known: Iterable[str]) -> list[str]:
    """The word itself if it is known, or else all that start with it."""
    if not typed.strip("-_ "):
        return []
    names = list(dict.fromkeys(known))
    for spelling in (str.casefold, name_key, _run_together):  # The strictest comes first.
        if found := [name for name in names if spelling(name) == spelling(typed)]:
            return found
    start = normalised(typed)
    return [name for name in names if start and normalised(name).startswith(start)]


def _run_together(word: str) -> str:
    return normalised(word).replace("-", "")


def match(kind: str, typed: str, known: Iterable[str]) -> str:
    """The one known word that is meant. A refusal calls it a `kind`, such as "spell"."""
    names = list(known)
    found = matches(typed, names)
    if not found:
        raise unknown_name(kind, typed, names, lead="no")
    if len(found) > 1:
        raise RefusedError(f"{typed!r} could be {or_list(found)}")
    return found[0]


def match_older_first(kind: str, typed: str, known: Iterable[str], older: Iterable[str]) -> str:
    """As `match`, but a prefix that fits an older word never means a newer one."""
    preferred = list(older)
    return match(kind, typed, preferred if matches(typed, preferred) else known)


def take_match(kind: str, words: list[str], known: Iterable[str], likely: Iterable[str] = ()) -> str:
    """Match the first word and remove it. A name of several words may be typed with spaces: `magic missile`."""
    names = list(known)
    for count in range(min(len(words), _LONGEST_PHRASE), 1, -1):
        phrase = " ".join(words[:count])
        if whole := [name for name in names if normalised(name) == normalised(phrase)]:
            del words[:count]
            return (matches(phrase, whole) or whole)[0]
    typed = words.pop(0)
    found = matches(typed, names)
    preferred = [name for name in likely if name in found]
    return preferred[0] if len(preferred) == 1 else match(kind, typed, names)


def or_list(names: Sequence[str]) -> str:
    shown = [*names[:5], "others"] if len(names) > 6 else names
    return f"{', '.join(shown[:-1])} or {shown[-1]}" if len(shown) > 1 else shown[0]
