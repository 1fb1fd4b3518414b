"""Belongings as people say them: `a rope`, `3 candles`, `1 candle`."""

import re

from dungeon_tui.play.common.english import singular, without_article
from dungeon_tui.play.table.syntax.field_values import LONGEST_TEXT
from dungeon_tui.play.table.syntax.words import normalised, unquoted
from dungeon_tui.rules.core.errors import RefusedError
from dungeon_tui.storage.user.table_scene import Belonging

MOST_OF_A_THING = 9_999
_COUNTED = re.compile(r"([-+]?[0-9][0-9,]{0,12}) ?[x×]? (.+)")
_COUNTED_AFTER = re.compile(r"(.+) [x×] ?([0-9][0-9,]{0,12})")


def count_and_text(typed: str) -> tuple[int | None, str]:
    """`3 candles` or `candles x3`. A number inside quotes is a part of the words."""
    count, text = None, typed.strip()
    if found := _COUNTED.fullmatch(text):
        count, text = int(found[1].replace(",", "")), found[2]
    elif found := _COUNTED_AFTER.fullmatch(text):
        count, text = int(found[2].replace(",", "")), found[1]
    text = unquoted(text)
    if count is not None and not 0 < count <= MOST_OF_A_THING:
        raise RefusedError(f"a count runs from 1 to {MOST_OF_A_THING}")
    if not text.strip("-_ ") or len(text) > LONGEST_TEXT:
        raise RefusedError(f"a belonging takes 1 to {LONGEST_TEXT} characters of text")
    return count, text


def read(owner: str, typed: str) -> Belonging:
    count, text = count_and_text(typed)
    return Belonging(owner=owner, text=text, count=count or 1, plural=bool(count and count > 1))


def label(thing: Belonging) -> str:
    if thing.count > 1:
        return f"{thing.count} {without_article(thing.text)}"
    return f"1 {singular(thing.text)}" if thing.plural else thing.text


def typable(thing: Belonging) -> str:
    """Words that `read` takes for the same thing."""
    looks_counted = _COUNTED.fullmatch(thing.text) or _COUNTED_AFTER.fullmatch(thing.text)
    return f"“{thing.text}”" if looks_counted and label(thing) == thing.text else label(thing)


def key(text: str) -> str:
    """Two belongings are of one kind if their keys are the same."""
    return normalised(singular(without_article(text)))
