"""The state as cards."""

from collections.abc import Iterator

from attrs import evolve

from dungeon_tui.rules.core.progress import Stage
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
    Tag,
    Tone,
    Torches,
    foe_card,
    hero_card,
)
from dungeon_tui.rules.crawler.book import Book, Rank
from dungeon_tui.rules.crawler.encounters import winding_up
from dungeon_tui.rules.crawler.foes import next_blow, struck
from dungeon_tui.rules.crawler.gear import hit_dc, in_hand
from dungeon_tui.rules.crawler.knacks import knack_names
from dungeon_tui.rules.crawler.light import darkness
from dungeon_tui.rules.crawler.party import reach
from dungeon_tui.rules.crawler.state import Foe, Hero, State
from dungeon_tui.rules.crawler.throws import spelled

Lines = tuple[tuple[Gauge, ...], ...]

ROWS: tuple[Rank, ...] = "back", "front"
ROOMY_ROW = 2  # with more cards than this a row is cramped, and the slain give up their places


def board(book: Book, state: State, stage: Stage | None) -> Board:
    heroes = [_hero(book, state, index, stage) for index in range(len(state.heroes))]
    party = (
        Row(row, tuple(card for card, hero in zip(heroes, state.heroes, strict=True) if hero.row == row))
        for row in ROWS
    )
    melee, ranged = darkness(book, state, "front"), darkness(book, state, "back")
    penalty = f"melee {melee} ranged {ranged}" if melee else f"ranged {ranged}" if ranged else ""
    return Board(
        party=tuple(party),
        foes=tuple(_foes(book, state, row, stage) for row in ROWS) if state.foes else (),
        supplies=(
            Torches(tuple(sorted(state.lights, reverse=True)), penalty),
            Stat("Gold", state.gold),
            Stat("Potions", state.potions, Tone.GOOD if state.potions else Tone.FAINT),
        ),
        round=state.round,
        light=1 - ranged / book.dark.ranged,
    )


def _tags(*tags: tuple[object, str, Tone]) -> tuple[Tag, ...]:
    return tuple(Tag(text, tone) for holds, text, tone in tags if holds)


def _hero(book: Book, state: State, index: int, stage: Stage | None) -> Card:
    hero = state.heroes[index]
    calling = book.classes[hero.calling]
    mana = calling.power == "mana"
    pool = Mana(hero.mana, hero.full_mana) if mana else Adrenaline(hero.adrenaline, hero.full_adrenaline)
    dc: int | str = "?" if "dexterity" in hero.unrolled else hit_dc(book, state, hero)
    lines: Lines = (
        (Stat("HP", "?") if "hp" in hero.unrolled else Health(hero.hp, hero.full_hp),),
        (Stat(calling.power.title(), "?") if calling.power in hero.unrolled else pool,),
        (Stat("DC", dc), Tag(book.weapons[in_hand(book, hero)].name.lower(), Tone.FAINT)),
    )
    tags = _tags(
        (not hero.standing, state.house.zero_hp, Tone.BAD),
        (hero.standing and hero.stunned_in >= state.round > 0, "stunned", Tone.BAD),
        (hero.persevering, "perseveres", Tone.GOOD),
        (hero.resisting, "resists", Tone.GOOD),
        (hero.surge, f"surge {hero.surge}", Tone.FIRE),
        (hero.vampiric, "vampiric", Tone.MAGIC),
        (hero.unloaded, "unloaded", Tone.FIRE),
        (state.guided and hero.has_turn, "guided", Tone.MAGIC),
        (stage is Stage.FORMATION, reach(book, hero), Tone.FIRE),
    )
    if stage is Stage.PARTY:
        lines = _sheet(book, hero)
    down, acted = not hero.standing, hero.standing and not hero.has_turn
    art = calling.art or STRANGER
    return Card(hero_card(index), hero.name, calling.name, lines, hero.hp, down, art, calling.text, tags, acted)


def _sheet(book: Book, hero: Hero) -> Lines:
    """The numbers as they were rolled, for the builder."""

    def score(label: str, value: int) -> Stat:
        modifier = book.basics.modifier(value)
        return Stat(label, value, Tone.GOOD if modifier > 0 else Tone.BAD if modifier < 0 else Tone.PLAIN)

    power = book.classes[hero.calling].power
    pools = Stat("HP", hero.hp), Stat("Mana" if power == "mana" else "Adren", getattr(hero, power))
    return (
        (score("Str", hero.strength), score("Dex", hero.dexterity)),
        (score("Prof", hero.proficiency), score("Int", hero.intelligence)),
        tuple(evolve(pool, value="?") for pool in pools) if hero.origin == "half-rolled" else pools,
    )


def _foes(book: Book, state: State, row: Rank, stage: Stage | None) -> Row:
    living = state.foes_in(row)
    slain = [index for index, foe in enumerate(state.foes) if foe.row == row and index not in living]
    shown = sorted(living + slain[: max(ROOMY_ROW - len(living), 0) if stage else None])
    return Row(row, tuple(_foe(book, state, index, stage) for index in shown))


def _foe(book: Book, state: State, index: int, stage: Stage | None) -> Card:
    foe = state.foes[index]
    written, alive = book.foes.get(foe.kind), foe.hp > 0
    armour = (Stat("Armour", foe.armour),) if foe.armour else ()
    blow = Stat("Hit", f"{foe.hit:+}"), Tag(spelled(foe.damage), Tone.FIRE)
    lines: Lines = (
        (Health(foe.hp, foe.full_hp),),
        (Tag("slain", Tone.FAINT),) if not alive else _intent(book, state, index) if stage else blow,
        (Stat("Dex", foe.dexterity), *armour),
    )
    tags = _tags(
        (winding_up(book, foe) if stage else written and written.heavy_blow, "heavy", Tone.BAD),
        *((True, knack, Tone.FIRE) for knack in _knacks(book, foe, stage)),
        (state.visit.fury, f"fury +{state.visit.fury}", Tone.BAD),
        (foe.undead, "undead", Tone.MAGIC),
        (any(foe.name in hero.weak_spots for hero in state.heroes), "weak spot", Tone.GOOD),
        (written and written.hunts != "anyone", "hunts", Tone.FIRE),
        (state.visit.fog, "fog", Tone.GOOD),
    )
    title = "boss" if written and written.weakness else ""
    art, text = (written.art or STRANGER, written.text) if written else (STRANGER, "")
    return Card(
        foe_card(index), foe.name, title, lines, foe.hp, not alive, art, text, tags if alive else (), boss=bool(title)
    )


def _knacks(book: Book, foe: Foe, stage: Stage | None) -> Iterator[str]:
    """CA8: a foe in a crawl holds the knacks that the rules run. At a table, they are only read from the book."""
    if stage is None and foe.kind in book.foes:
        return knack_names(book.foes[foe.kind].knacks)
    return knack_names(evolve(foe.knacks, regrows=0) if foe.scorched else foe.knacks)


def _intent(book: Book, state: State, index: int) -> tuple[Gauge, ...]:
    """CA3: the next blow, with its chance to hit."""
    foe, blow = state.foes[index], next_blow(state, index)
    if blow is None or foe.acted:
        return (Tag("turned" if foe.turned else "no blow this round", Tone.GOOD),)
    strike = blow.strike(book, state)
    call = strike.call(book, state)
    damage = evolve(strike.damage, bonus=strike.damage.bonus + sum(shift for _, shift in strike.to_damage))
    whom = state.heroes[blow.hero].row if len(struck(state, index, blow.hero)) > 1 else call.whom
    tone = Tone.BAD if winding_up(book, foe) else Tone.FIRE
    return Tag(f"{spelled(damage)} at {whom}", tone), Tag(call.chance, Tone.FAINT)
