"""The game master's own lines: adding, changing and removing, and house rules."""

import re
from collections.abc import Iterable
from itertools import count, islice
from typing import Any

from dungeon_tui.play.table import values
from dungeon_tui.play.table.orders import Become, Order
from dungeon_tui.play.table.seating import Seating
from dungeon_tui.play.table.vocabulary import RESERVED
from dungeon_tui.play.table.words import match, matches, plain, quoted, take
from dungeon_tui.rules.core.house import departures, read_house, switches
from dungeon_tui.rules.core.names import name_key, name_objections, stored_name_objections
from dungeon_tui.rules.core.refusal import RefusedError
from dungeon_tui.rules.core.tabletop import PARTY, Side, Values
from dungeon_tui.rules.core.views import Entry, Tone

MOST_ON_A_SIDE = 24
UNTYPABLE = r"""["“”]|^[-+][0-9]+$|^[-_ ]+$"""


def told(text: str, tone: Tone = Tone.PLAIN) -> tuple[Entry, ...]:
    return (Entry("edit", text, tone),)


def joining(side: Side, names: list[str], *, made_up: bool = False) -> tuple[Entry, ...]:
    advice = f" No {'class' if side is Side.HERO else 'known kind'} was named: check the numbers." if made_up else ""
    return told(
        f"{', '.join(names)} join{'s' * (len(names) == 1)} the {'party' if side is Side.HERO else 'fight'}.{advice}"
    )


def settings_text(given: Values) -> list[str]:
    return [f"{name}={quoted_value(value)}" for name, value in given.items()]


def quoted_value(value: Any) -> str:
    text = values.typed(value)
    return quoted(text) if " " in text or ":" in text else text


def must_be_free(seating: Seating, side: Side, names: list[str]) -> None:
    """No `!` excuses these: every later line depends on names being told apart."""
    if len(seating.top.names(seating.state, side)) + len(names) > MOST_ON_A_SIDE:
        raise RefusedError(f"a table has at most {MOST_ON_A_SIDE} on a side")
    for at, name in enumerate(names):
        for objection in (*name_objections(name, seating.everyone), *stored_name_objections(name, names[:at])):
            raise RefusedError(objection)
        if name.casefold() in RESERVED:
            raise RefusedError(f"{name!r} is a word of the table language; choose another name")
        if re.search(UNTYPABLE, name):
            raise RefusedError(f"{name!r} could not be typed again as a name")


def join(seating: Seating, side: Side, words: list[str]) -> Order:
    top, book = seating.top, seating.book
    given = values.read_settings(filter(values.is_setting, words[1:]), top.fields(book, side))
    if not words or values.is_setting(words[0]):
        raise RefusedError(f"a {side} needs a name: {side} NAME [{'CLASS' if side is Side.HERO else 'KIND'}]")
    rest = [word for word in words if not values.is_setting(word)]
    times = re.fullmatch("[x×]([0-9]{1,3})", rest[-1].lower()) if len(rest) > 1 else None
    rest = rest[:-1] if times else rest
    kinds = list(top.kinds(book, side))
    if plain(" ".join(rest)) in kinds and (side is Side.FOE or not given):
        name, kind, rest = " ".join(rest), plain(" ".join(rest)), []
    else:
        name = rest.pop(0)
        kind = take("class" if side is Side.HERO else "kind of foe", rest, kinds) if rest else ""
    if rest:
        raise RefusedError(
            f"cannot use {rest[0][:40]!r}; fields are written as field=value, and a name with spaces in quotes"
        )
    if times and not kind and not given and matches(name, kinds):
        name = kind = match("kind of foe", name, kinds)
    if side is Side.FOE and not times and name_key(name) in map(name_key, top.names(seating.state, side)):
        name = numbered(seating.everyone, name, 1, first=2)[0]
    names = numbered(seating.everyone, name, int(times[1])) if times else [name]
    must_be_free(seating, side, names)
    parts = [side, quoted(name), kind * (kind != name), *([f"x{len(names)}"] if times else []), *settings_text(given)]
    return Order(
        reading=" ".join(filter(None, parts)),
        steps=tuple(top.join(book, side, name, kind, given) for name in names),
        objection=next(top.limits(book, kind, given), "") if side is Side.HERO else "",
        entries=joining(side, names, made_up=not kind and not given),
    )


def numbered(in_use: Iterable[str], name: str, wanted: int, first: int = 1) -> list[str]:
    if not wanted:
        raise RefusedError("x0 would add nobody")
    taken = set(map(name_key, in_use))
    return list(islice((f"{name}{at}" for at in count(first) if name_key(f"{name}{at}") not in taken), wanted))


def set_fields(seating: Seating, words: list[str]) -> Order:
    if not words:
        raise RefusedError("set whose sheet? set WHO field=value")
    top, book, state = seating.top, seating.book, seating.state
    who = seating.find(words, party=True)
    fields, before = top.fields_of(book, state, who), top.sheet(book, state, who)
    if not words:
        raise RefusedError(f"set which field: {', '.join(fields)}?" if fields else "the party has no fields to set")
    changes = values.read_settings(words, fields, before)
    edited = top.edit(book, state, who, changes)
    after = top.sheet(book, edited, who)
    following = [field for field in after if field not in changes and after[field] != before[field]]
    moved = (
        f"{field} {values.typed(before[field])} to {values.typed(after[field])}" for field in (*changes, *following)
    )
    return Order(
        reading=" ".join(["set", quoted(seating.name(who)), *settings_text(changes)]),
        steps=(Become(edited),),
        objection=next(top.limits(book, top.kind(state, who), changes), "") if who.side is Side.HERO else "",
        entries=told(f"{'The party' if who == PARTY else seating.name(who)}: {', '.join(moved)}."),
    )


def remove(seating: Seating, words: list[str]) -> Order:
    if not words:
        raise RefusedError("remove whom?")
    who = seating.find(words)
    if words:
        raise RefusedError("remove takes one name at a time")
    name, step = seating.name(who), Become(seating.top.remove(seating.state, who))
    return Order(reading=f"remove {quoted(name)}", steps=(step,), entries=told(f"{name} leaves the table."))


def house(seating: Seating, words: list[str]) -> Order:
    known, settings = switches(seating.ruleset.house_type), []
    for word in words:
        switch, equals, value = word.partition("=")
        switch = match("house switch", switch, known)
        settings.append(f"{switch}={match(f'{switch} value', value, map(str, known[switch]))}" if equals else switch)
    changed = read_house(seating.ruleset.house_type, [*departures(seating.ruleset.house(seating.state)), *settings])
    return Order(
        reading=" ".join(["house", *settings]),
        steps=(Become(seating.top.with_house(seating.state, changed)),),
        entries=told(f"House rule: {', '.join(settings)}."),
    )
