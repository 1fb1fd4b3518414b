"""The state as cards."""

from collections.abc import Iterator

from dungeon_tui.rules.core.progress import Stage
from dungeon_tui.rules.core.views import (
    STRANGER,
    Board,
    Candle,
    Card,
    Gauge,
    Ladder,
    Pips,
    Row,
    Stat,
    Tag,
    Tone,
    foe_card,
    hero_card,
)
from dungeon_tui.rules.might_mind_music import abilities
from dungeon_tui.rules.might_mind_music.book import POINTS, STATS, Book, Item
from dungeon_tui.rules.might_mind_music.party import place_name
from dungeon_tui.rules.might_mind_music.rounds import strikers, victim
from dungeon_tui.rules.might_mind_music.state import RUNGS, Hero, State

_SHORT = {"might": "Mgt", "mind": "Mnd", "music": "Mus", "armour": "Arm"}
_TONES = {"might": Tone.FIRE, "mind": Tone.MAGIC, "music": Tone.GOOD, "armour": Tone.PLAIN}


def board(book: Book, state: State, stage: Stage | None) -> Board:
    heroes = [_hero(book, state, index, stage) for index in range(len(state.heroes))]
    party: tuple[Row, ...] = (Row("", tuple(heroes)),)
    if stage is Stage.FORMATION:
        party = tuple(Row(place_name(at), (heroes[hero],)) for at, hero in enumerate(state.order))[::-1]
    foes = tuple(_foe(book, state, index) for index in range(len(state.foes)))
    return Board(
        party=party,
        foes=(Row("", foes),) if foes else (),
        supplies=tuple(_supplies(book, state)),
        round=state.round,
        # The room stays bright until half of the candle is gone.
        light=min(2 * state.candle / state.full_candle, 1.0) if state.full_candle else 1.0,
    )


def _supplies(book: Book, state: State) -> Iterator[Gauge]:
    if state.full_candle:
        yield Candle(state.candle, state.full_candle)
    if state.dark:
        yield Tag(f"bites in {book.wax.bite - state.gloom}", Tone.BAD)
    if state.temper and state.round:
        yield Tag("foes angry" if state.temper == 1 else "foes angrier", Tone.BAD)
    if waiting := len(state.followers) - state.arrived:
        yield Tag(f"{waiting} join{'s' * (waiting == 1)} boss", Tone.FIRE)
    if state.scrolls:
        yield Stat("Scrolls", len(state.scrolls), Tone.MAGIC)


def _hero(book: Book, state: State, index: int, stage: Stage | None) -> Card:
    hero = state.heroes[index]
    pips = tuple(
        Pips(point.title(), hero.left[point], max(hero.full[point], hero.left[point]), _TONES[point], _SHORT[point])
        for point in POINTS
        if point != "armour" or hero.full.armour or hero.left.armour
    )
    arms, kit = _kit(book, hero)
    tags = [*_slots(book, hero)] if stage is Stage.PARTY else [*_conditions(state, index, stage)]
    if arms and not state.foes:
        tags.append(Tag(", ".join(arms), Tone.FAINT))
    lines: tuple[tuple[Gauge, ...], ...] = ((Ladder(RUNGS, hero.rung),), pips)
    return Card(
        id=hero_card(index),
        name=hero.name,
        title="",
        # A fight's cards are too short for a third line.
        lines=lines if state.foes else (*lines, _listed(kit, Tone.FAINT)),
        life=len(RUNGS) - 1 - hero.rung,
        down=not hero.standing,
        art=_portrait(book, hero),
        text=", ".join([*kit, *arms]) if state.foes else "",
        tags=tuple(tags),
        acted=hero.acted and hero.standing,
    )


def _listed(names: list[str], tone: Tone) -> tuple[Tag, ...]:
    return (Tag(", ".join(names), tone),) if names else ()


def _kit(book: Book, hero: Hero) -> tuple[list[str], list[str]]:
    """Weapons and armour, and then the rest. A narrow card has no line long enough for both."""
    arms: list[str] = []
    rest = [spell.name for spell in hero.spells]
    for item in (book.items.get(item) or Item(name=item) for item in hero.items):
        (rest if item.ordinary else arms).append(item.name)
    return arms, rest


def _portrait(book: Book, hero: Hero) -> str:
    """A ready-made hero's own, or else one that suits the sheet."""
    for recruit in book.party.ready.values():
        if recruit.name == hero.name and recruit.art:
            return recruit.art
    match max(STATS, key=lambda stat: (hero.full[stat], any(spell.stat == stat for spell in hero.spells))):
        case "might":
            return "paladin" if hero.full.armour else "barbarian"
        case "mind":
            return "mage" if hero.spells else "thief"
        case "music":
            return "bard"


def _slots(book: Book, hero: Hero) -> Iterator[Tag]:
    free = hero.free_slots(book)
    yield Tag(f"slots {book.party.slots - free}/{book.party.slots}", Tone.FIRE if free else Tone.FAINT)


def _conditions(state: State, index: int, stage: Stage | None) -> Iterator[Tag]:
    hero = state.heroes[index]
    if not hero.standing:
        return
    if stage and state.round and state.yet_to_act[:1] == [index]:
        yield Tag("stone", Tone.FIRE)
    yield from (Tag(f"{effect.stat.title()} {effect.size:+}", Tone.MAGIC) for effect in hero.effects)
    if hero.granted:
        yield Tag(f"{hero.granted} sure", Tone.MAGIC)
    yield from (Tag(f"sure {stat.title()}", Tone.GOOD) for stat in hero.bought)
    if not hero.armed:
        yield Tag("unarmed", Tone.FAINT)


def _foe(book: Book, state: State, index: int) -> Card:
    foe = state.foes[index]
    npc, specials = book.foes.get(foe.kind), [book.abilities[ability] for ability in foe.abilities]
    do = abilities.do(book, state, foe).count
    coins = Stat("Do", do, Tone.GOOD if do < foe.do else Tone.BAD if do > foe.do else Tone.PLAIN)
    tags = [Tag(f"{effect.source} {effect.size:+}", Tone.MAGIC) for effect in foe.effects if foe.alive]
    if foe.at_peace:
        tags.append(Tag("at peace", Tone.GOOD))
    # At a table it is for the game master to say whom an NPC strikes.
    if state.full_candle and state.standing and index in strikers(book, state):
        whom = "everyone" if "sweep" in foe.abilities else state.heroes[victim(state, index)].name
        tags.insert(0, Tag(f"at {whom}", Tone.BAD))
    boss = any(band.boss and band.foes[0] == foe.kind for band in book.bands)
    return Card(
        id=foe_card(index),
        name=foe.name,
        title="boss" if boss else "",
        boss=boss,
        lines=((Ladder(foe.rungs, foe.rung),), (coins, *_listed([one.name for one in specials], Tone.FIRE))),
        life=len(foe.rungs) - 1 - foe.rung,
        down=not foe.alive,
        art=npc.art if npc and npc.art else STRANGER,
        text=" ".join(special.text for special in specials),
        tags=tuple(tags),
    )
