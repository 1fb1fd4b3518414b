"""The fight's actions, under the words that name them at a table."""

from collections.abc import Iterator
from typing import cast, get_args

from attrs import evolve, frozen

from dungeon_tui.rules.core.errors import RefusedError
from dungeon_tui.rules.core.table_rules import MoveArguments, Side, TableMove, between_fights, within_a_fight
from dungeon_tui.rules.crawler.book import UNARMED, Book, Power, RowName
from dungeon_tui.rules.crawler.state import Action, Context, State, Step
from dungeon_tui.rules.crawler.table.blows import BLOWS, HEAVY, ChooseBlows, ChosenBlow, LastFoeMayBolt, has_heavy_blow
from dungeon_tui.rules.crawler.table.exploring import TRAPS, RestAtTable, StatCheck, Trap
from dungeon_tui.rules.crawler.written.attack import Attack, Reload
from dungeon_tui.rules.crawler.written.fleeing import Flee
from dungeon_tui.rules.crawler.written.foe_attacks import FoeAttack, NextFoeActs, foes_yet_to_act
from dungeon_tui.rules.crawler.written.harm import Potion
from dungeon_tui.rules.crawler.written.hero_rolls import SCORES, Score
from dungeon_tui.rules.crawler.written.powers import PowerTarget, Spell, SpellOnFoe, SpellOnHero
from dungeon_tui.rules.crawler.written.rounds import NextRound, Wait, settle
from dungeon_tui.rules.crawler.written.rows import Swap
from dungeon_tui.rules.crawler.written.specials import ActionSurge, Persevere, SecondWind, WeakSpot
from dungeon_tui.rules.crawler.written.spells import SPELLS
from dungeon_tui.rules.crawler.written.spells.damage import DivineSmite, FireBall, TrollTheDead
from dungeon_tui.rules.crawler.written.spells.magic_missile import MagicMissile
from dungeon_tui.rules.crawler.written.visits import BeginVisit, LeaveRoom


@frozen
class MadeUpSpell(Spell):
    """A spell that the game master invented. Only its cost is ours to handle."""

    rule = "C14"

    name: str
    price: int

    def power(self, book: Book) -> Power:
        return Power(name=self.name, classes=tuple(book.classes), cost=self.price)

    def aimed_at(self, state: State) -> PowerTarget:
        return PowerTarget(self.name)

    def take_effect(self, context: Context) -> None:
        """The game master says what happens."""


class AllFoesAct(Step):
    """C8: every foe that has not acted strikes, with the rows settling between blows. Then a new round begins."""

    def run(self, context: Context) -> None:
        settle(context)
        if foes_yet_to_act(context.state):
            context.enqueue(NextFoeActs(), LastFoeMayBolt(), self)
        else:
            context.enqueue(NextRound(), ChooseBlows())


@frozen
class OnlyOffered(Action):
    """Smite or Aim, typed when no attack is under way. It explains itself, and not even `!` can force it."""

    when: str

    def objections(self, book: Book, state: State) -> Iterator[str]:
        yield f"it is offered after {self.when}, if the hero can pay"

    def run(self, context: Context) -> None:
        raise RefusedError(f"{self.objection(context.book, context.state)}; to deal the damage anyway, use hurt")


class TableSwap(Swap):
    """CA1: a swap in a fight lasts for the room, and one between fights changes the formation."""

    def run(self, context: Context) -> None:
        super().run(context)
        if not context.state.round:
            for hero in (self.hero, self.other):
                context.state = context.state.with_hero(hero, post=context.state.heroes[hero].row)


def party_moves(state: State) -> Iterator[TableMove]:
    fighting = state.round > 0
    yield within_a_fight("foes", LastFoeMayBolt(), AllFoesAct(), fighting=fighting)
    yield within_a_fight("round", LastFoeMayBolt(), NextRound(), ChooseBlows(), fighting=fighting)
    yield between_fights("room", LeaveRoom(), BeginVisit(), fighting=fighting)
    yield TableMove("rest", lambda args: RestAtTable())


def foe_moves(book: Book, state: State, foe: int) -> Iterator[TableMove]:
    def attack(args: MoveArguments) -> FoeAttack:
        if args.weapon:
            return ChosenBlow(foe, args.target, args.modifier, heavy=args.weapon == HEAVY)
        return FoeAttack(foe, args.target, args.modifier)

    blows = BLOWS if has_heavy_blow(book, state.foes[foe]) else ()
    yield TableMove("attack", attack, Side.HERO, weapons=blows, rolls=True, key="a")


def hero_moves(book: Book, state: State, hero: int) -> Iterator[TableMove]:
    calling = state.heroes[hero].calling
    yield TableMove(
        "attack",
        lambda args: Attack(hero, args.target, args.weapon, args.modifier),
        Side.FOE,
        weapons=_weapon_words(book, state, hero),
        rolls=True,
        key="a",
    )
    yield TableMove("use reload", lambda args: Reload(hero), known=state.heroes[hero].unloaded, key="r")
    for move in _special_moves(hero):
        yield evolve(move, words=f"use {move.words}", known=calling in book.specials[move.words].classes)
    yield TableMove("use smite", lambda args: OnlyOffered("a hit"), known=False)
    yield TableMove("use aim", lambda args: OnlyOffered("a miss"), known=False)
    for name, move in _spell_moves(book, state, hero).items():
        yield evolve(move, words=f"cast {name}", known=calling in book.spells[name].classes)
    yield TableMove("use potion", lambda args: Potion(hero, args.target), Side.HERO, on_self=True, key="p")
    yield TableMove("swap", lambda args: TableSwap(hero, args.target), Side.HERO, key="s")
    yield TableMove("wait", lambda args: Wait(hero), key="z")
    yield TableMove("flee", lambda args: Flee(), key="f")
    yield TableMove(
        "check", lambda args: StatCheck(hero, cast(Score, args.choice), args.modifier), choices=SCORES, rolls=True
    )
    yield TableMove("trap", lambda args: Trap(hero, args.choice, args.modifier), choices=TRAPS, rolls=True)


def _weapon_words(book: Book, state: State, hero: int) -> tuple[str, ...]:
    """The hero's own weapons come first. The others are there for `!` to force."""
    return tuple(dict.fromkeys((*state.heroes[hero].weapons, UNARMED, *book.weapons)))


def _special_moves(hero: int) -> Iterator[TableMove]:
    yield TableMove("action-surge", lambda args: ActionSurge(hero))
    yield TableMove("second-wind", lambda args: SecondWind(hero))
    yield TableMove("persevere", lambda args: Persevere(hero))
    yield TableMove("weak-spot", lambda args: WeakSpot(hero, args.target), Side.FOE)


def _spell_moves(book: Book, state: State, hero: int) -> dict[str, TableMove]:
    """A move for each spell in this book, by its id. An older save's book may lack some of `SPELLS`."""
    coded = [spell_move(book, state, hero, spell) for spell in SPELLS]
    moves = {move.words: move for move in coded if move.words in book.spells}
    for name, spell in book.spells.items():
        if spell.works_as:
            moves[name] = _under_alias(moves[spell.works_as], name)
    return moves


def _under_alias(model: TableMove, alias: str) -> TableMove:
    return evolve(model, make=lambda args: evolve(cast(Spell, model.make(args)), alias=alias))


def spell_move(book: Book, state: State, hero: int, spell: type[Spell]) -> TableMove:
    """What may follow a spell's id on the line. A spell that takes one target, or none, needs no case of its own."""
    name = spell.verb
    if spell is MagicMissile:
        rolls = state.house.missiles == "rolled"
        return TableMove(
            name, lambda args: MagicMissile(hero, args.targets, args.modifier), Side.FOE, many=True, rolls=rolls
        )
    if spell is TrollTheDead:
        return TableMove(name, lambda args: TrollTheDead(hero, args.targets), Side.FOE, many=True)
    if spell is FireBall:
        return TableMove(name, lambda args: FireBall(hero, cast(RowName, args.choice)), choices=get_args(RowName))
    if spell is DivineSmite:
        return TableMove(
            name,
            lambda args: DivineSmite(hero, args.target, args.weapon, args.modifier),
            Side.FOE,
            weapons=_weapon_words(book, state, hero),
            rolls=True,
        )
    if issubclass(spell, SpellOnFoe):
        return TableMove(name, lambda args: spell(hero, args.target), Side.FOE)
    if issubclass(spell, SpellOnHero):
        return TableMove(name, lambda args: spell(hero, args.target), Side.HERO)
    return TableMove(name, lambda args: spell(hero))
