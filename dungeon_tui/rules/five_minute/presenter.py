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
from dungeon_tui.rules.five_minute.fight import advantages
from dungeon_tui.rules.five_minute.party import place_name
from dungeon_tui.rules.five_minute.pool import mages
from dungeon_tui.rules.five_minute.state import State
from dungeon_tui.rules.five_minute.traits import save_shift, trait_of

_PICTURED = ("barbarian", "thief", "mage", "priest")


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
    duelling = hero.standing and len(state.living_foes) == 1
    shift = sum(by for _, by in advantages(book, state, index, state.living_foes[0])) if duelling else 0
    lines = (_shifted("Fight", hero.fight, shift, good=shift > 0), Stat("Save", hero.save)), tuple(status)
    art = calling.art or (hero.calling if hero.calling in _PICTURED else STRANGER)
    return Card(hero_card(index), hero.name, calling.name, lines, hero.hp, not hero.standing, art, calling.text)


def _shifted(label: str, score: int, shift: int, *, good: bool) -> Stat:
    return Stat(label, f"{score}{shift:+}", Tone.GOOD if good else Tone.BAD) if shift else Stat(label, score)


def _foe(book: Book, state: State, index: int) -> Card:
    foe = state.foes[index]
    written, ground, trait = book.foes.get(foe.kind), book.grounds.get(state.ground), trait_of(book, foe)
    change = foe.defense - written.defense if written else 0
    defense = Stat("Defense", foe.defense, Tone.GOOD if change < 0 else Tone.BAD if change else Tone.PLAIN)
    ward = save_shift(trait, foe)
    nature = Tag(trait.name, Tone.BAD) if foe.hp else Tag("slain", Tone.FAINT)
    tags = Tag("undead" * foe.undead, Tone.MAGIC), Tag(ground.name if ground else "", Tone.FIRE)
    lines: tuple[tuple[Gauge, ...], ...] = (
        (Hearts(foe.hp, max(foe.hp, foe.full_hp)), *([nature] if nature.text else [])),
        (defense, _shifted("Save", foe.save, ward, good=ward < 0)),
        tuple(tag for tag in tags if tag.text),
    )
    title, art, text = ("boss" * written.boss, written.art, written.text) if written else ("", "", "")
    return Card(
        foe_card(index),
        foe.name,
        title,
        lines,
        foe.hp,
        not foe.hp,
        art or STRANGER,
        trait.text or text,
        boss=bool(title),
    )


def _pool(book: Book, state: State, mage: int) -> Pool:
    hero = state.heroes[mage]
    return Pool(hero.name, hero.rolled, hero.pool, hero.reserve, max(hero.reserve, book.classes[hero.calling].reserve))
