"""Words on a line: splitting them, and matching them without regard to case, hyphens or length."""

import re
from collections.abc import Iterable, Sequence

from dungeon_tui.rules.core.frozen import frozen
from dungeon_tui.rules.core.refusal import RefusedError, unknown

_QUOTED = r""""[^"]*"|“[^”]*”|(?<![^\s=,])'[^']*'(?![^\s,:])|(?<![^\s=,])‘[^’]*’"""
_WORD = rf"""(?:{_QUOTED}|[^\s"“”:])+"""
_SPELLINGS = {"armor": "armour", "defence": "defense", "fireball": "fire-ball"}


@frozen
class Split:
    words: tuple[str, ...]
    faces: str


def split(line: str) -> Split:
    """`hp = 5` and `mace, sling` are one word each. The faces are whatever follows a colon outside quotes."""
    tight = re.sub(rf"({_QUOTED})|\s*([-+]?=|,)\s*", lambda found: found[1] or found[2], line.replace("−", "-"))
    head = re.match(rf"\s*(?:{_WORD}\s*)*+", tight)
    assert head
    rest = tight[head.end() :]
    if rest and not rest.startswith(":"):
        raise RefusedError("a quote is not closed")
    words = (re.sub(_QUOTED, lambda quoted: quoted[0][1:-1], word) for word in re.findall(_WORD, head[0]))
    return Split(tuple(words), rest[1:])


def quoted(name: str) -> str:
    """The name as it must be typed."""
    if re.fullmatch(r"""[^\s"“”:=,'‘!#][^\s"“”:=,]*""", name):
        return name
    return f"'{name}'" if '"' in name else f'"{name}"'


def plain(word: str) -> str:
    word = re.sub(r"[\s_]+", "-", word.casefold())
    return _SPELLINGS.get(word, word)


def matches(typed: str, known: Iterable[str]) -> list[str]:
    """The word itself if it is known, or else all that start with it."""
    names = list(dict.fromkeys(known))
    for test in (
        lambda name: name.casefold() == typed.casefold(),
        lambda name: plain(name).replace("-", "") == plain(typed).replace("-", ""),
        lambda name: plain(name).startswith(plain(typed)),
    ):
        if typed.strip("-_ ") and (found := list(filter(test, names))):
            return found
    return []


def match(kind: str, typed: str, known: Iterable[str]) -> str:
    names = list(known)
    found = matches(typed, names)
    if not found:
        raise unknown(kind, typed, names, lead="no")
    if len(found) > 1:
        raise RefusedError(f"{typed!r} could be {either(found)}")
    return found[0]


def take(kind: str, words: list[str], known: Iterable[str], likely: Iterable[str] = ()) -> str:
    """Match the first word and remove it. A name of several words may be typed with spaces: `magic missile`."""
    names = list(known)
    for count in range(min(len(words), 4), 1, -1):
        phrase = plain(" ".join(words[:count]))
        if whole := [name for name in names if plain(name) == phrase]:
            del words[:count]
            return whole[0]
    typed = words.pop(0)
    found = matches(typed, names)
    preferred = [name for name in likely if name in found]
    return preferred[0] if len(preferred) == 1 else match(kind, typed, names)


def either(names: Sequence[str]) -> str:
    shown = [*names[:5], "others"] if len(names) > 6 else names
    return f"{', '.join(shown[:-1])} or {shown[-1]}" if len(shown) > 1 else shown[0]
