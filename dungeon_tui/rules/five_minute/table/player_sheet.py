"""A hero's sheet for their player."""

from collections.abc import Iterator

from dungeon_tui.rules.core.player_sheet import Entry, Listing, PlayerSheet, Score, SheetExtras, Track
from dungeon_tui.rules.five_minute.book import Book
from dungeon_tui.rules.five_minute.state import Hero, State
from dungeon_tui.rules.five_minute.written.spells import written_id
from dungeon_tui.rules.five_minute.written.stat_checks import TargetNumber, success_chance

_DEFENSES = range(4)


def player_sheet(book: Book, state: State, index: int, extras: SheetExtras) -> PlayerSheet:
    hero, words = state.heroes[index], extras.words
    tests = [
        _test(f"Melee against Defense {defense}", TargetNumber("Fight", hero.fight, (("Defense", -defense),)))
        for defense in _DEFENSES
    ]
    tests.append(_test("Save, at a trap or to flee", TargetNumber("Save", hero.save)))
    return PlayerSheet(
        book.classes[hero.calling].name,
        (Score("Fight", str(hero.fight), words["fight"]), Score("Save", str(hero.save), words["save"])),
        tuple(_tracks(book, hero, extras)),
        (
            Listing("Tests", ("On a d6", "Chance"), tuple(tests), words["tests"]),
            Listing("Spells", ("MP",), tuple(_spells(book, hero, extras)), words["spells"], "spells"),
        ),
    )


def _test(name: str, number: TargetNumber) -> Entry:
    faces = f"1 to {number.highest_pass}" if number.highest_pass > 1 else "1"
    return Entry(name, (faces, f"{success_chance(number.value):.0%}"))


def _tracks(book: Book, hero: Hero, extras: SheetExtras) -> Iterator[Track]:
    words, dice = extras.words, book.classes[hero.calling].pool
    yield Track("HP", hero.hp, hero.full_hp, words["hp"])
    if dice:
        most, note = dice.count * dice.sides + dice.bonus, words["pool"].format(dice=dice)
        yield Track("Pool", hero.pool, most, note, unrolled=not hero.rolled and not hero.pool)
    if hero.reserve or hero.most_reserve(book):
        yield Track("Reserve", hero.reserve, hero.most_reserve(book), words["reserve"])
    if hero.regenerate or hero.most_regenerate(book):
        yield Track("Regenerate", hero.regenerate, hero.most_regenerate(book), words["casts"])


def _spells(book: Book, hero: Hero, extras: SheetExtras) -> Iterator[Entry]:
    for name in book.classes[hero.calling].spells:
        spell = book.spells[name]
        yield _spell(spell.name, spell.cost, extras.words.get(written_id(book, name), "").format(spell=spell))
    for name, settings in extras.made_up_spells:
        yield _spell(name, settings.get("cost", 0), extras.words["made-up"])


def _spell(name: str, cost: int, text: str) -> Entry:
    return Entry(name, (str(cost),), text, f"{cost} MP" if cost else "free")
