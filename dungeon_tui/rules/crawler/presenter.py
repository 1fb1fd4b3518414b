"""Showing the state as a board of cards. With no `stage`, the board is for a table."""

from collections.abc import Iterator

from attrs import evolve

from dungeon_tui.rules.core.effects.vocabulary import Occasion
from dungeon_tui.rules.core.progress import Stage
from dungeon_tui.rules.core.tones import Tag, Tone
from dungeon_tui.rules.core.views import (
    STRANGER,
    Adrenaline,
    Board,
    Card,
    Gauge,
    Health,
    Mana,
    Row,
    Stat,
    Torches,
    foe_card,
    hero_card,
)
from dungeon_tui.rules.crawler.book import Book, RowName
from dungeon_tui.rules.crawler.crawl.encounters import is_winding_up
from dungeon_tui.rules.crawler.crawl.formation import reach_text
from dungeon_tui.rules.crawler.foe_traits import heroes_struck, trait_names
from dungeon_tui.rules.crawler.moments import FOE_ARMOUR
from dungeon_tui.rules.crawler.state import Foe, Hero, State
from dungeon_tui.rules.crawler.written.foe_attacks import next_attack
from dungeon_tui.rules.crawler.written.gear import hit_dc, weapon_in_hand
from dungeon_tui.rules.crawler.written.light import darkness
from dungeon_tui.rules.crawler.written.stat_checks import dice_text

CardLines = tuple[tuple[Gauge, ...], ...]

ROWS: tuple[RowName, ...] = "back", "front"
ROOMY_ROW = 2  # A row with more cards than this is cramped, so in a crawl the slain give up their places.


def board(book: Book, state: State, stage: Stage | None) -> Board:
    melee, ranged = darkness(book, state, "front"), darkness(book, state, "back")
    return Board(
        party=tuple(_hero_row(book, state, row, stage) for row in ROWS),
        foes=tuple(_foe_row(book, state, row, stage) for row in ROWS) if state.foes else (),
        supplies=(
            Torches(tuple(sorted(state.lights, reverse=True)), _darkness_text(melee, ranged)),
            Stat("Gold", state.gold),
            Stat("Potions", state.potions, Tone.GOOD if state.potions else Tone.FAINT),
        ),
        round=state.round,
        light=1 - ranged / book.dark.ranged,
    )


def _darkness_text(melee: int, ranged: int) -> str:
    if melee:
        return f"melee {melee} ranged {ranged}"
    return f"ranged {ranged}" if ranged else ""


def _hero_row(book: Book, state: State, row: RowName, stage: Stage | None) -> Row:
    heroes = [index for index, hero in enumerate(state.heroes) if hero.row == row]
    return Row(row, tuple(_hero_card(book, state, index, stage) for index in heroes))


def _hero_card(book: Book, state: State, index: int, stage: Stage | None) -> Card:
    hero = state.heroes[index]
    calling = book.classes[hero.calling]
    return Card(
        id=hero_card(index),
        name=hero.name,
        title=calling.name,
        lines=_builder_lines(book, hero) if stage is Stage.PARTY else _hero_lines(book, state, hero),
        life=hero.hp,
        down=not hero.standing,
        art=calling.art or STRANGER,
        text=calling.text,
        tags=tuple(_hero_tags(book, state, hero, stage)),
        acted=hero.standing and not hero.has_turn,
    )


def _hero_lines(book: Book, state: State, hero: Hero) -> CardLines:
    """At a table, a number that is still to be rolled shows as a question mark."""
    pool_name = book.classes[hero.calling].power
    pool: Gauge
    if pool_name in hero.unrolled:
        pool = Stat(pool_name.title(), "?")
    elif pool_name == "mana":
        pool = Mana(hero.mana, hero.full_mana)
    else:
        pool = Adrenaline(hero.adrenaline, hero.full_adrenaline)
    health = Stat("HP", "?") if "hp" in hero.unrolled else Health(hero.hp, hero.full_hp)
    dc = Stat("DC", "?" if "dexterity" in hero.unrolled else hit_dc(book, state, hero))
    weapon = Tag(book.weapons[weapon_in_hand(book, hero)].name.lower(), Tone.FAINT)
    return (health,), (pool,), (dc, weapon)


def _builder_lines(book: Book, hero: Hero) -> CardLines:
    """The hero's numbers as they were rolled."""
    pool_name = book.classes[hero.calling].power
    rolled = hero.origin != "half-rolled"
    return (
        (_score(book, "Str", hero.strength), _score(book, "Dex", hero.dexterity)),
        (_score(book, "Prof", hero.proficiency), _score(book, "Int", hero.intelligence)),
        (
            Stat("HP", hero.hp if rolled else "?"),
            Stat("Mana" if pool_name == "mana" else "Adren", getattr(hero, pool_name) if rolled else "?"),
        ),
    )


def _score(book: Book, label: str, score: int) -> Stat:
    modifier = book.basics.modifier(score)
    if not modifier:
        return Stat(label, score)
    return Stat(label, score, Tone.GOOD if modifier > 0 else Tone.BAD)


def _hero_tags(book: Book, state: State, hero: Hero, stage: Stage | None) -> Iterator[Tag]:
    if not hero.standing:
        yield Tag(state.house.zero_hp, Tone.BAD)
    elif state.round and hero.stunned_in >= state.round:
        yield Tag("stunned", Tone.BAD)
    if hero.persevering:
        yield Tag("perseveres", Tone.GOOD)
    if hero.resisting:
        yield Tag("resists", Tone.GOOD)
    if hero.surge:
        yield Tag(f"surge {hero.surge}", Tone.FIRE)
    if hero.vampiric:
        yield Tag("vampiric", Tone.MAGIC)
    if hero.unloaded:
        yield Tag("unloaded", Tone.FIRE)
    if state.guided and hero.has_turn:
        yield Tag("guided", Tone.MAGIC)
    if stage is Stage.FORMATION:
        yield Tag(reach_text(book, hero), Tone.FIRE)


def _foe_row(book: Book, state: State, row: RowName, stage: Stage | None) -> Row:
    living = state.foes_in(row)
    slain = [index for index, foe in enumerate(state.foes) if foe.row == row and index not in living]
    if stage:
        free_places = max(ROOMY_ROW - len(living), 0)
        slain = slain[:free_places]
    return Row(row, tuple(_foe_card(book, state, index, stage) for index in sorted(living + slain)))


def _foe_card(book: Book, state: State, index: int, stage: Stage | None) -> Card:
    foe = state.foes[index]
    monster = book.foes.get(foe.kind)  # A foe that was made up at a table has none.
    boss = foe.is_boss(book)
    defences = [Stat("Dex", foe.dexterity)]
    # A crawl shows the armour that every blow meets, which a story may have changed. A table shows the foe's own.
    armour = FOE_ARMOUR.value(book, state, foe.armour, Occasion(foe=index)) if stage else foe.armour
    if armour:
        defences.append(Stat("Armour", armour))
    return Card(
        id=foe_card(index),
        name=foe.name,
        title="boss" if boss else "",
        lines=((Health(foe.hp, foe.full_hp),), _blow_line(book, state, index, stage), tuple(defences)),
        life=foe.hp,
        down=foe.hp <= 0,
        art=monster.art if monster and monster.art else STRANGER,
        text=monster.text if monster else "",
        tags=tuple(_foe_tags(book, state, foe, stage)) if foe.hp > 0 else (),
        boss=boss,
    )


def _foe_tags(book: Book, state: State, foe: Foe, stage: Stage | None) -> Iterator[Tag]:
    monster = book.foes.get(foe.kind)
    if monster and not stage:
        # A table leaves these to the game master, so its cards show what the book says.
        heavy = monster.heavy_blow is not None
        traits = trait_names(book, monster.knacks, monster.traits)
    else:
        heavy = monster is not None and is_winding_up(book, foe)
        bolts = foe.knacks.bolts and not state.visit.coming
        knacks = evolve(foe.knacks, braced=foe.knacks.braced and state.round == 1, bolts=bolts)
        traits = trait_names(book, evolve(knacks, regrows=0) if foe.scorched else knacks, foe.traits)
    if heavy:
        yield Tag("heavy", Tone.BAD)
    if state.visit.fog:
        yield Tag("fog", Tone.GOOD)
    for name in traits:
        yield Tag(name, Tone.FIRE)
    if state.visit.fury:
        yield Tag(f"fury +{state.visit.fury}", Tone.BAD)
    if foe.undead:
        yield Tag("undead", Tone.MAGIC)
    if any(foe.name in hero.weak_spots for hero in state.heroes):
        yield Tag("weak spot", Tone.GOOD)
    if monster and monster.hunts != "anyone":
        yield Tag("hunts", Tone.FIRE)


def _blow_line(book: Book, state: State, index: int, stage: Stage | None) -> tuple[Gauge, ...]:
    """A table shows the foe's numbers. A crawl shows its next blow, with the chance that it hits (CA3)."""
    foe = state.foes[index]
    if foe.hp <= 0:
        return (Tag("fled" if foe.fled else "slain", Tone.FAINT),)
    if not stage:
        return Stat("Hit", f"{foe.hit:+}"), Tag(dice_text(foe.damage), Tone.FIRE)
    attack = next_attack(state, index)
    if attack is None or foe.acted:
        return (Tag("turned" if foe.turned else "no blow this round", Tone.GOOD),)
    strike = attack.strike(book, state)
    call = strike.dice_call(book, state)
    damage = evolve(strike.damage, bonus=strike.damage.bonus + sum(shift for _, shift in strike.to_damage))
    whom = state.heroes[attack.hero].row if len(heroes_struck(state, index, attack.hero)) > 1 else call.whom
    tone = Tone.BAD if is_winding_up(book, foe) else Tone.FIRE
    return Tag(f"{dice_text(damage)} at {whom}", tone), Tag(call.chance, Tone.FAINT)
