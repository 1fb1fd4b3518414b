"""A hero's sheet as its player reads it."""

from collections.abc import Iterator

from dungeon_tui.rules.core.table_rules import SheetLine
from dungeon_tui.rules.core.wording import joined
from dungeon_tui.rules.crawler.book import NO_ARMOUR, Book, Weapon
from dungeon_tui.rules.crawler.state import State
from dungeon_tui.rules.crawler.written.gear import hit_dc
from dungeon_tui.rules.crawler.written.hero_rolls import SCORES
from dungeon_tui.rules.crawler.written.stat_checks import dice_text


def hero_lines(book: Book, state: State, index: int) -> Iterator[SheetLine]:
    hero = state.heroes[index]
    for stat in SCORES:
        score = getattr(hero, stat)
        figure = "?" if stat in hero.unrolled else f"{score} ({book.basics.modifier(score):+})"
        yield SheetLine("stat", stat.title(), figure)
    dc = "?" if "dexterity" in hero.unrolled else str(hit_dc(book, state, hero))
    yield SheetLine("stat", "DC", dc, "What a foe must roll to hit.")
    for weapon in (book.weapons[weapon] for weapon in hero.weapons):
        yield SheetLine("gear", weapon.name, dice_text(weapon.damage), _about_weapon(weapon))
    if hero.armour != NO_ARMOUR:
        armour = book.armours[hero.armour]
        burden = f"Dexterity {armour.dexterity:+}." if armour.dexterity else ""
        yield SheetLine("gear", f"{armour.name} armour", f"soaks {dice_text(armour.soak)}", burden)
    for pool, powers in (("adrenaline", book.specials), ("mana", book.spells)):
        for key, power in powers.items():
            if hero.calling in power.classes:
                cost = power.cost + (state.house.resistance_cost if (power.works_as or key) == "resistance" else 0)
                yield SheetLine("spell", power.name, f"{cost} {pool}", power.summary)


def _about_weapon(weapon: Weapon) -> str:
    return joined(
        " ",
        f"From the {weapon.row} row.",
        f"To hit {weapon.proficiency:+}." if weapon.proficiency else "",
        f"Dexterity {weapon.dexterity:+}." if weapon.dexterity else "",
        "Takes a turn to reload." if weapon.loads else "",
        "Ignores armour." if weapon.ignores_armour else "",
    )
