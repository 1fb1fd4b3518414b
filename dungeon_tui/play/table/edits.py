"""The game master's own lines: adding, changing and removing, writing on sheets, and house rules."""

import re
from collections.abc import Iterable
from itertools import count, islice
from typing import Any

from attrs import evolve

from dungeon_tui.play.table import values
from dungeon_tui.play.table.orders import Become, Order
from dungeon_tui.play.table.seating import Seating, ending
from dungeon_tui.play.table.vocabulary import RESERVED
from dungeon_tui.play.table.words import match, matches, plain, quoted, take
from dungeon_tui.rules.core.house import departures, read_house, switches
from dungeon_tui.rules.core.names import name_objections
from dungeon_tui.rules.core.refusal import RefusedError
from dungeon_tui.rules.core.tabletop import PARTY, Side, Values
from dungeon_tui.rules.core.views import Entry, Tone
from dungeon_tui.storage.tables import Mark

MOST_ON_A_SIDE = 24
MOST_MARKS = 100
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
    taken = list(seating.everyone)
    for name in names:
        for objection in name_objections(name, taken):
            raise RefusedError(objection)
        if name.casefold() in RESERVED:
            raise RefusedError(f"{name!r} is a word of the table language; choose another name")
        if re.search(UNTYPABLE, name):
            raise RefusedError(f"{name!r} could not be typed again as a name")
        taken.append(name)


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
    names = numbered(seating.everyone, name, int(times[1])) if times else [name]
    must_be_free(seating, side, names)
    parts = [side, quoted(name), kind * (kind != name), *([f"x{len(names)}"] if times else []), *settings_text(given)]
    return Order(
        reading=" ".join(filter(None, parts)),
        steps=tuple(top.join(book, side, name, kind, given) for name in names),
        objection=next(top.limits(book, kind, given), "") if side is Side.HERO else "",
        entries=joining(side, names, made_up=not kind and not given),
    )


def numbered(in_use: Iterable[str], name: str, wanted: int) -> list[str]:
    if not wanted:
        raise RefusedError("x0 would add nobody")
    taken = set(map(str.casefold, in_use))
    return list(islice((f"{name}{at}" for at in count(1) if f"{name}{at}".casefold() not in taken), wanted))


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
    moved = (f"{field} {values.typed(before[field])} to {values.typed(after[field])}" for field in changes)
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


def write_mark(seating: Seating, kind: Any, words: list[str]) -> Order:
    """`condition Bram poisoned for 3 rounds`, `ability Grok regenerates`, `spell Ilse "Wall of Ice" cost=3`."""
    if len(words) < 2:
        raise RefusedError(f"{kind} needs a name and some words: {kind} WHO TEXT")
    who = seating.find(words)
    if kind == "spell" and who.side is not Side.HERO:
        raise RefusedError("only a hero casts spells; give a foe an ability")
    settings = [word for word in words if kind == "spell" and values.is_setting(word)]
    settings = settings_text(values.read_settings(settings, seating.top.spell_fields))
    text = " ".join(word for word in words if not (kind == "spell" and values.is_setting(word)))
    end = re.search(
        r"(?i) (?:until (?:the |next |the next )?(round|fight|room)(?: ends)?|for ([1-9][0-9]?) rounds?)$", text
    )
    until = (end[1] or "").lower() if end else ""
    mark = Mark(
        who=seating.name(who),
        kind=kind,
        text=text[: end.start()] if end else text,
        until="fight" if until == "fight" else "room" if until == "room" else "",
        rounds=int(end[2] or until == "round") if end else 0,
        settings=tuple(settings),
    )
    if not mark.text.strip("-_ ") or len(mark.text) > values.LONGEST_TEXT:
        raise RefusedError(f"{kind} takes 1 to {values.LONGEST_TEXT} characters of text")
    others = tuple(one for one in seating.marks if (one.who, plain(one.text)) != (mark.who, plain(mark.text)))
    if len(others) >= MOST_MARKS:
        raise RefusedError(f"a table has at most {MOST_MARKS} conditions, abilities and made-up spells")
    lasts = f", until {ending(mark)}" if end or kind == "condition" else ""
    return Order(
        reading=" ".join([kind, quoted(mark.who), quoted(mark.text), *settings]) + (end[0] if end else ""),
        marks=(*others, mark),
        entries=told(f"{mark.who} has the {kind} {' '.join([mark.text, *settings])}{lasts}.", Tone.FIRE),
    )


def clear(seating: Seating, words: list[str]) -> Order:
    if not words:
        raise RefusedError("clear whose condition? clear WHO [TEXT]")
    name = seating.name(seating.find(words))
    theirs = {mark.text: mark for mark in seating.marks if mark.who == name}
    if words:
        gone = [theirs[match(f"condition on {name} called", " ".join(words), theirs)]]
    elif not (gone := [mark for mark in theirs.values() if mark.kind == "condition"]):
        raise RefusedError(f"{name} has no conditions")
    return Order(
        reading=f"clear {quoted(name)}" + (f" {quoted(gone[0].text)}" if words else ""),
        marks=tuple(mark for mark in seating.marks if mark not in gone),
        entries=told(f"{name}: no longer {', '.join(mark.text for mark in gone)}."),
    )


def aged(
    marks: tuple[Mark, ...], before: Seating, after: Seating, *, new_room: bool
) -> tuple[tuple[Mark, ...], list[Entry]]:
    """The marks that outlast an action, and the news of those that do not."""
    fight_over = new_room or (before.round > 0 and not after.round)
    new_round = after.round > before.round > 0
    kept: list[Mark] = []
    news: list[Entry] = []
    for mark in (mark for mark in marks if mark.who in after.everyone):
        timed_out = (fight_over and (mark.rounds or mark.until == "fight")) or (new_round and mark.rounds == 1)
        if timed_out or (new_room and mark.until == "room"):
            news += told(f"{mark.who}: no longer {mark.text}.")
        else:
            kept.append(evolve(mark, rounds=mark.rounds - 1) if new_round and mark.rounds else mark)
    return tuple(kept), news
