"""Harm and healing that the game master deals out. No hero gets the credit."""

from attrs import frozen

from dungeon_tui.rules.core.events import Event
from dungeon_tui.rules.core.table_harm import healed, news_of_healing, news_of_hurt
from dungeon_tui.rules.core.table_rules import Side, Who
from dungeon_tui.rules.five_minute.moments import FIGHT_WON
from dungeon_tui.rules.five_minute.state import Context, Step
from dungeon_tui.rules.five_minute.written.harm import Fall, Revive


@frozen
class HeroHealedByHand(Event):
    rule = "F2"
    hero: str
    left: int


@frozen
class HurtByHand(Step):
    who: Who
    amount: int

    def run(self, context: Context) -> None:
        index = self.who.index
        if self.who.side is Side.HERO:
            # The last HP goes as it would to a failed roll, so whatever could spare the hero still can.
            if hp := context.state.heroes[index].hp:
                context.state = context.state.with_hero(index, hp=max(hp - self.amount, 0) + 1)
                context.enqueue(Fall(index, "the dungeon"))
            return
        foe = context.state.foes[index]
        left = max(foe.hp - self.amount, 0)
        context.state = context.state.with_foe(index, hp=left)
        context.events += news_of_hurt(foe.name, self.amount, left)
        if foe.hp and not context.state.living_foes:
            FIGHT_WON.happen(context)


@frozen
class HealByHand(Step):
    who: Who
    amount: int

    def run(self, context: Context) -> None:
        index = self.who.index
        if self.who.side is Side.FOE:
            foe = context.state.foes[index]
            hp = healed(foe.hp, self.amount, foe.full_hp)
            context.state = context.state.with_foe(index, hp=hp)
            context.events += news_of_healing(foe.name, hp)
            return
        hero = context.state.heroes[index]
        hp = healed(hero.hp, self.amount, hero.full_hp)
        if hero.standing:
            context.state = context.state.with_hero(index, hp=hp)
            context.emit(HeroHealedByHand(hero.name, hp))
        else:
            context.enqueue(Revive(index, helper=index, means="effect", rule="F2", hp=hp))
