"""A hero's sheet for their player."""

from collections.abc import Iterator

from attrs import evolve

from dungeon_tui.rules.core.player_sheet import Entry, Listing, PlayerSheet, Score, SheetExtras, Track
from dungeon_tui.rules.core.wording import joined
from dungeon_tui.rules.crawler.book import NO_ARMOUR, UNARMED, Book
from dungeon_tui.rules.crawler.state import Hero, State
from dungeon_tui.rules.crawler.written.attack import skill_shifts
from dungeon_tui.rules.crawler.written.gear import burdened_dexterity, hit_dc
from dungeon_tui.rules.crawler.written.hero_rolls import SCORES
from dungeon_tui.rules.crawler.written.spells import SPELLS
from dungeon_tui.rules.crawler.written.stat_checks import dice_text


def player_sheet(book: Book, state: State, index: int, extras: SheetExtras) -> PlayerSheet:
    hero, words = state.heroes[index], extras.words
    calling = book.classes[hero.calling]
    if hero.unrolled:  # The numbers that stand in until the dice are thrown are not theirs.
        return PlayerSheet(calling.name)
    pools = {"Adrenaline": (hero.adrenaline, hero.full_adrenaline), "Mana": (hero.mana, hero.full_mana)}
    tracks = [Track("HP", hero.hp, hero.full_hp, words["hp"].format(book=book))]
    tracks += (Track(pool, *now, words[pool.lower()].format(book=book)) for pool, now in pools.items() if any(now))
    weapons = tuple(_weapon(book, state, hero, weapon, extras) for weapon in dict.fromkeys((*hero.weapons, UNARMED)))
    listings = (
        Listing("Weapons", ("Row", "To hit", "Damage", "Your DC"), weapons, words["weapons"], "gear"),
        Listing("Armour", ("Off each hit", "Dexterity"), tuple(_armour(book, hero)), holds="gear"),
        Listing("Specials", ("Adrenaline",), tuple(_specials(book, hero, extras)), words["specials"], "spells"),
        Listing("Spells", ("Mana",), tuple(_spells(book, state, index, extras)), words["spells"], "spells"),
    )
    kind = f"{calling.name}, {hero.post or hero.row} row"
    return PlayerSheet(kind, tuple(_scores(book, state, hero)), tuple(tracks), listings)


def _scores(book: Book, state: State, hero: Hero) -> Iterator[Score]:
    for name in SCORES:
        own = getattr(hero, name)
        counted = burdened_dexterity(book, hero) if name == "dexterity" else own
        modifier = f"{book.basics.modifier(counted):+}"
        note = modifier if counted in (own, book.basics.capped(own)) else f"{counted} with gear: {modifier}"
        yield Score(name.title(), str(own), note, f"{own} ({note})")
    yield Score("DC", str(hit_dc(book, state, hero)), "to hit you")


def _weapon(book: Book, state: State, hero: Hero, weapon_id: str, extras: SheetExtras) -> Entry:
    weapon = book.weapons[weapon_id]
    skill = sum(shift for _, shift in skill_shifts(book, state, hero, weapon, dark=0))
    to_hit = evolve(book.basics.roll, bonus=book.basics.roll.bonus + skill)
    damage = evolve(weapon.damage, bonus=weapon.damage.bonus + book.basics.modifier(hero.strength))
    damage = damage if damage.count else evolve(damage, bonus=max(damage.bonus, 0))
    # A hero with a melee weapon holds it even when they punch.
    holding = hero if weapon_id == UNARMED else evolve(hero, used=(weapon_id,))
    figures = weapon.row, str(to_hit), dice_text(damage), str(hit_dc(book, state, holding, weapon.row))
    loads = extras.words["loads"] if weapon.loads else ""
    pierces = extras.words["ignores-armour"] if weapon.ignores_armour else ""
    return Entry(weapon.name, figures, joined(" ", loads, pierces), dice_text(damage))


def _armour(book: Book, hero: Hero) -> Iterator[Entry]:
    if hero.armour != NO_ARMOUR:
        armour = book.armours[hero.armour]
        soak = dice_text(armour.soak)
        yield Entry(f"{armour.name} armour", (soak, f"{armour.dexterity:+}"), brief=f"soaks {soak}")


def _specials(book: Book, hero: Hero, extras: SheetExtras) -> Iterator[Entry]:
    for name, special in book.specials.items():
        if hero.calling in special.classes:
            text = extras.words[name].format(power=special) if name in extras.words else special.summary
            yield Entry(special.name, (str(special.cost),), text, f"{special.cost} adrenaline")


def _spells(book: Book, state: State, index: int, extras: SheetExtras) -> Iterator[Entry]:
    coded = {spell.verb: spell for spell in SPELLS}
    for name in book.spells:
        spell = book.spell(name)
        model = spell.works_as or name
        if state.heroes[index].calling in spell.classes and model in coded:
            cost = spell.cost + coded[model].house_cost(state)
            text = extras.words[model].format(power=spell) if model in extras.words else spell.summary
            yield Entry(spell.name, (str(cost),), text, f"{cost} mana")
    for name, settings in extras.made_up_spells:
        cost = settings.get("cost", 0)
        yield Entry(name, (str(cost),), extras.words["made-up"], f"{cost} mana")
