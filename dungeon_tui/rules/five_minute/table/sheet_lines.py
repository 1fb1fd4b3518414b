"""A hero's sheet as its player reads it."""

from collections.abc import Iterator

from dungeon_tui.rules.core.table_rules import SheetLine
from dungeon_tui.rules.five_minute.book import Book
from dungeon_tui.rules.five_minute.state import State
from dungeon_tui.rules.five_minute.written.spells import written_id

_WHAT_SPELLS_DO = {
    "magic-missile": "A foe loses {} HP unless it saves.",
    "weakness": "A foe loses {} Defense unless it saves.",
    "cloud-of-smoke": "The party gets away from a fight.",
    "regenerate": "Revives a fallen hero.",
    "turn-undead": "An undead foe loses {} HP unless it saves.",
}


def hero_lines(book: Book, state: State, index: int) -> Iterator[SheetLine]:
    hero = state.heroes[index]
    calling = book.classes[hero.calling]
    yield SheetLine("stat", "Fight", str(hero.fight))
    yield SheetLine("stat", "Save", str(hero.save))
    if calling.pool or hero.mp:
        yield SheetLine("stat", "Pool", str(hero.pool), "The MP for this room.")
        yield SheetLine("stat", "Reserve", f"{hero.reserve}/{hero.most_reserve(book)}", "The MP for all the rest.")
    for key in calling.spells:
        spell, written = book.spells[key], written_id(book, key)
        cost = f"{spell.cost} MP" if spell.cost else f"{hero.regenerate} left" if written == "regenerate" else "free"
        yield SheetLine("spell", spell.name, cost, _WHAT_SPELLS_DO[written].format(spell.amount))
