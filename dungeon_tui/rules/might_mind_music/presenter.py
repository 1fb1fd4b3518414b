"""The state as cards, for a screen or line mode to draw."""

from collections.abc import Iterator

from dungeon_tui.rules.core.progress import Stage
from dungeon_tui.rules.core.tones import Tag, Tone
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
    foe_card,
    hero_card,
)
from dungeon_tui.rules.might_mind_music.book import KEEPSAKE, POINTS, STATS, Book, Item
from dungeon_tui.rules.might_mind_music.crawl.encounters import target_of
from dungeon_tui.rules.might_mind_music.crawl.formation import PLACE_NAMES
from dungeon_tui.rules.might_mind_music.state import LAST_RUNG, RUNGS, Hero, State
from dungeon_tui.rules.might_mind_music.written.npcs import npc_pool
from dungeon_tui.rules.might_mind_music.written.rounds import will_strike

_SHORT_LABELS = {"might": "Mgt", "mind": "Mnd", "music": "Mus", "armour": "Arm"}
_TONES = {"might": Tone.FIRE, "mind": Tone.MAGIC, "music": Tone.GOOD, "armour": Tone.PLAIN}


def board(book: Book, state: State, stage: Stage | None) -> Board:
    heroes = tuple(_card_for_hero(book, state, index, stage) for index in range(len(state.heroes)))
    if stage is Stage.FORMATION:
        # Each hero has a row, and a board lists its rows from the back to the front.
        rows = [Row(PLACE_NAMES[place], (heroes[hero],)) for place, hero in enumerate(state.order)]
        party = tuple(reversed(rows))
    else:
        party = (Row("", heroes),)
    foes = tuple(_card_for_foe(book, state, index) for index in range(len(state.foes)))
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
        yield Tag("1 joins boss" if waiting == 1 else f"{waiting} join boss", Tone.FIRE)
    if state.scrolls:
        yield Stat("Scrolls", len(state.scrolls), Tone.MAGIC)


def _card_for_hero(book: Book, state: State, index: int, stage: Stage | None) -> Card:
    hero = state.heroes[index]
    arms, belongings = _belongings(book, hero)
    lines: list[tuple[Gauge, ...]] = [(Ladder(RUNGS, hero.rung),), tuple(_point_pips(hero))]
    tags = [_slots_tag(book, hero)] if stage is Stage.PARTY else list(_hero_conditions(state, index, stage))
    text = ""
    if state.foes:
        # A fight's cards are too short for a third line.
        text = ", ".join([*belongings, *arms])
    else:
        lines.append(_as_one_tag(belongings, Tone.FAINT))
        tags += _as_one_tag(arms, Tone.FAINT)
    return Card(
        id=hero_card(index),
        name=hero.name,
        title="",
        lines=tuple(lines),
        life=LAST_RUNG - hero.rung,
        down=not hero.standing,
        art=_portrait(book, hero),
        text=text,
        tags=tuple(tags),
        acted=hero.acted and hero.standing,
    )


def _point_pips(hero: Hero) -> Iterator[Pips]:
    for point in POINTS:
        most = max(hero.full[point], hero.left[point])
        if most or point != "armour":
            yield Pips(point.title(), hero.left[point], most, tone=_TONES[point], short=_SHORT_LABELS[point])


def _as_one_tag(names: list[str], tone: Tone) -> tuple[Tag, ...]:
    """With no names, there is no tag."""
    return (Tag(", ".join(names), tone),) if names else ()


def _belongings(book: Book, hero: Hero) -> tuple[list[str], list[str]]:
    """The names of weapons and armour, and then of everything else. A narrow card has no line long enough for both."""
    arms: list[str] = []
    others = [spell.name for spell in hero.spells]
    for item_id in hero.items:
        item = book.items.get(item_id) or Item(name=item_id)  # At a table, a hero can carry anything.
        if item.ordinary:
            others.append(hero.keepsake if item_id == KEEPSAKE and hero.keepsake else item.name)
        else:
            arms.append(item.name)
    return arms, others


def _portrait(book: Book, hero: Hero) -> str:
    """A ready-made hero's own picture, or else one for the best stat. A stat that casts a spell wins a tie."""
    for recruit in book.party.ready.values():
        if recruit.name == hero.name and recruit.art:
            return recruit.art
    casting_stats = {spell.stat for spell in hero.spells}
    match max(STATS, key=lambda stat: (hero.full[stat], stat in casting_stats)):
        case "might":
            return "paladin" if hero.full.armour else "barbarian"
        case "mind":
            return "mage" if hero.spells else "thief"
        case "music":
            return "bard"


def _slots_tag(book: Book, hero: Hero) -> Tag:
    free = hero.free_slots(book)
    return Tag(f"slots {book.party.slots - free}/{book.party.slots}", Tone.FIRE if free else Tone.FAINT)


def _hero_conditions(state: State, index: int, stage: Stage | None) -> Iterator[Tag]:
    hero = state.heroes[index]
    if not hero.standing:
        return
    if stage and state.round and state.yet_to_act[:1] == [index]:
        yield Tag("stone", Tone.FIRE)
    yield from (Tag(f"{effect.stat.title()} {effect.size:+}", Tone.MAGIC) for effect in hero.effects)
    if hero.granted:
        yield Tag(f"{hero.granted} sure", Tone.MAGIC)
    yield from (Tag(f"sure {stat.title()}", Tone.GOOD) for stat in hero.bought)
    if state.braced:
        yield Tag("braced", Tone.GOOD)
    if not hero.armed:
        yield Tag("unarmed", Tone.FAINT)


def _card_for_foe(book: Book, state: State, index: int) -> Card:
    foe = state.foes[index]
    npc = book.foes.get(foe.kind)
    abilities = [book.abilities[ability] for ability in foe.abilities]
    ability_names = _as_one_tag([ability.name for ability in abilities], Tone.FIRE)
    # In a crawl, a boss of another room may turn up in an ordinary band, where it has no boss's powers.
    boss = foe.boss or (foe.kind in book.bosses and not state.in_a_crawl)
    return Card(
        id=foe_card(index),
        name=foe.name,
        title="boss" if boss else "",
        boss=boss,
        lines=((Ladder(foe.rungs, foe.rung),), (_do_gauge(book, state, index), *ability_names)),
        life=foe.wounds_to_kill,
        down=not foe.alive,
        art=npc.art if npc and npc.art else STRANGER,
        text=" ".join(ability.text for ability in abilities),
        tags=tuple(_foe_conditions(book, state, index)),
    )


def _do_gauge(book: Book, state: State, index: int) -> Stat:
    foe, do = state.foes[index], npc_pool(book, state, index).count
    if do == foe.do:
        return Stat("Do", do)
    return Stat("Do", do, Tone.GOOD if do < foe.do else Tone.BAD)


def _foe_conditions(book: Book, state: State, index: int) -> Iterator[Tag]:
    foe = state.foes[index]
    if foe.openings and index in state.living_foes:
        yield Tag(f"open {foe.openings}", Tone.GOOD)
    # At a table it is for the game master to say whom an NPC strikes.
    if state.in_a_crawl and state.standing and will_strike(book, state, index):
        whom = "everyone" if "sweep" in foe.abilities else state.heroes[target_of(state, index)].name
        yield Tag(f"at {whom}", Tone.BAD)
    if foe.alive:
        yield from (Tag(f"{effect.source} {effect.size:+}", Tone.MAGIC) for effect in foe.effects)
    if foe.at_peace:
        yield Tag("at peace", Tone.GOOD)
