"""What the game master writes on a sheet in their own words: conditions, abilities and made-up spells."""

from collections.abc import Sequence
from typing import Any

from attrs import evolve

from dungeon_tui.play.table import durations, values
from dungeon_tui.play.table.edits import settings_text, told
from dungeon_tui.play.table.orders import Order
from dungeon_tui.play.table.seating import Seating, ending
from dungeon_tui.play.table.words import leading_words, match, plain, quoted, unquoted, without_settings
from dungeon_tui.rules.core.refusal import RefusedError
from dungeon_tui.rules.core.tabletop import Side, Who
from dungeon_tui.rules.core.views import Entry, Tone
from dungeon_tui.storage.tables import Mark

MOST_MARKS = 100


def must_have_room(marks: Sequence[Mark]) -> None:
    if len(marks) > MOST_MARKS:
        raise RefusedError(f"a table has at most {MOST_MARKS} conditions, abilities and made-up spells")


def write(seating: Seating, kind: Any, line: str) -> Order:
    """`line` follows the first word: `Bram poisoned for 3 rounds`, `Grok regenerates`, `Ilse "Wall of Ice" cost=3`."""
    usage = f"{kind} needs a name and some words: {kind} WHO TEXT"
    who, typed = _name_and_text(seating, line, usage)
    if not typed:
        raise RefusedError(usage)
    if kind == "spell" and who.side is not Side.HERO:
        raise RefusedError("only a hero casts spells; give a foe an ability")
    text, settings = without_settings(typed) if kind == "spell" else (typed, [])
    settings = settings_text(values.read_settings(settings, seating.top.spell_fields))
    if kind == "condition":
        text, duration = durations.of_a_condition(unquoted(text), seating.round)
    else:
        text, duration = durations.of_an_ability(unquoted(text))
    mark = Mark(
        who=seating.name(who),
        kind=kind,
        text=unquoted(text),
        until=duration.until,
        rounds=duration.rounds,
        settings=tuple(settings),
    )
    if not mark.text.strip("-_ ") or len(mark.text) > values.LONGEST_TEXT:
        raise RefusedError(f"{kind} takes 1 to {values.LONGEST_TEXT} characters of text")
    marks = (*(one for one in seating.marks if (one.who, plain(one.text)) != (mark.who, plain(mark.text))), mark)
    must_have_room(marks)
    news = f"{mark.who} has the {kind} {' '.join([mark.text, *settings])}"
    if duration or kind == "condition":
        news += f", until {ending(mark)}"
    if not duration and kind == "condition" and durations.seems_to_have_one(text):
        news += ". To have it end by itself, say for 3 rounds, until fight or until room"
    entries = told(news if news.endswith((".", "!", "?")) else f"{news}.", Tone.FIRE)
    return Order(reading=f"{kind} {quoted(mark.who)} {typed}", marks=marks, entries=entries)


def clear(seating: Seating, line: str) -> Order:
    who, typed = _name_and_text(seating, line, "clear whose condition? clear WHO [TEXT]")
    name, theirs = seating.name(who), {mark.text: mark for mark in seating.marks_on(who)}
    if typed:
        gone = [theirs[match(f"condition on {name} called", unquoted(typed), theirs)]]
    elif not (gone := [mark for mark in theirs.values() if mark.kind == "condition"]):
        raise RefusedError(f"{name} has no conditions")
    return Order(
        reading=f"clear {quoted(name)}" + (f" {quoted(gone[0].text)}" if typed else ""),
        marks=tuple(mark for mark in seating.marks if mark not in gone),
        entries=told(f"{name}: no longer {', '.join(mark.text for mark in gone)}."),
    )


def _name_and_text(seating: Seating, line: str, usage: str) -> tuple[Who, str]:
    """Whoever the line starts with, and the rest of it just as it was typed."""
    leading = leading_words(line)
    if not leading:
        raise RefusedError(usage)
    unused = [word for word, _ in leading]
    who = seating.find(unused)
    _, text = leading[len(leading) - len(unused) - 1]
    return who, text.removeprefix(":").strip()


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
