"""CA13: harm and healing that the game master deals out. No hero gets the credit, and armour does not count."""

from attrs import frozen

from dungeon_tui.rules.core.table_harm import healed, news_of_healing, news_of_hurt
from dungeon_tui.rules.core.table_rules import Side, Who
from dungeon_tui.rules.crawler.state import Context, Step
from dungeon_tui.rules.crawler.written.harm import Harm, announce_any_win, heal


@frozen
class HurtByHand(Step):
    who: Who
    amount: int

    def run(self, context: Context) -> None:
        index = self.who.index
        if self.who.side is Side.HERO:
            context.enqueue(Harm(index, self.amount, "the dungeon", pierces=True))
            return
        foe = context.state.foes[index]
        left = max(foe.hp - self.amount, 0)
        context.state = context.state.with_foe(index, hp=left)
        context.events += news_of_hurt(foe.name, self.amount, left)
        if foe.hp and not left:
            announce_any_win(context)


@frozen
class HealByHand(Step):
    who: Who
    amount: int

    def run(self, context: Context) -> None:
        index = self.who.index
        if self.who.side is Side.HERO:
            heal(context, index, self.amount, by=index)
            return
        foe = context.state.foes[index]
        hp = healed(foe.hp, self.amount, foe.full_hp)
        context.state = context.state.with_foe(index, hp=hp, fled=False)
        context.events += news_of_healing(foe.name, hp)
