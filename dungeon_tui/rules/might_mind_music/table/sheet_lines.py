"""A hero's sheet as its player reads it."""

from collections.abc import Iterator

from dungeon_tui.rules.core.table_rules import SheetLine
from dungeon_tui.rules.core.wording import upper_first
from dungeon_tui.rules.might_mind_music.book import KEEPSAKE, POINTS, Book, Item, Spell
from dungeon_tui.rules.might_mind_music.state import State
from dungeon_tui.rules.might_mind_music.written.spells import effect_text


def hero_lines(book: Book, state: State, index: int) -> Iterator[SheetLine]:
    hero = state.heroes[index]
    for point in POINTS:
        if point != "armour" or hero.full[point] or hero.left[point]:
            yield SheetLine("stat", point.title(), f"{hero.left[point]}/{hero.full[point]}")
    for key in hero.items:
        item = book.items.get(key) or Item(name=key)
        name = hero.keepsake if key == KEEPSAKE and hero.keepsake else item.name
        yield SheetLine("gear", name, f"armour {item.armour}" if item.armour else "weapon" * item.weapon, item.text)
    yield from (spell_line(spell) for spell in hero.spells if not spell.made)


def spell_line(spell: Spell) -> SheetLine:
    """A spell costs only a throw of its stat."""
    effect = "" if spell.kind == "story" else f"{upper_first(effect_text(spell))}."
    return SheetLine("spell", spell.name, f"throw {spell.stat.title()}", effect)
