"""The sheets of heroes, foes and the party: what they hold, and how a game master adds, edits and removes them."""

from collections.abc import Iterator, Mapping
from typing import Any

from attrs import evolve

from dungeon_tui.rules.core.party_actions import AddHero, without_hero
from dungeon_tui.rules.core.player_sheet import PlayerSheet, SheetExtras
from dungeon_tui.rules.core.table_rules import (
    LastingEffect,
    SheetField,
    SheetValues,
    Side,
    TableMove,
    TableRules,
    TraitNote,
    Who,
    maximum_fields,
    maximum_of,
    with_both_given,
    without,
)
from dungeon_tui.rules.five_minute.book import NO_TRAIT, Book, Spell
from dungeon_tui.rules.five_minute.state import Foe, Hero, House, State, Step
from dungeon_tui.rules.five_minute.table.dungeon import FiveMinuteDungeon
from dungeon_tui.rules.five_minute.table.harm import HealByHand, HurtByHand
from dungeon_tui.rules.five_minute.table.moves import (
    MadeUpSpell,
    foe_moves,
    hero_moves,
    mages_without_pools,
    party_moves,
)
from dungeon_tui.rules.five_minute.table.player_sheet import player_sheet
from dungeon_tui.rules.five_minute.written.rounds import Appear

_NUMBER = SheetField("number")
_WITH_MAXIMA = "hp", "reserve", "regenerate"
_STATE_NAMES = {maximum_of(field): f"full_{field}" for field in _WITH_MAXIMA}
_HERO_FIELDS = dict.fromkeys(("fight", "save", "hp", "pool", "reserve", "regenerate"), _NUMBER)
_FOE_FIELDS = {"defense": _NUMBER, "save": _NUMBER, "hp": _NUMBER, "undead": SheetField("flag")}
_FIELDS = {
    Side.HERO: _HERO_FIELDS | maximum_fields(_HERO_FIELDS, *_WITH_MAXIMA),
    Side.FOE: _FOE_FIELDS | maximum_fields(_FOE_FIELDS, "hp"),
    Side.PARTY: {"potions": _NUMBER},
}
_DEFAULT_CLASS = "thief"  # It has no spells, and its Fight and Save are equal.


class FiveMinuteTable(TableRules[Book, State]):
    vital = "hp"
    supplies = ("potions",)
    dungeon = FiveMinuteDungeon()
    spell_fields = {"cost": _NUMBER}

    def empty(self, book: Book, house: House) -> State:
        return State(house=house, heroes=(), order=())

    # Reading a sheet.

    def kinds(self, book: Book, side: Side) -> list[str]:
        return list(book.classes if side is Side.HERO else book.foes)

    def kind(self, state: State, who: Who) -> str:
        return state.heroes[who.index].calling if who.side is Side.HERO else state.foes[who.index].kind

    def fields(self, book: Book, side: Side) -> Mapping[str, SheetField]:
        return _FIELDS[side]

    def sheet(self, book: Book, state: State, who: Who) -> SheetValues:
        owner = _owner_of_sheet(state, who)
        values = {field: getattr(owner, field) for field in _FIELDS[who.side] if field not in _STATE_NAMES}
        return values | {maximum_of(field): most for field, most in self.maxima(book, state, who).items()}

    def sheet_to_keep(self, book: Book, state: State, hero: Who) -> SheetValues:
        """It leaves out the maxima that the hero would be given anyway."""
        sheet = self.sheet(book, state, hero)
        usual = _usual_maxima(Hero.from_book(book, self.kind(state, hero), ""), sheet)
        return {field: value for field, value in sheet.items() if usual.get(field) != value}

    def hero_maxima(self, book: Book, state: State, hero: int) -> SheetValues:
        return {}

    def maxima(self, book: Book, state: State, who: Who) -> SheetValues:
        if who.side is Side.HERO:
            hero = state.heroes[who.index]
            return {"hp": hero.full_hp, "reserve": hero.most_reserve(book), "regenerate": hero.most_regenerate(book)}
        if who.side is Side.FOE:
            return {"hp": state.foes[who.index].full_hp}
        return {}

    def player_sheet(self, book: Book, state: State, hero: int, extras: SheetExtras) -> PlayerSheet:
        return player_sheet(book, state, hero, extras)

    def traits(self, book: Book, state: State, foe: int) -> Iterator[TraitNote]:
        trait = book.trait_of(state.foes[foe].kind)
        if trait is not NO_TRAIT:
            yield TraitNote(trait.name, trait.text)

    # Changing the sheets.

    def hero_joins(self, book: Book, name: str, kind: str, given: SheetValues) -> Step:
        hero = Hero.from_book(book, kind or _DEFAULT_CLASS, name)
        values = with_both_given(given, *(field for field in _WITH_MAXIMA if maximum_of(field) in given))
        values = _usual_maxima(hero, values) | values
        return AddHero(evolve(hero, rolled=given.get("pool", 0), **_with_state_names(values)))

    def new_foe(self, book: Book, name: str, kind: str, given: SheetValues) -> Foe:
        # A made-up foe has no kind, and takes whatever numbers it is not given from the weakest in the book.
        values = _with_state_names(with_both_given(given, "hp"))
        return evolve(Foe.from_book(book, kind or _weakest_kind(book)), name=name, kind=kind, **values)

    def bring_on(self, foes: tuple[Foe, ...]) -> Step:
        return Appear(foes[0], foes[1:])

    def edit(self, book: Book, state: State, who: Who, changes: SheetValues) -> State:
        changes = _with_state_names(changes)
        if who.side is Side.PARTY:
            return evolve(state, **changes)
        if who.side is Side.FOE:
            return state.with_foe(who.index, **changes)
        if "pool" in changes and not state.heroes[who.index].rolled:
            changes = {**changes, "rolled": changes["pool"]}  # A pool that is set by hand stands for the roll.
        return state.with_hero(who.index, **changes)

    def hurt(self, who: Who, amount: int) -> Step:
        return HurtByHand(who, amount)

    def heal(self, who: Who, amount: int) -> Step:
        return HealByHand(who, amount)

    def heals_the_fallen(self, state: State) -> bool:
        return True

    def remove(self, state: State, who: Who) -> State:
        if who.side is Side.FOE:
            return evolve(state, foes=without(state.foes, who.index))
        # The heroes' indexes shift, so `last_fighter` and a fled room's pools could now point at the wrong one.
        return evolve(without_hero(state, who.index), last_fighter=None, fled=())

    # Playing.

    def moves(self, book: Book, state: State, who: Who) -> Iterator[TableMove]:
        if who.side is Side.HERO:
            return hero_moves(book, state, who.index)
        if who.side is Side.FOE:
            return foe_moves(who.index)
        return party_moves(book, state)

    def made_up_spell(self, hero: int, name: str, settings: SheetValues) -> TableMove:
        spell = Spell(name, cost=settings.get("cost", 0))
        return TableMove(f"cast {name}", lambda args: MadeUpSpell(hero, spell))

    def has_acted(self, book: Book, state: State, who: Who) -> bool:
        return who.side is Side.HERO and state.heroes[who.index].has_cast

    def may_act(self, book: Book, state: State, who: Who) -> bool:
        """A caster may still fight, and melee ends the round."""
        return True

    def reminders(self, book: Book, state: State) -> Iterator[str]:
        if state.round:
            for mage in mages_without_pools(book, state):
                yield f"{state.heroes[mage].name} has no pool, so spells will drain the reserve. Type pool to roll it."

    def lasting(self, book: Book, state: State) -> Iterator[LastingEffect]:
        for index in state.living_foes:
            foe = state.foes[index]
            if foe.kind and foe.defense < book.foes[foe.kind].defense:
                yield LastingEffect(f"{foe.name} weakened", until="it dies", is_secret=True)


def _with_state_names(values: SheetValues) -> dict[str, Any]:
    return {_STATE_NAMES.get(field, field): value for field, value in values.items()}


def _usual_maxima(fresh: Hero, given: SheetValues) -> dict[str, int]:
    """The class's own, or more if more is given. Less is taken to be spent, as in a party file."""
    return {maximum_of(field): max(getattr(fresh, field), given.get(field, 0)) for field in _WITH_MAXIMA}


def _owner_of_sheet(state: State, who: Who) -> Hero | Foe | State:
    if who.side is Side.HERO:
        return state.heroes[who.index]
    if who.side is Side.FOE:
        return state.foes[who.index]
    return state


def _weakest_kind(book: Book) -> str:
    return min(book.foes, key=lambda kind: (book.foes[kind].hp, book.foes[kind].defense))
