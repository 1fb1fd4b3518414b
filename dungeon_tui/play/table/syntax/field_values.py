"""A sheet's values, between the way that they are typed and the way that the rules hold them."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from dungeon_tui.play.table.syntax.rolled_amounts import is_dice, read_amount
from dungeon_tui.play.table.syntax.words import match, match_older_first, matches, or_list
from dungeon_tui.rules.core.dice import Dice
from dungeon_tui.rules.core.errors import RefusedError, unknown_name
from dungeon_tui.rules.core.names import DASHES, with_minus
from dungeon_tui.rules.core.table_rules import SheetField, SheetValues

LONGEST_LIST = 20
LONGEST_TEXT = 60
MOST_DICE = 100
NONE = "none"
_SETTING = re.compile(f"([^=]*?)([{DASHES}+]?)=(.*)")
_FLAGS = {"true": True, "yes": True, "false": False, "no": False}


class Setting(NamedTuple):
    """`hp-=3`, before its value is read."""

    field: str
    sign: str
    text: str


def is_setting(word: str) -> bool:
    return "=" in word


def read_settings(
    words: Iterable[str], fields: Mapping[str, SheetField], present: SheetValues | None = None, *, rolled: bool = False
) -> dict[str, Any]:
    """`hp=5`, and with `present` values to start from, `hp-=3` and `items+=rope`.

    If they can be `rolled`, dice in a number's place are given as an `Amount`.
    """
    return values_of(split_settings(words, fields), fields, present, rolled=rolled)


def split_settings(words: Iterable[str], fields: Mapping[str, SheetField]) -> Iterator[Setting]:
    older = [name for name, field in fields.items() if not field.newer]
    for word in _apart_at_commas(words, fields):
        setting = _SETTING.fullmatch(word)
        if not setting:
            raise RefusedError(f"expected field=value, not {word[:40]!r}; the fields are {', '.join(fields)}")
        yield Setting(match_older_first("field", setting[1], fields, older), with_minus(setting[2]), setting[3])


def values_of(
    settings: Iterable[Setting], fields: Mapping[str, SheetField], present: SheetValues | None, *, rolled: bool = False
) -> dict[str, Any]:
    changes: dict[str, Any] = {}
    for name, sign, text in settings:
        if sign and present is None:
            raise RefusedError(f"{name}{sign}= changes a value that is already there; use {name}=")
        if rolled and not sign and fields[name].kind == "number" and is_dice(text):
            changes[name] = read_amount(text)
            continue
        before = {**(present or {}), **changes}.get(name)
        changes[name] = (
            _changed(name, fields[name], before, sign, text) if sign else read_value(name, fields[name], text)
        )
    return changes


def _apart_at_commas(words: Iterable[str], fields: Iterable[str]) -> Iterator[str]:
    """`hp=5, dex=6` arrives as one word, just as the list `mace, sling` does."""
    before_a_field = f",(?=(?:{'|'.join(fields)})[{DASHES}+]?=)"
    for word in words:
        yield from re.split(before_a_field, word, flags=re.IGNORECASE)


def read_value(name: str, field: SheetField, text: str) -> Any:
    text = text.strip()
    if not text:
        raise RefusedError(f"{name} needs a value")
    match field.kind:
        case "number":
            return _within(name, field, _number(name, text))
        case "flag":
            return _FLAGS[match(f"value of {name}", text, _FLAGS)]
        case "word" | "ladder":
            return match(name, text, field.choices)
        case "dice":
            return _dice(name, with_minus(text))
        case "read-only":
            raise RefusedError(f"{name} is worked out, and cannot be set")
    return _capped(name, field, tuple(_item(name, field, item) for item in _items(text)))


def to_text(value: object) -> str:
    """The value as it would be typed."""
    if isinstance(value, tuple | list):
        return ",".join(map(to_text, value)) or NONE
    if isinstance(value, Dice) and not value.count:
        return str(value.bonus)
    return str(value).lower() if isinstance(value, bool) else str(value)


def to_stored(value: object) -> object:
    """The value as JSON and TOML hold it."""
    if isinstance(value, tuple):
        return list(value)
    return to_text(value) if isinstance(value, Dice) else value


def _changed(name: str, field: SheetField, before: Any, sign: str, text: str) -> Any:
    step = -1 if sign == "-" else 1
    if field.kind == "number":
        return _within(name, field, max(before + step * _number(name, text), field.least))
    if field.kind == "ladder":
        rungs = [rung for rung in field.choices if rung != field.skips]
        index = rungs.index(before) - step * _number(name, text)  # The best rung is the first.
        return rungs[min(max(index, 0), len(rungs) - 1)]
    if not isinstance(before, tuple):
        read_value(name, field, text)  # A bad value, or a read-only field, has a refusal of its own.
        raise RefusedError(f"{name} cannot be added to or taken from; use {name}=")
    if step > 0:
        return _capped(name, field, before + read_value(name, field, text))
    kept = [to_text(item) for item in before]
    for item in _items(text):
        kept.remove(
            _by_id_or_name(f"held {name.removesuffix('s')}", field, item, kept)
            if field.names
            else match(f"{name} entry", item, kept)
        )
    return read_value(name, field, to_text(kept))


def _items(text: str) -> list[str]:
    return [] if text.casefold() == NONE else [item.strip() for item in text.split(",") if item.strip()]


def _item(name: str, field: SheetField, text: str) -> Any:
    if field.kind == "numbers":
        return _within(name, field, _number(name, text))
    if len(text) > LONGEST_TEXT:
        raise RefusedError(f"an entry in {name} has at most {LONGEST_TEXT} characters")
    if field.kind == "texts":
        found = [choice for choice in matches(text, field.choices) if len(choice) == len(text)]
        return found[0] if found else text
    if field.names:
        return _by_id_or_name(name.removesuffix("s"), field, text, field.choices)
    return match(name.removesuffix("s"), text, field.choices)


def _by_id_or_name(kind: str, field: SheetField, text: str, among: Sequence[str]) -> str:
    ids = {name: choice for choice, name in zip(field.choices, field.names, strict=True) if choice in among}
    ids |= {choice: choice for choice in among}
    meant = list(dict.fromkeys(ids[found] for found in matches(text, ids)))
    if not meant:
        raise unknown_name(kind, text, among, lead="no")
    if len(meant) > 1 and text not in meant:
        raise RefusedError(f"{text!r} could be {or_list(meant)}")
    return text if text in meant else meant[0]


def _capped(name: str, field: SheetField, items: tuple[Any, ...]) -> tuple[Any, ...]:
    if field.names:  # There is one of each such thing.
        return tuple(dict.fromkeys(items))
    if len(items) > LONGEST_LIST:
        raise RefusedError(f"{name} holds at most {LONGEST_LIST} entries")
    return items


def _number(name: str, text: str) -> int:
    number = with_minus(text)
    if not re.fullmatch(r"[-+]?([0-9]{1,9}|[1-9][0-9]{0,2}(,[0-9]{3}){1,2})", number):
        raise RefusedError(f"{name} takes a whole number, not {text[:40]!r}")
    return int(number.replace(",", ""))


def _within(name: str, field: SheetField, number: int) -> int:
    if name == "hp":
        number = max(number, 0)
    if not field.least <= number <= field.most:
        raise RefusedError(f"{name} runs from {field.least} to {field.most}")
    return number


def _dice(name: str, text: str) -> Dice:
    try:
        dice = Dice(0, 1, int(text)) if re.fullmatch("[0-9]{1,3}", text) else Dice.parse(text.lower().replace(" ", ""))
    except ValueError as error:
        raise RefusedError(f"{name}: {error}") from None
    if dice.count > MOST_DICE:
        raise RefusedError(f"{name} has at most {MOST_DICE} dice")
    return dice
