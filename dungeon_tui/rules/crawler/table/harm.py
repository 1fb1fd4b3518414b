"""CA13: harm and healing that the game master deals out. No hero gets the credit, and armour does not count."""

from dungeon_tui.rules.core.table_harm import HpByHand, heal_foe, hurt_foe
from dungeon_tui.rules.crawler.book import Book
from dungeon_tui.rules.crawler.state import Context, State
from dungeon_tui.rules.crawler.written.harm import Harm, announce_any_win, heal


class HurtByHand(HpByHand[Book, State]):
    def change_hero(self, context: Context, index: int) -> None:
        context.enqueue(Harm(index, self.amount, "the dungeon", pierces=True))

    def change_foe(self, context: Context, index: int) -> None:
        if hurt_foe(context, index, self.amount):
            announce_any_win(context)


class HealByHand(HpByHand[Book, State]):
    def change_hero(self, context: Context, index: int) -> None:
        heal(context, index, self.amount, by=index)

    def change_foe(self, context: Context, index: int) -> None:
        heal_foe(context, index, self.amount)
        context.state = context.state.with_foe(index, fled=False)
