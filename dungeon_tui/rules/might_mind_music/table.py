"""Might, Mind & Music at a real table."""

from collections.abc import Iterator, Mapping
from typing import Any, get_args

from attrs import evolve, frozen

from dungeon_tui.rules.core import steps
from dungeon_tui.rules.core.errors import RefusedError
from dungeon_tui.rules.core.table_rules import (
    PARTY,
    LastingEffect,
    SheetField,
    SheetValues,
    Side,
    TableMove,
    TableRules,
    TraitNote,
    Who,
    without,
)
from dungeon_tui.rules.might_mind_music import table_moves
from dungeon_tui.rules.might_mind_music.book import POINTS, STATS, Book, Kind, Point, Spell
from dungeon_tui.rules.might_mind_music.defence import DefenceOffer, SacrificeToDefend
from dungeon_tui.rules.might_mind_music.fight import Appear, waiting_foes
from dungeon_tui.rules.might_mind_music.state import RUNGS, Foe, Hero, House, Now, State, Step

_COINS = SheetField(most=99)
_HEALTH = tuple(rung.lower() for rung in RUNGS)


@frozen
class Seat(Step):
    hero: Hero

    def run(self, context: Now) -> None:
        context.state = context.state.with_party((*context.state.heroes, self.hero))


def _with_items(book: Book, hero: Hero, items: tuple[str, ...]) -> Hero:
    """M3, M8: armour and arms come and go with the items that give them.

    Only the difference counts, since a hero at a table may have been given either with no item behind it.
    """
    before = [book.items[item] for item in hero.items if item in book.items]
    after = [book.items[item] for item in items if item in book.items]
    gained = sum(item.armour for item in after) - sum(item.armour for item in before)
    full = hero.full.at("armour", hero.full.armour + gained)
    left = hero.left.at("armour", min(hero.left.armour + gained, max(hero.left.armour, full.armour)))
    had, has = [item for item in before if item.weapon], [item for item in after if item.weapon]
    return evolve(hero, items=items, full=full, left=left, armed=hero.armed if has == had else bool(has))


def _changed_hero(book: Book, hero: Hero, changes: SheetValues) -> Hero:
    hero = _with_items(book, hero, changes.get("items", hero.items))
    return evolve(
        hero,
        left=evolve(hero.left, **{str(point): changes[point] for point in POINTS if point in changes}),
        rung=_HEALTH.index(changes.get("health", _HEALTH[hero.rung])),
        armed=changes.get("armed", hero.armed),
        spells=tuple(map(book.spells.__getitem__, changes["spells"])) if "spells" in changes else hero.spells,
    )


def _changed_foe(foe: Foe, changes: SheetValues) -> Foe:
    changed = evolve(foe, do=changes.get("do", foe.do), states=changes.get("states", foe.states))
    health = changes.get("health", foe.health).title()
    if health in changed.rungs:
        return (
            changed
            if (health, changed.states) == (foe.health, foe.states)
            else evolve(changed, rung=changed.rungs.index(health))
        )
    if "health" in changes:
        raise RefusedError(f"{foe.name} has two states, alive and dead; add states=3")
    return evolve(changed, rung=0)


class MightMindMusicTable(TableRules[Book, State]):
    vital = "health"
    spell_fields = {
        "stat": SheetField("word", ("mind", "music")),
        "kind": SheetField("word", get_args(Kind)),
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
                "do": _COINS,
                "health": SheetField("ladder", ("alive", "bleeding", "dead")),
                "states": SheetField(least=2, most=9),
            }
        if side is Side.PARTY:
            return {}
        kit = {"spells": SheetField("words", tuple(book.spells)), "items": SheetField("texts", tuple(book.items))}
        return (
            {str(point): _COINS for point in POINTS}
            | {"health": SheetField("ladder", _HEALTH), "armed": SheetField("flag")}
            | kit
        )

    def fields_of(self, book: Book, state: State, who: Who) -> Mapping[str, SheetField]:
        fields = self.fields(book, who.side)
        if who.side is Side.FOE and state.foes[who.index].states == 2:
            return {**fields, "health": evolve(fields["health"], skips="bleeding")}
        return fields

    def sheet(self, book: Book, state: State, who: Who) -> SheetValues:
        if who == PARTY:
            return {}
        if who.side is Side.FOE:
            foe = state.foes[who.index]
            return {"do": foe.do, "health": foe.health.lower(), "states": foe.states}
        hero, known = state.heroes[who.index], {spell: name for name, spell in book.spells.items()}
        spells = tuple(known[spell] for spell in hero.spells if spell in known)
        points: dict[str, Any] = {point: hero.left[point] for point in POINTS}
        return points | {"health": hero.health.lower(), "armed": hero.armed, "spells": spells, "items": hero.items}

    def hero_maxima(self, book: Book, state: State, hero: int) -> SheetValues:
        return {point: state.heroes[hero].full[point] for point in POINTS}

    def traits(self, book: Book, state: State, foe: int) -> Iterator[TraitNote]:
        for ability in state.foes[foe].abilities:
            yield TraitNote(book.abilities[ability].name, book.abilities[ability].text)

    def own_spells(self, state: State, hero: int) -> Iterator[tuple[str, SheetValues]]:
        for spell in (spell for spell in state.heroes[hero].spells if spell.made):
            yield spell.name, {field: getattr(spell, field) for field in self.spell_fields}

    def join(self, book: Book, side: Side, name: str, kind: str, given: SheetValues) -> Step:
        if side is Side.FOE:
            weakest = min(book.foes.values(), key=lambda npc: (npc.do, npc.states))
            foe = Foe.of(book, kind, name) if kind else Foe(name=name, do=weakest.do, states=weakest.states)
            return Appear(_changed_foe(foe, given))
        hero = Hero.of(book, book.party.ready[kind or next(iter(book.party.ready))])
        if not kind:
            known = (item for item in given.get("items", ()) if item in book.items)
            hero = evolve(hero.carrying(book, known), armed=True)
        hero = _changed_hero(book, hero, given)
        return Seat(evolve(hero, name=name, full=hero.left))

    def edit(self, book: Book, state: State, who: Who, changes: SheetValues) -> State:
        if who.side is Side.HERO:
            return state.replacing(who.index, _changed_hero(book, state.heroes[who.index], changes))
        if who == PARTY:
            return state
        return state.replacing_foe(who.index, _changed_foe(state.foes[who.index], changes))

    def remove(self, state: State, who: Who) -> State:
        if who.side is Side.FOE:
            return evolve(state, foes=without(state.foes, who.index))
        return state.with_party(without(state.heroes, who.index))

    def moves(self, book: Book, state: State, who: Who) -> Iterator[TableMove]:
        if who.side is Side.HERO:
            return table_moves.of_a_hero(book, state, who.index)
        return table_moves.of_the_party(state) if who == PARTY else table_moves.of_a_foe(who.index)

    def made_up_spell(self, hero: int, name: str, settings: SheetValues) -> TableMove:
        spell = evolve(Spell(name=name, stat="mind", kind="story", made=True), **settings)
        return table_moves.casting(table_moves.CastMadeUp, hero, name, spell)

    def replies(self, book: Book, state: State, offer: steps.Offer[Book, State]) -> Iterator[tuple[Who, TableMove]]:
        assert isinstance(offer, DefenceOffer)
        hero, foe = offer.decline.hero, offer.decline.foe

        def sacrificing(point: Point) -> TableMove:
            return TableMove(f"sacrifice {point}", lambda aim: SacrificeToDefend(hero, foe, point))

        return ((Who(Side.HERO, hero), sacrificing(point)) for point in (POINTS[-1], *STATS))

    def has_acted(self, book: Book, state: State, who: Who) -> bool:
        if who.side is Side.HERO:
            return state.heroes[who.index].acted
        return who.index in state.living_foes and who.index not in waiting_foes(book, state)

    def lasting(self, book: Book, state: State) -> Iterator[LastingEffect]:
        everyone: list[Hero | Foe] = [*state.heroes, *map(state.foes.__getitem__, state.living_foes)]
        for one in everyone:
            for effect in one.effects:
                yield LastingEffect(
                    f"{one.name} {effect.stat.title()} {effect.size:+} ({effect.source})", "the next room"
                )
        for hero in state.heroes:
            yield from (
                LastingEffect(f"{hero.name} sure", f"their next throw of {stat.title()}") for stat in hero.bought
            )
            if hero.granted:
                yield LastingEffect(
                    f"{hero.name} sure", "their next throw" if hero.granted == 1 else f"{hero.granted} throws"
                )


TABLE_RULES = MightMindMusicTable()
