"""A sheet in words, for `show` and the export."""

from collections.abc import Iterator

from dungeon_tui.play.table import values
from dungeon_tui.play.table.seating import Seating, ending
from dungeon_tui.rules.core.tabletop import PARTY, Who


def heading(seating: Seating, who: Who) -> str:
    """`Grok (troll; regrows 5; has acted)`"""
    if who == PARTY:
        return seating.name(who)
    about = [seating.top.kind(seating.state, who), *(trait.name for trait in seating.traits(who) if not trait.text)]
    if seating.top.has_acted(seating.book, seating.state, who):
        about.append("has acted")
    told = "; ".join(filter(None, about))
    return f"{seating.name(who)} ({told})" if told else seating.name(who)


def figures(seating: Seating, who: Who) -> str:
    """Every field, with its maximum if it has one: `dex 7, hp 12/20`."""
    maxima = seating.top.maxima(seating.book, seating.state, who)
    return ", ".join(
        f"{field} {value}/{maxima[field]}" if maxima.get(field) else f"{field} {values.typed(value)}"
        for field, value in seating.sheet(who).items()
    )


def notes(seating: Seating, who: Who) -> Iterator[str]:
    """A line for each trait that needs explaining, and for each thing that the game master has written."""
    yield from (f"{trait.name}: {trait.text}" for trait in seating.traits(who) if trait.text)
    for mark in seating.marks_on(who):
        ends = mark.kind == "condition" or mark.rounds or mark.until
        yield f"{mark.kind}: {' '.join((mark.text, *mark.settings))}" + (f", until {ending(mark)}" if ends else "")


def effects(seating: Seating) -> list[str]:
    """What lasts by the rules. Conditions are among each sheet's `notes`."""
    return [f"{effect.what}, until {effect.until}" for effect in seating.top.lasting(seating.book, seating.state)]
