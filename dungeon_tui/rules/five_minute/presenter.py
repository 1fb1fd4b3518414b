"""The state as cards."""

from dungeon_tui.rules.core.progress import Stage
from dungeon_tui.rules.core.views import (
    STRANGER,
    Board,
    Card,
    Gauge,
    Hearts,
    Pips,
    Pool,
    Row,
    Stat,
    Tag,
    Tone,
    foe_card,
    hero_card,
)
from dungeon_tui.rules.five_minute.book import Book
from dungeon_tui.rules.five_minute.magic import mages
from dungeon_tui.rules.five_minute.party import place_name
from dungeon_tui.rules.five_minute.state import State


def board(book: Book, state: State, stage: Stage | None) -> Board:
    heroes = [_hero(book, state, index, stage) for index in range(len(state.heroes))]
    if stage is Stage.FORMATION:
        places = (Row(place_name(at, len(heroes)), (heroes[hero],)) for at, hero in enumerate(state.order))
        party = tuple(places)[::-1]
    else:
        party = (Row("", tuple(heroes)),)
    foes = tuple(_foe(book, state, index) for index in range(len(state.foes)))
    return Board(
        party=party,
        foes=(Row("", foes),) if foes else (),
        supplies=(Stat("Potions", state.potions, Tone.GOOD if state.potions else Tone.FAINT),),
        pools=tuple(_pool(book, state, mage) for mage in mages(book, state)),
        round=state.round,
    )


def _hero(book: Book, state: State, index: int, stage: Stage | None) -> Card:
    hero, standing = state.heroes[index], state.standing
    calling = book.classes[hero.calling]
    status: list[Gauge] = [Hearts(hero.hp, max(hero.hp, 1))]
    if not hero.standing:
        status.append(Tag("fallen", Tone.BAD))
    elif stage and len(standing) > 1 and index in (standing[0], standing[-1]):
        status.append(Tag("lead" if index == standing[0] else "rear", Tone.FAINT))
    if calling.regenerate:
        status.append(Pips("Regen", hero.regenerate, calling.regenerate, Tone.GOOD))
    if calling.pool:
        status.append(Stat("MP", hero.pool + hero.reserve, Tone.MAGIC))
    fight, ground = Stat("Fight", hero.fight), book.grounds.get(state.ground)
    if ground and ground.favours == hero.calling:
        fight = Stat("Fight", f"{hero.fight}+{ground.bonus}", Tone.GOOD)
    lines = (fight, Stat("Save", hero.save)), tuple(status)
    return Card(
        hero_card(index), hero.name, calling.name, lines, hero.hp, not hero.standing, hero.calling, calling.text
    )


def _foe(book: Book, state: State, index: int) -> Card:
    foe = state.foes[index]
    written, ground = book.foes.get(foe.kind), book.grounds.get(state.ground)
    defense = Stat("Defense", foe.defense, Tone.GOOD if written and foe.defense < written.defense else Tone.PLAIN)
    lines: tuple[tuple[Gauge, ...], ...] = (
        (Hearts(foe.hp, max(foe.hp, foe.full_hp)), *([] if foe.hp else [Tag("slain", Tone.FAINT)])),
        (defense, Stat("Save", foe.save)),
        (*([Tag("undead", Tone.MAGIC)] if foe.undead else []), *([Tag(ground.name, Tone.FIRE)] if ground else [])),
    )
    title, art, text = ("boss" * written.boss, written.art, written.text) if written else ("", STRANGER, "")
    return Card(foe_card(index), foe.name, title, lines, foe.hp, not foe.hp, art, text)


def _pool(book: Book, state: State, mage: int) -> Pool:
    hero = state.heroes[mage]
    return Pool(hero.name, hero.rolled, hero.pool, hero.reserve, max(hero.reserve, book.classes[hero.calling].reserve))
