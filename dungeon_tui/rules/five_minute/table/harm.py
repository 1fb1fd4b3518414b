"""Harm and healing that the game master deals out. No hero gets the credit."""

from attrs import frozen

from dungeon_tui.rules.core.events import Event
from dungeon_tui.rules.core.table_harm import HpByHand, heal_foe, healed, hurt_foe
from dungeon_tui.rules.five_minute.book import Book
from dungeon_tui.rules.five_minute.moments import FIGHT_WON
from dungeon_tui.rules.five_minute.state import Context, State
from dungeon_tui.rules.five_minute.written.harm import Fall, Revive


@frozen
class HeroHealedByHand(Event):
    rule = "F2"
    hero: str
    left: int


class HurtByHand(HpByHand[Book, State]):
    def change_hero(self, context: Context, index: int) -> None:
        """The last HP goes as it would to a failed roll, so whatever could spare the hero still can."""
        if hp := context.state.heroes[index].hp:
            context.state = context.state.with_hero(index, hp=max(hp - self.amount, 0) + 1)
            context.enqueue(Fall(index, "the dungeon"))

    def change_foe(self, context: Context, index: int) -> None:
        if hurt_foe(context, index, self.amount) and not context.state.living_foes:
            FIGHT_WON.happen(context)


class HealByHand(HpByHand[Book, State]):
    def change_foe(self, context: Context, index: int) -> None:
        heal_foe(context, index, self.amount)

    def change_hero(self, context: Context, index: int) -> None:
        hero = context.state.heroes[index]
        hp = healed(hero.hp, self.amount, hero.full_hp)
        if hero.standing:
            context.state = context.state.with_hero(index, hp=hp)
            context.emit(HeroHealedByHand(hero.name, hp))
        else:
            context.enqueue(Revive(index, helper=index, means="effect", rule="F2", hp=hp))
