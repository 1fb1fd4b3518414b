"""The sheets of heroes and NPCs at a table: their fields, and how they are read and edited."""

from collections.abc import Iterator, Mapping
from typing import get_args

from attrs import evolve

from dungeon_tui.rules.core.errors import RefusedError
from dungeon_tui.rules.core.party_actions import AddHero, without_hero
from dungeon_tui.rules.core.player_sheet import PlayerSheet, SheetExtras
from dungeon_tui.rules.core.table_rules import (
    PARTY,
    LastingEffect,
    SheetField,
    SheetValues,
    Side,
    SpareLight,
    TableMove,
    TableRules,
    TraitNote,
    Who,
    maximum_fields,
    maximum_of,
    with_both_given,
    without,
)
from dungeon_tui.rules.might_mind_music.book import KEEPSAKE, POINTS, STATS, Book, Point, SpellKind
from dungeon_tui.rules.might_mind_music.state import RUNGS, Foe, Hero, House, Offer, Points, State, Step
from dungeon_tui.rules.might_mind_music.table.dungeon import CoinDungeon, supplies, supply_fields, with_supplies
from dungeon_tui.rules.might_mind_music.table.harm import HealByHand, hurt_by_hand
from dungeon_tui.rules.might_mind_music.table.items import known_items
from dungeon_tui.rules.might_mind_music.table.moves import (
    BringOn,
    CastMadeUp,
    cast_move,
    defence_move,
    foe_moves,
    hero_moves,
    invented_spell,
    party_moves,
)
from dungeon_tui.rules.might_mind_music.table.player_sheet import player_sheet
from dungeon_tui.rules.might_mind_music.written.defence import DefenceOffer
from dungeon_tui.rules.might_mind_music.written.rounds import has_a_blow_left

_SCORE_FIELD = SheetField(most=99)
_POINT_FIELDS: dict[str, SheetField] = dict.fromkeys(POINTS, _SCORE_FIELD)
_HEALTH_WORDS = tuple(rung.lower() for rung in RUNGS)


def _with_items(book: Book, hero: Hero, items: tuple[str, ...]) -> Hero:
    """M3, M8: armour and arms come and go with the items that give them.

    Only the difference counts, since a hero at a table may have been given either with no item behind it.
    """
    before = known_items(book, hero.items)
    after = known_items(book, items)
    gained = sum(item.armour for item in after) - sum(item.armour for item in before)
    full = hero.full.with_score("armour", hero.full.armour + gained)
    most_left = max(hero.left.armour, full.armour)
    left = hero.left.with_score("armour", min(hero.left.armour + gained, most_left))
    weapons_before = [item for item in before if item.weapon]
    weapons_after = [item for item in after if item.weapon]
    armed = hero.armed if weapons_after == weapons_before else bool(weapons_after)
    return evolve(hero, items=items, full=full, left=left, armed=armed)


def _with_maxima(full: Points, changes: SheetValues) -> Points:
    return Points(*(changes.get(maximum_of(point), full[point]) for point in POINTS))


def _edited_hero(book: Book, hero: Hero, changes: SheetValues) -> Hero:
    hero = _with_items(book, hero, changes.get("items", hero.items))
    return evolve(
        hero,
        left=evolve(hero.left, **{str(point): changes[point] for point in POINTS if point in changes}),
        full=_with_maxima(hero.full, changes),
        rung=_HEALTH_WORDS.index(changes.get("health", _HEALTH_WORDS[hero.rung])),
        armed=changes.get("armed", hero.armed),
        spells=tuple(book.spells[spell] for spell in changes["spells"]) if "spells" in changes else hero.spells,
    )


def _edited_foe(foe: Foe, changes: SheetValues) -> Foe:
    edited = evolve(foe, do=changes.get("do", foe.do), states=changes.get("states", foe.states))
    health = changes.get("health", foe.health).title()
    if health == foe.health and edited.states == foe.states:
        return edited  # A long ladder has several Bleeding rungs, and it stays on the same one.
    if health in edited.rungs:
        return evolve(edited, rung=edited.rungs.index(health))
    if "health" in changes:
        raise RefusedError(f"{foe.name} has two states, alive and dead; add states=3")
    return evolve(edited, rung=0)


class MightMindMusicTable(TableRules[Book, State]):
    vital = "health"
    gear = "items"
    dungeon = CoinDungeon()
    spell_fields = {
        "stat": SheetField("word", ("mind", "music")),
        "kind": SheetField("word", get_args(SpellKind)),
        "size": SheetField(least=1, most=2),
        "raises": SheetField("word", STATS),
    }

    def empty(self, book: Book, house: House) -> State:
        return State(house=house, heroes=(), order=())

    def kinds(self, book: Book, side: Side) -> list[str]:
        return list(book.party.ready if side is Side.HERO else book.foes)

    def kind(self, state: State, who: Who) -> str:
        return state.foes[who.index].kind if who.side is Side.FOE else ""

    def fields(self, book: Book, side: Side) -> Mapping[str, SheetField]:
        if side is Side.FOE:
            return {
                "do": _SCORE_FIELD,
                "health": SheetField("ladder", ("alive", "bleeding", "dead")),
                "states": SheetField(least=2, most=9),
            }
        if side is Side.PARTY:
            return {}
        return {
            **_POINT_FIELDS,
            "health": SheetField("ladder", _HEALTH_WORDS),
            "armed": SheetField("flag"),
            "spells": SheetField("words", tuple(book.spells)),
            "items": SheetField("texts", tuple(item for item in book.items if item != KEEPSAKE)),
            **maximum_fields(_POINT_FIELDS, *POINTS),
        }

    def fields_of(self, book: Book, state: State, who: Who) -> Mapping[str, SheetField]:
        if who == PARTY:
            return supply_fields(book, state)
        fields = self.fields(book, who.side)
        if who.side is Side.FOE and state.foes[who.index].states == 2:
            return {**fields, "health": evolve(fields["health"], skips="bleeding")}
        return fields

    def sheet(self, book: Book, state: State, who: Who) -> SheetValues:
        if who == PARTY:
            return supplies(state)
        if who.side is Side.FOE:
            foe = state.foes[who.index]
            return {"do": foe.do, "health": foe.health.lower(), "states": foe.states}
        hero = state.heroes[who.index]
        spell_ids = {spell: spell_id for spell_id, spell in book.spells.items()}
        return {
            **{point: hero.left[point] for point in POINTS},
            "health": hero.health.lower(),
            "armed": hero.armed,
            "spells": tuple(spell_ids[spell] for spell in hero.spells if spell in spell_ids),
            "items": tuple(hero.keepsake if item == KEEPSAKE and hero.keepsake else item for item in hero.items),
            **{maximum_of(point): hero.full[point] for point in POINTS},
        }

    def hero_maxima(self, book: Book, state: State, hero: int) -> SheetValues:
        return {point: state.heroes[hero].full[point] for point in POINTS}

    def player_sheet(self, book: Book, state: State, hero: int, extras: SheetExtras) -> PlayerSheet:
        return player_sheet(book, state, hero, extras)

    def traits(self, book: Book, state: State, foe: int) -> Iterator[TraitNote]:
        for ability in state.foes[foe].abilities:
            yield TraitNote(book.abilities[ability].name, book.abilities[ability].text)

    def own_spells(self, state: State, hero: int) -> Iterator[tuple[str, SheetValues]]:
        for spell in state.heroes[hero].spells:
            if spell.made:
                yield spell.name, {field: getattr(spell, field) for field in self.spell_fields}

    def new_foe(self, book: Book, name: str, kind: str, given: SheetValues) -> Foe:
        weakest = min(book.foes.values(), key=lambda npc: (npc.do, npc.states))
        foe = Foe.from_kind(book, kind, name) if kind else Foe(name=name, do=weakest.do, states=weakest.states)
        return _edited_foe(foe, given)

    def bring_on(self, foes: tuple[Foe, ...]) -> Step:
        return BringOn(foes)

    def hero_joins(self, book: Book, name: str, kind: str, given: SheetValues) -> Step:
        if kind:
            hero = Hero.from_recruit(book, book.party.ready[kind])
        else:
            # A hero of no kind starts as the first ready-made one, armed, but with only the items that were given.
            first = Hero.from_recruit(book, next(iter(book.party.ready.values())))
            known = [item for item in given.get("items", ()) if item in book.items]
            hero = evolve(first.with_items(book, known), armed=True)
        hero = _edited_hero(book, hero, with_both_given(given, *POINTS))
        return AddHero(evolve(hero, name=name, full=_with_maxima(hero.left, given)))

    def edit(self, book: Book, state: State, who: Who, changes: SheetValues) -> State:
        if who.side is Side.HERO:
            return state.replace_hero(who.index, _edited_hero(book, state.heroes[who.index], changes))
        if who == PARTY:
            return with_supplies(state, changes)
        return state.replace_foe(who.index, _edited_foe(state.foes[who.index], changes))

    def spare_light(self, book: Book, state: State) -> SpareLight | None:
        return SpareLight("candle", "candle", book.wax.full) if state.has_candle else None

    def hurt(self, who: Who, amount: int) -> Step:
        return hurt_by_hand(who, amount)

    def heal(self, who: Who, amount: int) -> Step:
        return HealByHand(who, amount)

    def heals_the_fallen(self, state: State) -> bool:
        return False

    def remove(self, state: State, who: Who) -> State:
        if who.side is Side.FOE:
            return evolve(state, foes=without(state.foes, who.index))
        return without_hero(state, who.index)

    def moves(self, book: Book, state: State, who: Who) -> Iterator[TableMove]:
        if who.side is Side.HERO:
            return hero_moves(book, state, who.index)
        return party_moves(book, state) if who == PARTY else foe_moves(who.index)

    def made_up_spell(self, hero: int, name: str, settings: SheetValues) -> TableMove:
        return cast_move(CastMadeUp, hero, name, invented_spell(name, settings))

    def replies(self, book: Book, state: State, offer: Offer) -> Iterator[tuple[Who, TableMove]]:
        assert isinstance(offer, DefenceOffer)
        hero, foe = offer.decline.hero, offer.decline.foe
        points: tuple[Point, ...] = ("armour", *STATS)
        return ((Who(Side.HERO, hero), defence_move(hero, foe, point)) for point in points)

    def has_acted(self, book: Book, state: State, who: Who) -> bool:
        if who.side is Side.HERO:
            return state.heroes[who.index].acted
        return who.index in state.living_foes and not has_a_blow_left(book, state, who.index)

    def lasting(self, book: Book, state: State) -> Iterator[LastingEffect]:
        everyone: list[Hero | Foe] = [*state.heroes, *(state.foes[foe] for foe in state.living_foes)]
        for target in everyone:
            for effect in target.effects:
                what = f"{target.name} {effect.stat.title()} {effect.size:+} ({effect.source})"
                yield LastingEffect(what, until="the next room")
        for foe in (state.foes[foe] for foe in state.living_foes):
            if foe.openings:
                yield LastingEffect(f"{foe.name} open {foe.openings}", until="its next turn")
        for hero in state.heroes:
            for stat in hero.bought:
                yield LastingEffect(f"{hero.name} sure", until=f"their next throw of {stat.title()}")
            if hero.granted:
                until = "their next throw" if hero.granted == 1 else f"{hero.granted} throws"
                yield LastingEffect(f"{hero.name} sure", until=until)
