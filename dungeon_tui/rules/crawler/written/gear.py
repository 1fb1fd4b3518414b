"""What armour and weapons do to a hero's numbers."""

from collections.abc import Iterator

from dungeon_tui.rules.crawler.book import UNARMED, Book, RowName
from dungeon_tui.rules.crawler.state import Hero, State


def must_suit_class(book: Book, hero: Hero) -> Iterator[str]:
    """C3, C5, C6: each class has its own armours and weapons."""
    calling = book.classes[hero.calling].name
    armour = book.armours[hero.armour]
    if hero.calling not in armour.classes:
        yield f"a {calling} cannot wear {armour.name.lower()} armour"
    for weapon in (book.weapons[weapon] for weapon in hero.weapons):
        if hero.calling not in weapon.classes:
            yield f"a {calling} cannot use a {weapon.name.lower()}"


def weapon_in_hand(book: Book, hero: Hero, row: RowName | None = None) -> str:
    """C5: of the weapons that suit the hero's row, the one that they used last, or else the first."""
    row = row or hero.row
    for weapon in hero.used + hero.weapons:
        if weapon in hero.weapons and book.weapons[weapon].row == row:
            return weapon
    return UNARMED


def usable_weapons(book: Book, hero: Hero) -> list[str]:
    """C5: the weapons that suit the hero's row, the one in hand first. In front, there are always fists."""
    latest_first = dict.fromkeys(hero.used + hero.weapons)
    suited = [weapon for weapon in latest_first if weapon in hero.weapons and book.weapons[weapon].row == hero.row]
    if not suited and hero.row == "front":
        return [UNARMED]
    return suited


def burdened_dexterity(book: Book, hero: Hero, row: RowName | None = None) -> int:
    """C3, C5: Dexterity after armour and the weapon in hand."""
    burden = book.armours[hero.armour].dexterity + book.weapons[weapon_in_hand(book, hero, row)].dexterity
    return book.basics.capped(hero.dexterity + burden)


def hit_dc(book: Book, state: State, hero: Hero, row: RowName | None = None) -> int:
    """C9: what a monster must roll, which is Dexterity after armour and the weapon in hand.

    With a `row`, it is what that would be if the hero stood there.
    """
    score = burdened_dexterity(book, hero, row)
    return score if state.house.hit_dc == "score" else book.basics.even_dc + book.basics.modifier(score)
