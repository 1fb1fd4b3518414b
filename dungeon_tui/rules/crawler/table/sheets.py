"""The `TableRules`: the fields of each sheet, and how a table reads and edits them."""

from collections.abc import Iterator, Mapping
from typing import Any, get_args

from attrs import evolve

from dungeon_tui.rules.core import steps
from dungeon_tui.rules.core.party_actions import without_hero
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
from dungeon_tui.rules.crawler.book import UNARMED, Book, RowName
from dungeon_tui.rules.crawler.state import POOLS, Foe, Hero, House, State, Step
from dungeon_tui.rules.crawler.table.blows import is_wound_up, with_blow, with_marks_moved_up
from dungeon_tui.rules.crawler.table.dungeon import CrawlerDungeon
from dungeon_tui.rules.crawler.table.harm import HealByHand, HurtByHand
from dungeon_tui.rules.crawler.table.joining import FoesJoin, HeroJoins, game_master_notes
from dungeon_tui.rules.crawler.table.moves import MadeUpSpell, foe_moves, hero_moves, party_moves
from dungeon_tui.rules.crawler.table.player_sheet import player_sheet
from dungeon_tui.rules.crawler.written.attack import MidAttackSpecial
from dungeon_tui.rules.crawler.written.gear import must_suit_class
from dungeon_tui.rules.crawler.written.spells.magic_missile import Extra, OfferMoreMissiles

STARTING_TORCH_COUNT = 3
_SCORES = {"str": "strength", "dex": "dexterity", "prof": "proficiency", "int": "intelligence"}
_FULL_NAMES = _SCORES | {maximum_of(pool): f"full_{pool}" for pool in POOLS}
_NUMBER = SheetField()
_POOL_FIELDS = dict.fromkeys(POOLS, _NUMBER)
_ROW = SheetField("word", get_args(RowName))
_PARTY_FIELDS = {
    "torches": SheetField("numbers", least=1),
    "light": SheetField("read-only"),
    "gold": _NUMBER,
    "potions": _NUMBER,
}
_FOE_FIELDS = {
    "hp": _NUMBER,
    "dex": _NUMBER,
    "hit": SheetField(least=-99),
    "damage": SheetField("dice"),
    "armour": _NUMBER,
    "row": _ROW,
    "undead": SheetField("flag"),
    **maximum_fields(_POOL_FIELDS, "hp"),
}


def _with_full_names(values: SheetValues) -> dict[str, Any]:
    """The same values under the names that a `Hero` or a `Foe` has for them."""
    return {_FULL_NAMES.get(name, name): value for name, value in values.items()}


def _new_hero(book: Book, kind: str, given: SheetValues) -> Hero:
    """The ready-made hero of this class, or of the first class, with the given values in place of their own."""
    values = _with_full_names(with_both_given(given, *POOLS))
    return evolve(Hero.from_book(book, kind or next(iter(book.classes))), **values)


def _weakest_kind(book: Book) -> str:
    """The plain foe whose numbers a made-up one starts from."""
    ordinary = [kind for kind, monster in book.foes.items() if monster.row == "front" and not monster.undead]
    return min(ordinary, key=lambda kind: (book.foes[kind].armour, book.foes[kind].hp))


class CrawlerTable(TableRules[Book, State]):
    vital = "hp"
    gear = "weapons"
    supplies = "gold", "potions"
    dungeon = CrawlerDungeon()
    spell_fields = {"cost": _NUMBER}

    def empty(self, book: Book, house: House) -> State:
        return State(house=house, torches=(book.dark.torch_rooms,) * STARTING_TORCH_COUNT)

    def kinds(self, book: Book, side: Side) -> list[str]:
        return list(book.classes if side is Side.HERO else book.foes)

    def kind(self, state: State, who: Who) -> str:
        return state.heroes[who.index].calling if who.side is Side.HERO else state.foes[who.index].kind

    def fields(self, book: Book, side: Side) -> Mapping[str, SheetField]:
        if side is Side.PARTY:
            return _PARTY_FIELDS
        if side is Side.FOE:
            return _FOE_FIELDS
        return {
            **dict.fromkeys(_SCORES, _NUMBER),
            "hp": _NUMBER,
            "armour": SheetField("word", tuple(book.armours)),
            "weapons": SheetField("words", tuple(weapon for weapon in book.weapons if weapon != UNARMED)),
            "adrenaline": _NUMBER,
            "mana": _NUMBER,
            "row": _ROW,
            **maximum_fields(_POOL_FIELDS, *POOLS),
        }

    def sheet(self, book: Book, state: State, who: Who) -> SheetValues:
        if who == PARTY:
            return {"torches": state.torches, "light": len(state.lights), "gold": state.gold, "potions": state.potions}
        fighter = state.heroes[who.index] if who.side is Side.HERO else state.foes[who.index]
        if isinstance(fighter, Foe) and fighter.plain_damage:
            fighter = with_blow(book, fighter, heavy=False)
        return {name: getattr(fighter, _FULL_NAMES.get(name, name)) for name in self.fields(book, who.side)}

    def hero_maxima(self, book: Book, state: State, hero: int) -> SheetValues:
        return {pool: getattr(state.heroes[hero], f"full_{pool}") for pool in POOLS}

    def maxima(self, book: Book, state: State, who: Who) -> SheetValues:
        return {"hp": state.foes[who.index].full_hp} if who.side is Side.FOE else super().maxima(book, state, who)

    def sheet_to_keep(self, book: Book, state: State, hero: Who) -> SheetValues:
        """A party file holds the row that the hero goes back to, and not the one that a fight has put them in."""
        kept = state.heroes[hero.index]
        return {**self.sheet(book, state, hero), "row": kept.post or kept.row}

    def player_sheet(self, book: Book, state: State, hero: int, extras: SheetExtras) -> PlayerSheet:
        return player_sheet(book, state, hero, extras)

    def traits(self, book: Book, state: State, foe: int) -> Iterator[TraitNote]:
        if monster := book.foes.get(state.foes[foe].kind):
            yield from map(TraitNote, game_master_notes(book, monster))
            if monster.weakness:
                yield TraitNote("weakness", monster.weakness)

    def spare_light(self, book: Book, state: State) -> SpareLight:
        return SpareLight("torch", "torches", book.dark.torch_rooms)

    def limits(self, book: Book, kind: str, given: SheetValues) -> Iterator[str]:
        return must_suit_class(book, _new_hero(book, kind, given))

    def hero_joins(self, book: Book, name: str, kind: str, given: SheetValues) -> Step:
        given = with_both_given(given, *POOLS)
        return HeroJoins(evolve(_new_hero(book, kind, given), name=name), tuple(_with_full_names(given)))

    def new_foe(self, book: Book, name: str, kind: str, given: SheetValues) -> Foe:
        values = _with_full_names(with_both_given(given, "hp"))
        return evolve(Foe.from_book(book, kind or _weakest_kind(book)), name=name, kind=kind, **values)

    def bring_on(self, foes: tuple[Foe, ...]) -> Step:
        return FoesJoin(foes)

    def edit(self, book: Book, state: State, who: Who, changes: SheetValues) -> State:
        if who == PARTY:
            return evolve(state, **changes)
        values = _with_full_names(changes)
        if who.side is Side.FOE:
            if "row" in values:
                values["came_behind"] = False
            if "damage" in values and state.foes[who.index].plain_damage:
                values["plain_damage"] = values.pop("damage")
            return state.with_foe(who.index, **values)
        if "row" in values:
            values["post"] = values["row"]
        # C14: damage that the game master deals by hand, as from a trap, also costs a caster the room's mana.
        hp = state.heroes[who.index].hp
        if "hp" in values and values["hp"] < min(hp, values.get("full_hp", hp)):
            values["harmed"] = True
        return state.with_hero(who.index, **values)

    def renamed(self, state: State, who: Who, name: str) -> State:
        if who.side is Side.FOE:
            old = state.foes[who.index].name
            for index, hero in enumerate(state.heroes):
                state = state.with_hero(index, weak_spots=tuple(name if foe == old else foe for foe in hero.weak_spots))
        return super().renamed(state, who, name)

    def hurt(self, who: Who, amount: int) -> Step:
        return HurtByHand(who, amount)

    def heal(self, who: Who, amount: int) -> Step:
        return HealByHand(who, amount)

    def heals_the_fallen(self, state: State) -> bool:
        return state.house.zero_hp == "down"

    def remove(self, state: State, who: Who) -> State:
        if who.side is Side.HERO:
            return without_hero(with_marks_moved_up(state, who.index), who.index)
        return evolve(state.without_weak_spot(who.index), foes=without(state.foes, who.index))

    def moves(self, book: Book, state: State, who: Who) -> Iterator[TableMove]:
        if who.side is Side.HERO:
            return hero_moves(book, state, who.index)
        return party_moves(state) if who == PARTY else foe_moves(book, state, who.index)

    def made_up_spell(self, hero: int, name: str, settings: SheetValues) -> TableMove:
        return TableMove(f"cast {name}", lambda args: MadeUpSpell(hero, name, settings.get("cost", 0)))

    def replies(self, book: Book, state: State, offer: steps.Offer[Book, State]) -> Iterator[tuple[Who, TableMove]]:
        if isinstance(offer, OfferMoreMissiles):
            yield PARTY, TableMove("extra", lambda args: Extra(args.number, offer.volley), counted=True)
            return
        special = offer.choice(book, state).actions[-1]
        assert isinstance(special, MidAttackSpecial)
        yield Who(Side.HERO, special.hero), TableMove(f"use {special.verb}", lambda args: special, key="y")

    def has_acted(self, book: Book, state: State, who: Who) -> bool:
        return not state.heroes[who.index].has_turn if who.side is Side.HERO else state.foes[who.index].acted

    def lasting(self, book: Book, state: State) -> Iterator[LastingEffect]:
        round_ends, next_room = "the round ends", "the next room"
        living_foes = [state.foes[index] for index in state.living_foes]
        if state.guided:
            yield LastingEffect(book.spells[state.guide_spell].name, round_ends)
        if state.visit.fog:
            yield LastingEffect("Fog", round_ends if state.house.fog == "round" else next_room)
        if state.visit.alarm:
            yield LastingEffect("Alarm", next_room)
        if state.visit.held:
            yield LastingEffect("Portal held", next_room)
        for foe in living_foes:
            if is_wound_up(foe):
                yield LastingEffect(f"{foe.name} winds up", "it strikes")
            if foe.turned:
                yield LastingEffect(f"{foe.name} turned", round_ends)
        for hero in state.heroes:
            if hero.persevering:
                yield LastingEffect(f"{hero.name} perseveres", round_ends)
            if hero.resisting:
                yield LastingEffect(f"{hero.name} resists", round_ends)
            if hero.vampiric:
                yield LastingEffect(f"{hero.name} vampiric", "their next attack")
            if hero.unloaded:
                yield LastingEffect(f"{hero.name} unloaded", "reload")
            for name in hero.weak_spots:
                if any(foe.name == name for foe in living_foes):
                    yield LastingEffect(f"{hero.name} ignores {name}'s armour", "it dies")
