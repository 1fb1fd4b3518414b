"""The text of an entry: words, with dice and other tables in braces."""

import re
from collections.abc import Iterator

from attrs import frozen

from dungeon_tui.analysis import dice_notation
from dungeon_tui.analysis.dice_expression import Expression
from dungeon_tui.rules.core.errors import RefusedError
from dungeon_tui.storage.packs.values import normal_id

MOST_BRACES = 10


@frozen
class Call:
    table: str


@frozen
class InlineDice:
    typed: str
    expression: Expression


Part = str | Call | InlineDice


def parts_of(text: str) -> list[Part]:
    parts: list[Part] = []
    for part in parts_and_faults(text):
        if isinstance(part, RefusedError):
            raise part
        parts.append(part)
    return parts


def parts_and_faults(text: str) -> Iterator[Part | RefusedError]:
    """It goes on past a fault, so that `check` can list them all."""
    braces = 0
    for found in re.finditer(r"(\{\{|\}\})|\{([^{}]*)\}|([{}])|[^{}]+", text):
        doubled, inside, lone = found.groups()
        if lone:
            yield RefusedError(f"a {lone} has no partner; for the brace itself, write {lone * 2}")
        elif inside is None:
            yield doubled[0] if doubled else found[0]
        elif (braces := braces + 1) > MOST_BRACES:
            yield RefusedError(f"an entry has at most {MOST_BRACES} rolls in braces")
            return
        else:
            yield _in_braces(inside.strip())


def _in_braces(text: str) -> Part | RefusedError:
    """Whatever starts as dice do is dice. `on` in front names a table whose id starts like that."""
    if not text:
        return RefusedError("{} is empty; for the braces themselves, write {{}}")
    if not re.match(r"(?i)[-0-9(]|d[0-9%]|df\b", text):
        return Call(normal_id(text).removeprefix("on-") if text.lower().startswith("on ") else normal_id(text))
    try:
        notation = dice_notation.parse(text)
    except RefusedError as refusal:
        return RefusedError(f"in {{{text[:40]}}}, {refusal}")
    if notation.labels or notation.is_comparison:
        return RefusedError(f"in {{{text[:40]}}}, only the dice go inside the braces, as in {{2d6}} rats")
    return InlineDice(text, notation.expression)
