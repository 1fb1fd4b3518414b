"""Foes as a story names them. A name with a capital letter and no number is somebody's own."""

from collections import Counter
from collections.abc import Container, Sequence

from dungeon_tui.play.common.english import plural, without_article
from dungeon_tui.rules.core.wording import listed

_NUMBERS = dict(enumerate(("two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"), start=2))


def kind_of(name: str) -> str:
    return name.rstrip("0123456789").rstrip() or name


def band(names: Sequence[str], *, known: bool = False, again: Container[str] = ()) -> str:
    """`Grok and two rats`, for `Grok`, `rat1` and `rat2`. One of a kind that has come up `again` is `another`."""
    parts = []
    for kind, count in Counter(map(kind_of, names)).items():
        noun, is_alone = kind.replace("-", " ") if kind.islower() else kind, kind in names
        if count > 1:
            parts.append(f"{_NUMBERS.get(count, count)} {plural(noun)}")
        elif (is_alone and not kind.islower()) or without_article(noun) != noun:
            parts.append(noun)
        elif is_alone and (known or noun.endswith("s")):
            parts.append(f"the {noun}")
        else:
            parts.append(f"{'another' if kind in again else 'an' if noun[0] in 'aeiouAEIOU' else 'a'} {noun}")
    return listed(parts)
