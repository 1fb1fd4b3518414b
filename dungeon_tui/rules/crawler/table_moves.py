"""The fight's actions under the words that name them at a table."""

from collections.abc import Iterator
from typing import cast, get_args

from attrs import evolve, frozen

from dungeon_tui.rules.core.errors import RefusedError
from dungeon_tui.rules.core.table_rules import Side, TableMove, between_fights, within_a_fight
from dungeon_tui.rules.crawler import aid_spells as aid
from dungeon_tui.rules.crawler.attack import Attack, Reload
from dungeon_tui.rules.crawler.battle_spells import BurningHands, DivineSmite, FireBall, TrollTheDead
from dungeon_tui.rules.crawler.book import UNARMED, Book, Power, Rank
from dungeon_tui.rules.crawler.foes import FoeAttack, FoesTurn, yet_to_act
from dungeon_tui.rules.crawler.harm import Potion
from dungeon_tui.rules.crawler.magic_missile import MagicMissile
from dungeon_tui.rules.crawler.passage import EnterRoom, Flee, LeaveRoom
from dungeon_tui.rules.crawler.powers import Spell, Target
from dungeon_tui.rules.crawler.specials import ActionSurge, Persevere, SecondWind, WeakSpot
from dungeon_tui.rules.crawler.state import Action, Now, State, Step
from dungeon_tui.rules.crawler.turns import NextRound, Swap, Wait, settle

FOE, HERO = Side.FOE, Side.HERO


@frozen
class MadeUpSpell(Spell):
    rule = "C14"

    name: str
    price: int

    def written(self, book: Book) -> Power:
        return Power(name=self.name, classes=tuple(book.classes), cost=self.price)

    def aimed_at(self, state: State) -> Target:
        return Target(self.name)

    def take_effect(self, context: Now) -> None:
        """The game master tells it."""


@frozen
class AllFoes(Step):
    """C8: every foe that has not acted strikes, with the rows settling between blows."""

    def run(self, context: Now) -> None:
        settle(context)
        context.enqueue(*((FoesTurn(), self) if yet_to_act(context.state) else (NextRound(),)))


@frozen
class OnlyOffered(Action):
    """Smite and Aim, asked for when no attack is in the air. There is nothing for `!` to force."""

    when: str

    def objections(self, book: Book, state: State) -> Iterator[str]:
        yield f"it is offered after {self.when}, if the hero can pay"

    def run(self, context: Now) -> None:
        raise RefusedError(f"{self.objection(context.book, context.state)}; to deal the damage anyway, use set")


@frozen
class TableSwap(Swap):
    """CA1: a swap in a fight lasts for the room, and one between fights changes the formation."""

    def run(self, context: Now) -> None:
        Swap.run(self, context)
        if not context.state.round:
            for hero in (self.hero, self.other):
                context.state = context.state.with_hero(hero, post=context.state.heroes[hero].row)


def of_the_party(state: State) -> Iterator[TableMove]:
    yield within_a_fight("foes", AllFoes(), fighting=state.round > 0)
    yield within_a_fight("round", NextRound(), fighting=state.round > 0)
    yield between_fights("room", LeaveRoom(), EnterRoom(), fighting=state.round > 0)


def of_a_foe(foe: int) -> Iterator[TableMove]:
    yield TableMove("attack", lambda aim: FoeAttack(foe, aim.target, aim.modifier), HERO, rolls=True, key="a")


def of_a_hero(book: Book, state: State, hero: int) -> Iterator[TableMove]:
    one = state.heroes[hero]
    arms = tuple(dict.fromkeys((*one.weapons, UNARMED, *book.weapons)))
    yield TableMove(
        "attack", lambda aim: Attack(hero, aim.target, aim.weapon, aim.modifier), FOE, weapons=arms, rolls=True, key="a"
    )
    yield TableMove("use reload", lambda aim: Reload(hero), known=one.unloaded, key="r")
    for special in _specials(hero):
        yield evolve(special, words=f"use {special.words}", known=one.calling in book.specials[special.words].classes)
    yield TableMove("use smite", lambda aim: OnlyOffered("a hit"), known=False)
    yield TableMove("use aim", lambda aim: OnlyOffered("a miss"), known=False)
    spells = {spell.words: spell for spell in _spells(hero, arms, rolled=state.house.missiles == "rolled")}
    spells |= {name: _as(name, spells[spell.works_as]) for name, spell in book.spells.items() if spell.works_as}
    for name, spell in spells.items():
        yield evolve(spell, words=f"cast {name}", known=one.calling in book.spells[name].classes)
    yield TableMove("use potion", lambda aim: Potion(hero, aim.target), HERO, on_self=True, key="p")
    yield TableMove("swap", lambda aim: TableSwap(hero, aim.target), HERO, key="s")
    yield TableMove("wait", lambda aim: Wait(hero), key="z")
    yield TableMove("flee", lambda aim: Flee(), key="f")


def _as(alias: str, model: TableMove) -> TableMove:
    return evolve(model, make=lambda aim: evolve(cast(Spell, model.make(aim)), alias=alias))


def _specials(hero: int) -> Iterator[TableMove]:
    yield TableMove("action-surge", lambda aim: ActionSurge(hero))
    yield TableMove("second-wind", lambda aim: SecondWind(hero))
    yield TableMove("persevere", lambda aim: Persevere(hero))
    yield TableMove("weak-spot", lambda aim: WeakSpot(hero, aim.target), FOE)


def _spells(hero: int, arms: tuple[str, ...], *, rolled: bool) -> Iterator[TableMove]:
    rows: dict[str, Rank] = {row: row for row in get_args(Rank)}
    yield TableMove(
        "magic-missile", lambda aim: MagicMissile(hero, aim.targets, aim.modifier), FOE, many=True, rolls=rolled
    )
    yield TableMove("fire-ball", lambda aim: FireBall(hero, rows[aim.choice]), choices=tuple(rows))
    yield TableMove("burning-hands", lambda aim: BurningHands(hero))
    yield TableMove(
        "divine-smite",
        lambda aim: DivineSmite(hero, aim.target, aim.weapon, aim.modifier),
        FOE,
        weapons=arms,
        rolls=True,
    )
    yield TableMove("healing-word", lambda aim: aid.HealingWord(hero, aim.target), HERO)
    yield TableMove("healing-hands", lambda aim: aid.HealingHands(hero, aim.target), HERO)
    yield TableMove("turn-undead", lambda aim: aid.TurnUndead(hero))
    yield TableMove("troll-the-dead", lambda aim: TrollTheDead(hero, aim.targets), FOE, many=True)
    yield TableMove("resistance", lambda aim: aid.Resistance(hero, aim.target), HERO)
    yield TableMove("vampirism", lambda aim: aid.Vampirism(hero, aim.target), HERO)
    yield TableMove("guide", lambda aim: aid.Guide(hero))
    yield TableMove("fog-cloud", lambda aim: aid.FogCloud(hero))
    yield TableMove("light", lambda aim: aid.Light(hero))
    yield TableMove("hold-portal", lambda aim: aid.HoldPortal(hero))
    yield TableMove("alarm", lambda aim: aid.Alarm(hero))
    yield TableMove("detect-magic", lambda aim: aid.DetectMagic(hero))
    yield TableMove("speak-with-dead", lambda aim: aid.SpeakWithDead(hero))
