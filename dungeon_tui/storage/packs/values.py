"""One hand-written value, read as what it should be, or refused with what is wrong with it."""

import re
from typing import TYPE_CHECKING, Any

from dungeon_tui.rules.core.dice import Dice
from dungeon_tui.rules.core.errors import RefusedError, unknown_name
from dungeon_tui.rules.core.names import printable
from dungeon_tui.storage.files.serialization import described, exactly, is_huge

if TYPE_CHECKING:  # An export is found by its name without the checks of packs.
    from dungeon_tui.rules.core.pack_checks import Bounds, Length

MOST_DICE = 20
LONGEST_ID = 32


def normal_id(text: str) -> str:
    """An id as it is kept: ` Cave_Troll` is `cave-troll`."""
    return re.sub(r"[ _]+", "-", printable(text.casefold()))


def simple_value(value: Any) -> Any:
    """Refuse any value that could not have been typed at a table."""
    for item in value if isinstance(value, list) else [value]:
        if isinstance(item, list | dict) or is_huge(item):
            raise RefusedError(f"expected a word, a number or a list of those, not {described(item)}")
    return value


def within(number: int, bounds: "Bounds") -> int:
    if not bounds.least <= number <= bounds.most:
        raise RefusedError(f"runs from {bounds.least} to {bounds.most}")
    return number


def check_length(count: int, allowed: "Length") -> None:
    if count < allowed.least:
        needed = allowed.least if allowed.least == allowed.most else f"at least {allowed.least}"
        raise RefusedError(f"needs {needed}, and has {count}")
    if count > allowed.most:
        raise RefusedError(f"has {count} entries, and the limit is {allowed.most}")


def new_id(name: str) -> str:
    """Refuse an id that could not be typed at a table."""
    if len(name) > LONGEST_ID or not re.fullmatch(r"""[^-"“”:=,.!#][^"“”:=,.]*""", name):
        raise RefusedError(
            f"an id is a word or two of at most {LONGEST_ID} characters, with no punctuation but hyphens"
        )
    return name


def one_of(value: Any, among: list[Any]) -> Any:
    known = {str(item): item for item in among}
    typed = str(value) if type(value) is int and not is_huge(value) else normal_id(exactly(str, value))
    if typed not in known:
        raise unknown_name("value", typed, filter(None, known))
    return known[typed]


def dice_within(value: Any, total: "Bounds") -> Dice:
    try:
        dice = Dice.parse(re.sub(" ?([-+d]) ?", r"\1", printable(value.lower().replace("−", "-"))))
    except (AttributeError, ValueError):
        raise RefusedError(f'expected dice such as "d6" or "2d4+2", not {described(value)}') from None
    least, most = dice.count + dice.bonus, dice.count * dice.sides + dice.bonus
    if dice.count > MOST_DICE:
        raise RefusedError(f"has {dice.count} dice, and the limit is {MOST_DICE}")
    if least < total.least or most > total.most:
        raise RefusedError(f"{dice} totals {least} to {most}, and must keep within {total.least} to {total.most}")
    return dice
