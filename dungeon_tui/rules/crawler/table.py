"""Simple Dungeon Crawler at a real table."""

from collections.abc import Iterator, Mapping
from typing import Any, get_args

from attrs import evolve, frozen

from dungeon_tui.rules.core import steps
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
from dungeon_tui.rules.crawler import table_moves
from dungeon_tui.rules.crawler.attack import Aim, Smite
from dungeon_tui.rules.crawler.book import UNARMED, Book, Rank
from dungeon_tui.rules.crawler.foes import Appear
from dungeon_tui.rules.crawler.gear import must_suit_class
from dungeon_tui.rules.crawler.knacks import left_to_the_game_master
from dungeon_tui.rules.crawler.magic_missile import Extra, MoreMissiles
from dungeon_tui.rules.crawler.rolling import SCORES, RollHp, RollPower, RollStat
from dungeon_tui.rules.crawler.state import Foe, Hero, House, Now, State, Step
from dungeon_tui.rules.crawler.throws import Noted

FIRST_TORCHES = 3
_IN_FULL = {"str": "strength", "dex": "dexterity", "prof": "proficiency", "int": "intelligence"}
_POOLS = "hp", "adrenaline", "mana"
_ROW = SheetField("word", get_args(Rank))


def _in_full(values: SheetValues) -> dict[str, Any]:
    return {_IN_FULL.get(field, field): value for field, value in values.items()}


@frozen
class Seat(Step):
    """C1, C2, C12, C14: whatever was not given is rolled, the four stats first."""

    hero: Hero
    given: tuple[str, ...]

    def run(self, context: Now) -> None:
        at = len(context.state.heroes)
        rolls: dict[str, Step] = {score: RollStat(at, score) for score in SCORES}
        rolls |= {"hp": RollHp(at), context.book.classes[self.hero.calling].power: RollPower(at)}
        unrolled = tuple(field for field in rolls if field not in self.given)
        seated = evolve(self.hero, unrolled=unrolled, post=self.hero.row)
        context.state = evolve(context.state, heroes=(*context.state.heroes, seated))
        context.enqueue(*(rolls[field] for field in unrolled))


@frozen
class LineUp(Step):
    """Foes are typed in any order, so archers who were alone go back when their front row arrives."""

    foe: Foe

    def run(self, context: Now) -> None:
        state = context.state
        unbegun = state.round == 1 and not any(one.acted for one in state.heroes + state.foes)
        if unbegun and self.foe.row == "front":
            context.state = state.with_foes((at for at, foe in enumerate(state.foes) if foe.came_behind), row="back")
        context.enqueue(Appear(evolve(self.foe, came_behind=self.foe.row == "back")))


@frozen
class Arrive(Step):
    foe: Foe

    def run(self, context: Now) -> None:
        for index, hero in enumerate(context.state.heroes):
            if hero.post is None:  # CA1: a saved table may hold heroes with no formation to go back to
                context.state = context.state.with_hero(index, post=hero.row)
        kind = self.foe.kind
        first_of_its_kind = kind and all(other.kind != kind for other in context.state.foes)
        if first_of_its_kind and (traits := ", ".join(left_to_the_game_master(context.book.foes[kind]))):
            context.emit(Noted("yours-to-run", "CA2 CA3 CA8", self.foe.name, traits))
        context.enqueue(LineUp(self.foe))


class CrawlerTable(TableRules[Book, State]):
    vital = "hp"
    spell_fields = {"cost": SheetField()}

    def empty(self, book: Book, house: House) -> State:
        return State(house=house, torches=(book.dark.torch_rooms,) * FIRST_TORCHES)

    def kinds(self, book: Book, side: Side) -> list[str]:
        return list(book.classes if side is Side.HERO else book.foes)

    def kind(self, state: State, who: Who) -> str:
        return state.heroes[who.index].calling if who.side is Side.HERO else state.foes[who.index].kind

    def fields(self, book: Book, side: Side) -> Mapping[str, SheetField]:
        number = SheetField()
        if side is Side.PARTY:
            return {
                "torches": SheetField("numbers", least=1),
                "light": SheetField("read-only"),
                "gold": number,
                "potions": number,
            }
        if side is Side.FOE:
            fight = {
                "hp": number,
                "dex": number,
                "hit": SheetField(least=-99),
                "damage": SheetField("dice"),
                "armour": number,
            }
            return fight | {"row": _ROW, "undead": SheetField("flag")}
        weapons = SheetField("words", tuple(weapon for weapon in book.weapons if weapon != UNARMED))
        gear = {"armour": SheetField("word", tuple(book.armours)), "weapons": weapons}
        return dict.fromkeys((*_IN_FULL, "hp"), number) | gear | {"adrenaline": number, "mana": number, "row": _ROW}

    def sheet(self, book: Book, state: State, who: Who) -> SheetValues:
        if who == PARTY:
            return {"torches": state.torches, "light": len(state.lights), "gold": state.gold, "potions": state.potions}
        one = (state.heroes if who.side is Side.HERO else state.foes)[who.index]
        return {field: getattr(one, _IN_FULL.get(field, field)) for field in self.fields(book, who.side)}

    def hero_maxima(self, book: Book, state: State, hero: int) -> SheetValues:
        return {pool: getattr(state.heroes[hero], f"full_{pool}") for pool in _POOLS}

    def maxima(self, book: Book, state: State, who: Who) -> SheetValues:
        return {"hp": state.foes[who.index].full_hp} if who.side is Side.FOE else super().maxima(book, state, who)

    def sheet_to_keep(self, book: Book, state: State, hero: Who) -> SheetValues:
        one = state.heroes[hero.index]
        return {**self.sheet(book, state, hero), "row": one.post or one.row}

    def traits(self, book: Book, state: State, foe: int) -> Iterator[TraitNote]:
        if written := book.foes.get(state.foes[foe].kind):
            yield from map(TraitNote, left_to_the_game_master(written))
            if written.weakness:
                yield TraitNote("weakness", written.weakness)

    def _hero(self, book: Book, kind: str, given: SheetValues) -> Hero:
        full: dict[str, Any] = {f"full_{pool}": given[pool] for pool in _POOLS if pool in given}
        return evolve(Hero.of(book, kind or next(iter(book.classes))), **_in_full(given), **full)

    def limits(self, book: Book, kind: str, given: SheetValues) -> Iterator[str]:
        return must_suit_class(book, self._hero(book, kind, given))

    def join(self, book: Book, side: Side, name: str, kind: str, given: SheetValues) -> Step:
        if side is Side.HERO:
            return Seat(evolve(self._hero(book, kind, given), name=name), tuple(_in_full(given)))
        ordinary = (known for known, foe in book.foes.items() if foe.row == "front" and not foe.undead)
        weakest = min(ordinary, key=lambda known: (book.foes[known].armour, book.foes[known].hp))
        foe = evolve(Foe.of(book, kind or weakest), name=name, kind=kind, **_in_full(given))
        return Arrive(evolve(foe, full_hp=foe.hp))

    def edit(self, book: Book, state: State, who: Who, changes: SheetValues) -> State:
        if who == PARTY:
            return evolve(state, **changes)
        if who.side is Side.FOE:
            moved: dict[str, Any] = {"came_behind": False} if "row" in changes else {}
            return state.with_foe(who.index, **_in_full(changes), **moved)
        hero = state.heroes[who.index]
        if "row" in changes:
            state = state.with_hero(who.index, post=changes["row"])
        # C14: damage that the game master deals by hand, as from a trap, spoils a clean room too.
        return state.with_hero(
            who.index, harmed=hero.harmed or changes.get("hp", hero.hp) < hero.hp, **_in_full(changes)
        )

    def remove(self, state: State, who: Who) -> State:
        if who.side is Side.HERO:
            return evolve(state, heroes=without(state.heroes, who.index))
        return evolve(state.forgetting(who.index), foes=without(state.foes, who.index))

    def moves(self, book: Book, state: State, who: Who) -> Iterator[TableMove]:
        if who.side is Side.HERO:
            return table_moves.of_a_hero(book, state, who.index)
        return table_moves.of_the_party(state) if who == PARTY else table_moves.of_a_foe(who.index)

    def made_up_spell(self, hero: int, name: str, settings: SheetValues) -> TableMove:
        return TableMove(f"cast {name}", lambda aim: table_moves.MadeUpSpell(hero, name, settings.get("cost", 0)))

    def replies(self, book: Book, state: State, offer: steps.Offer[Book, State]) -> Iterator[tuple[Who, TableMove]]:
        if isinstance(offer, MoreMissiles):
            yield PARTY, TableMove("extra", lambda aim: Extra(aim.number, offer.volley), counted=True)
            return
        special = offer.choice(book, state).options[-1].action
        assert isinstance(special, Smite | Aim)
        yield Who(Side.HERO, special.hero), TableMove(f"use {special.verb}", lambda aim: special, key="y")

    def has_acted(self, book: Book, state: State, who: Who) -> bool:
        return not state.heroes[who.index].has_turn if who.side is Side.HERO else state.foes[who.index].acted

    def lasting(self, book: Book, state: State) -> Iterator[LastingEffect]:
        this_round, visit = "the round ends", state.visit
        effects = [
            (state.guided, book.spells[state.guide_spell].name, this_round),
            (visit.fog, "Fog", this_round if state.house.fog == "round" else "the next room"),
            (visit.alarm, "Alarm", "the next room"),
            (visit.held, "Portal held", "the next room"),
            *((foe.turned and foe.hp, f"{foe.name} turned", this_round) for foe in state.foes),
        ]
        living = {state.foes[foe].name for foe in state.living_foes}
        for hero in state.heroes:
            effects += [
                (hero.persevering, f"{hero.name} perseveres", this_round),
                (hero.resisting, f"{hero.name} resists", this_round),
                (hero.vampiric, f"{hero.name} vampiric", "their next attack"),
                (hero.unloaded, f"{hero.name} unloaded", "reload"),
                *((foe in living, f"{hero.name} ignores {foe}'s armour", "it dies") for foe in hero.weak_spots),
            ]
        return (LastingEffect(what, until) for holds, what, until in effects if holds)


TABLE_RULES = CrawlerTable()
