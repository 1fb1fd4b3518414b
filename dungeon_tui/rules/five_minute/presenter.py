"""The state as cards, for a screen or line mode to draw."""

from dungeon_tui.rules.core.effects.vocabulary import Occasion
from dungeon_tui.rules.core.progress import Stage
from dungeon_tui.rules.core.tones import Tag, Tone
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
    foe_card,
    hero_card,
)
from dungeon_tui.rules.five_minute.book import Book
from dungeon_tui.rules.five_minute.crawl.formation import place_name
from dungeon_tui.rules.five_minute.moments import FOE_SAVE
from dungeon_tui.rules.five_minute.state import Foe, State
from dungeon_tui.rules.five_minute.written.attack import melee_modifiers
from dungeon_tui.rules.five_minute.written.pools import mages

_CLASSES_WITH_SPRITES = ("barbarian", "thief", "mage", "priest")


def board(book: Book, state: State, stage: Stage | None) -> Board:
    foes = tuple(_card_of_foe(book, state, index) for index in range(len(state.foes)))
    return Board(
        party=_party_rows(book, state, stage),
        foes=(Row("", foes),) if foes else (),
        supplies=(Stat("Potions", state.potions, Tone.GOOD if state.potions else Tone.FAINT),),
        pools=tuple(_pool(book, state, mage) for mage in mages(book, state)),
        round=state.round,
    )


def _party_rows(book: Book, state: State, stage: Stage | None) -> tuple[Row, ...]:
    """The party is one row, except that each hero has a row while the marching order is being set."""
    cards = tuple(_card_of_hero(book, state, index, stage) for index in range(len(state.heroes)))
    if stage is not Stage.FORMATION:
        return (Row("", cards),)
    rows = [Row(place_name(place, len(cards)), (cards[hero],)) for place, hero in enumerate(state.order)]
    return tuple(reversed(rows))


def _card_of_hero(book: Book, state: State, index: int, stage: Stage | None) -> Card:
    hero = state.heroes[index]
    calling = book.classes[hero.calling]
    own_sprite = hero.calling if hero.calling in _CLASSES_WITH_SPRITES else STRANGER
    return Card(
        id=hero_card(index),
        name=hero.name,
        title=calling.name,
        lines=((_fight_stat(book, state, index), Stat("Save", hero.save)), _hero_status(book, state, index, stage)),
        life=hero.hp,
        down=not hero.standing,
        art=calling.art or own_sprite,
        text=calling.text,
    )


def _fight_stat(book: Book, state: State, index: int) -> Stat:
    """Fight is shown with its modifiers when there is just one foe for them to apply to."""
    hero = state.heroes[index]
    modifier = 0
    if hero.standing and len(state.living_foes) == 1:
        modifier = sum(amount for _, amount in melee_modifiers(book, state, index, state.living_foes[0]))
    return _modified_stat("Fight", hero.fight, modifier, good=modifier > 0)


def _hero_status(book: Book, state: State, index: int, stage: Stage | None) -> tuple[Gauge, ...]:
    hero = state.heroes[index]
    calling = book.classes[hero.calling]
    status: list[Gauge] = [Hearts(hero.hp, max(hero.hp, hero.full_hp))]
    if not hero.standing:
        status.append(Tag("fallen", Tone.BAD))
    elif stage is not None and len(state.standing) > 1:  # A table has no stage, and no marching order.
        if index == state.standing[0]:
            status.append(Tag("lead", Tone.FAINT))
        elif index == state.standing[-1]:
            status.append(Tag("rear", Tone.FAINT))
    if calling.regenerate:
        status.append(Pips("Regen", hero.regenerate, hero.most_regenerate(book), Tone.GOOD))
    if calling.pool:
        status.append(Stat("MP", hero.mp, Tone.MAGIC))
    return tuple(status)


def _card_of_foe(book: Book, state: State, index: int) -> Card:
    foe = state.foes[index]
    monster = book.foes.get(foe.kind)  # The book has no entry for a foe that was made up at a table.
    is_boss = foe.is_boss(book)
    return Card(
        id=foe_card(index),
        name=foe.name,
        title="boss" if is_boss else "",
        lines=(_foe_status(book, foe), _foe_stats(book, state, index), _foe_tags(book, state, foe)),
        life=foe.hp,
        down=foe.hp == 0,
        art=monster.art if monster and monster.art else STRANGER,
        text=book.trait_of(foe.kind).text or (monster.text if monster else ""),
        boss=is_boss,
    )


def _foe_status(book: Book, foe: Foe) -> tuple[Gauge, ...]:
    status: list[Gauge] = [Hearts(foe.hp, max(foe.hp, foe.full_hp))]
    if foe.hp == 0:
        status.append(Tag("slain", Tone.FAINT))
    elif trait_name := book.trait_of(foe.kind).name:
        status.append(Tag(trait_name, Tone.BAD))
    return tuple(status)


def _foe_stats(book: Book, state: State, index: int) -> tuple[Gauge, ...]:
    """A stat that has changed is toned as good or bad for the party."""
    foe = state.foes[index]
    defense_tone = Tone.PLAIN
    monster = book.foes.get(foe.kind)
    if monster and foe.defense != monster.defense:
        defense_tone = Tone.GOOD if foe.defense < monster.defense else Tone.BAD
    modifier = 0
    if state.heroes:  # The card shows the Save against no spell in particular, so any hero will do as the caster.
        modifier = FOE_SAVE.value(book, state, foe.save, Occasion(0, index)) - foe.save
    return Stat("Defense", foe.defense, defense_tone), _modified_stat("Save", foe.save, modifier, good=modifier < 0)


def _foe_tags(book: Book, state: State, foe: Foe) -> tuple[Gauge, ...]:
    tags = []
    if foe.undead:
        tags.append(Tag("undead", Tone.MAGIC))
    if ground := book.ground_of(state.ground):
        tags.append(Tag(ground.name, Tone.FIRE))
    return tuple(tags)


def _modified_stat(label: str, score: int, modifier: int, *, good: bool) -> Stat:
    if not modifier:
        return Stat(label, score)
    return Stat(label, f"{score}{modifier:+}", Tone.GOOD if good else Tone.BAD)


def _pool(book: Book, state: State, mage: int) -> Pool:
    hero = state.heroes[mage]
    return Pool(
        owner=hero.name,
        rolled=hero.rolled,
        pool=hero.pool,
        reserve=hero.reserve,
        full_reserve=max(hero.reserve, hero.most_reserve(book)),
    )
